package schema

import (
	"errors"
	"math"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
)

// A View selects the fields of a value, and their precision, that one reader gets.
type View struct {
	Audience  Audience
	Precision Precision
	budget    *int // the bytes that slices may still take, if that is limited
}

// The views of anything that is not an entity in a snapshot.
var (
	Whole = View{Audience: Server}   // saves and services
	Sent  = View{Audience: Everyone} // events, calls and level data
)

// Encode writes the value at p. Unless the view is Exact, it brings each part within its declared
// bounds, and returns the last part that was outside them.
func (t *Type) Encode(w *bits.Writer, p unsafe.Pointer, view View) (fault *Type) {
	switch t.Class {
	case Struct:
		for i := range t.Fields {
			if f := &t.Fields[i]; f.Audience <= view.Audience {
				fault = either(f.Type.Encode(w, unsafe.Add(p, f.Offset), view), fault)
			}
		}
	case Array, Slice:
		n := t.Count(p)
		if n > t.Len && view.Precision != Exact {
			n, fault = t.Len, t
		}
		if t.Class == Slice {
			w.Golomb(uint64(n), 2)
		}
		for i := range n {
			fault = either(t.Elem.Encode(w, t.Index(p, i), view), fault)
		}
	case String:
		text := *(*string)(p)
		if cut := Shorten(text, t.Len); len(cut) < len(text) && view.Precision != Exact {
			text, fault = cut, t
		}
		w.Text(text)
	default:
		if !t.encodeScalar(w, p, view.Precision) {
			fault = t
		}
	}
	return fault
}

func either(a, b *Type) *Type {
	if a != nil {
		return a
	}
	return b
}

func (t *Type) encodeScalar(w *bits.Writer, p unsafe.Pointer, precision Precision) (ok bool) {
	switch {
	case t.Class == Bool:
		w.Bool(*(*bool)(p))
	case precision != Exact:
		q := t.Quantizer(precision)
		word, ok := q.Load(p)
		w.Wide(bits.Zigzag(word))
		return ok
	case t.Class == Float || t.Class == Angle:
		// Whole numbers are common in level data, and far shorter as integers.
		v := *(*float64)(p)
		if w.Bool(math.Abs(v) <= maxFloat && math.Float64bits(float64(int64(v))) == math.Float64bits(v)) {
			w.Wide(bits.Zigzag(int64(v)))
		} else {
			w.Bits(math.Float64bits(v), 64)
		}
	default:
		w.Wide(bits.Zigzag(t.Integer(p)))
	}
	return true
}

// Decode reads what Encode wrote with the same view into the value at p. It never writes to the
// old storage of a slice. Bad input fails the reader, and allocates no more than good input could.
func (t *Type) Decode(r *bits.Reader, p unsafe.Pointer, view View) {
	switch {
	case t.Class == Struct:
		for i := range t.Fields {
			if f := &t.Fields[i]; f.Offset == unbound {
				f.Type.Skip(r)
			} else if f.Audience <= view.Audience {
				f.Type.Decode(r, unsafe.Add(p, f.Offset), view)
			}
		}
	case t.Elem != nil:
		if t.Class == Slice {
			n := r.Count(2, r.Left()/max(1, t.Elem.leastBits(view.Audience)))
			if view.budget != nil {
				if *view.budget -= n * int(t.Elem.Size); *view.budget < 0 {
					r.Fail()
					return
				}
			}
			t.Resize(p, n)
		}
		for i := 0; i < t.Count(p) && !r.Failed(); i++ {
			t.Elem.Decode(r, t.Index(p, i), view)
		}
	case t.Class == String:
		*(*string)(p) = r.Text()
	case t.Class == Bool:
		*(*bool)(p) = r.Bool()
	case view.Precision != Exact:
		q := t.Quantizer(view.Precision)
		q.Store(p, bits.Unzigzag(r.Wide()))
	case t.Class != Float && t.Class != Angle:
		t.SetInteger(p, bits.Unzigzag(r.Wide()))
	case r.Bool():
		*(*float64)(p) = float64(bits.Unzigzag(r.Wide()))
	default:
		*(*float64)(p) = math.Float64frombits(r.Bits(64))
	}
}

// Marshal returns the encoding of the value at p.
func (t *Type) Marshal(p unsafe.Pointer, view View) []byte {
	var w bits.Writer
	t.Encode(&w, p, view)
	return w.Bytes()
}

// Unmarshal decodes data, which must hold exactly one value, into fresh storage.
func (t *Type) Unmarshal(data []byte, view View) (p unsafe.Pointer, ok bool) {
	p = t.New()
	r := bits.NewReader(data)
	t.Decode(&r, p, view)
	return p, !r.Failed() && r.Done()
}

// UnmarshalFromClient also refuses a value that would take far more memory than its encoding does.
func (t *Type) UnmarshalFromClient(data []byte) (p unsafe.Pointer, ok bool) {
	return t.Unmarshal(data, View{budget: new(64<<10 + 64*len(data))})
}

// leastBits returns a lower bound on the size of an encoded value.
func (t *Type) leastBits(audience Audience) (n int) {
	switch t.Class {
	case Struct:
		for _, f := range t.Fields {
			if f.Audience <= audience {
				n += f.Type.leastBits(audience)
			}
		}
		return n
	case Array:
		return t.Len * t.Elem.leastBits(audience)
	default:
		return 1
	}
}

// Check says which part of a message from a client breaks its declaration, if any does.
func (t *Type) Check(p unsafe.Pointer) error {
	switch t.Class {
	case Bool, Ref:
	case Struct:
		for _, f := range t.Fields {
			if f.Audience == Server {
				continue
			}
			if err := f.Type.Check(unsafe.Add(p, f.Offset)); err != nil {
				return err
			}
		}
	case Array, Slice:
		if t.Count(p) > t.Len {
			return errors.New(t.Path + " has more than " + strconv.Itoa(t.Len) + " elements")
		}
		for i := range t.Count(p) {
			if err := t.Elem.Check(t.Index(p, i)); err != nil {
				return err
			}
		}
	case String:
		if text := *(*string)(p); !utf8.ValidString(text) {
			return errors.New(t.Path + " is not valid UTF-8")
		} else if utf8.RuneCountInString(text) > t.Len {
			return errors.New(t.Path + " is longer than " + strconv.Itoa(t.Len) + " characters")
		}
	default:
		if v := t.Number(p); math.IsNaN(v) || math.IsInf(v, 0) {
			return errors.New(t.Path + " is not a finite number")
		} else if t.Ranged && (v < t.Min || v > t.Max) {
			return errors.New(t.Path + " must be between " + number(t.Min) + " and " + number(t.Max))
		}
	}
	return nil
}

// Shorten returns the first n characters of text.
func Shorten(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for at := range text {
		if n == 0 {
			return text[:at]
		}
		n--
	}
	return text
}
