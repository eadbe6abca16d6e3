package bridge

import (
	"errors"
	"math"
	"strconv"
	"unicode/utf16"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
)

// Values cross to JavaScript as a flat list of numbers, in the order of their fields. A string is
// its length and its UTF-16 units; an array or a slice is its length and its elements.

type writer struct{ numbers []float64 }

func (w *writer) number(v float64) { w.numbers = append(w.numbers, v) }
func (w *writer) int(v int)        { w.number(float64(v)) }

func (w *writer) bool(v bool) bool {
	if v {
		w.number(1)
	} else {
		w.number(0)
	}
	return v
}

func (w *writer) text(s string) {
	start := len(w.numbers)
	w.number(0)
	for _, r := range s {
		if high, low := utf16.EncodeRune(r); r > 0xffff {
			w.numbers = append(w.numbers, float64(high), float64(low))
		} else {
			w.number(float64(r))
		}
	}
	w.numbers[start] = float64(len(w.numbers) - start - 1)
}

func (w *writer) bytes(data []byte) {
	w.int(len(data))
	for _, b := range data {
		w.int(int(b))
	}
}

// A field is a scalar, string or list at its offset in a value, however deep in structs it lies.
type field struct {
	*schema.Type
	offset  uintptr
	element []field // of a list
}

func flatten(t *schema.Type, offset uintptr, audience schema.Audience) (fields []field) {
	switch t.Class {
	case schema.Struct:
		for _, f := range t.Fields {
			if f.Audience <= audience {
				fields = append(fields, flatten(f.Type, offset+f.Offset, audience)...)
			}
		}
		return fields
	case schema.Array, schema.Slice:
		return []field{{t, offset, flatten(t.Elem, 0, audience)}}
	default:
		return []field{{t, offset, nil}}
	}
}

// fields makes no call for the common sorts, since in WebAssembly a call costs more than they do.
func (w *writer) fields(fields []field, value unsafe.Pointer) {
	for i := range fields {
		f := &fields[i]
		switch p := unsafe.Add(value, f.offset); {
		case f.Class == schema.Float || f.Class == schema.Angle:
			w.numbers = append(w.numbers, *(*float64)(p))
		case f.Class == schema.Int && f.Size == 8:
			w.numbers = append(w.numbers, float64(*(*int64)(p)))
		case f.Class == schema.String:
			w.text(*(*string)(p))
		case f.Elem != nil:
			w.int(f.Count(p))
			for i := range f.Count(p) {
				w.fields(f.element, f.Index(p, i))
			}
		default:
			w.number(f.Number(p))
		}
	}
}

type reader struct {
	numbers []float64
	err     error // the first value that did not fit its type
}

func (r *reader) number() (v float64) {
	v, r.numbers = r.numbers[0], r.numbers[1:]
	return v
}

func (r *reader) int() int   { return int(r.number()) }
func (r *reader) bool() bool { return r.number() != 0 }

func (r *reader) text() string {
	units := make([]uint16, r.int())
	for i := range units {
		units[i] = uint16(r.number())
	}
	return string(utf16.Decode(units))
}

func (r *reader) bytes() []byte {
	data := make([]byte, r.int())
	for i := range data {
		data[i] = byte(r.number())
	}
	return data
}

// value reads into p. With lenient set, it brings an integer within its range and does not complain.
func (r *reader) value(t *schema.Type, p unsafe.Pointer, lenient bool) {
	switch t.Class {
	case schema.Struct:
		for i := range t.Fields {
			if f := &t.Fields[i]; f.Audience == schema.Everyone {
				r.value(f.Type, unsafe.Add(p, f.Offset), lenient)
			}
		}
	case schema.Array, schema.Slice:
		r.list(t, p, lenient)
	case schema.String:
		*(*string)(p) = r.text()
	case schema.Float, schema.Angle:
		*(*float64)(p) = r.number()
	default:
		v, lowest, highest := r.number(), t.Min, t.Max
		if t.Class == schema.Bool || t.Class == schema.Ref {
			highest = 1 << 53
		}
		whole := min(max(math.Round(v), lowest), highest)
		if math.IsNaN(v) {
			whole = min(max(0, lowest), highest)
		}
		if whole != v && !lenient {
			r.fail(t.Path + " must be a whole number between " + strconv.Itoa(int(lowest)) + " and " + strconv.Itoa(int(highest)))
		}
		t.SetInteger(p, int64(whole))
	}
}

func (r *reader) list(t *schema.Type, p unsafe.Pointer, lenient bool) {
	n := r.int()
	if t.Class == schema.Slice {
		t.Resize(p, n)
	} else if t.Zero(p); n != t.Len && !lenient {
		r.fail(t.Path + " must have " + strconv.Itoa(t.Len) + " elements")
	}
	for i := range n {
		if i < t.Count(p) {
			r.value(t.Elem, t.Index(p, i), lenient)
		} else {
			r.value(t.Elem, t.Elem.New(), lenient)
		}
	}
}

func (r *reader) fail(problem string) {
	if r.err == nil {
		r.err = errors.New(problem)
	}
}
