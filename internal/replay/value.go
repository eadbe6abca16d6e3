package replay

import (
	"math"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// maxUnfolded bounds what the slices and events of one frame, or the level, may unfold to: one for
// each value, and one for each byte of a slice. An element may cost no bits at all.
const maxUnfolded = 1 << 26

// A valueReader reads a whole value: a slice in an entity, an event or the level. It is the format's
// own, so that old files do not depend on how package schema reads values today.
type valueReader struct {
	bits.Reader
	stepped bool // floats are numbers of steps, as in an entity
	budget  *int
}

// readValue returns nil for data that makes no sense.
func readValue(f *fit, data []byte, budget *int) unsafe.Pointer {
	r, p := valueReader{bits.NewReader(data), false, budget}, f.to.New()
	if r.read(f, p); r.Failed() {
		return nil
	}
	return p
}

// read passes over the value if p is nil.
func (r *valueReader) read(f *fit, p unsafe.Pointer) {
	if f.to == nil {
		p = nil
	}
	switch from := f.from.Type; {
	case !r.spend(1):
	case from.Class == schema.Struct:
		for i := range f.parts {
			r.read(&f.parts[i], within(p, f.parts[i].offset))
		}
	case from.Elem != nil:
		r.readElements(f, p)
	case from.Class == schema.String:
		if text := r.Text(); p != nil {
			*(*string)(p) = text
		}
	case isFloat(from) && !r.stepped:
		if v := r.exactFloat(); p != nil {
			f.putFloat(p, v)
		}
	default:
		if word := r.word(from); p != nil {
			f.putWord(p, word)
		}
	}
}

func (r *valueReader) readElements(f *fit, p unsafe.Pointer) {
	count, kept := f.from.Type.Len, 0
	if f.from.Type.Class == schema.Slice {
		count = r.Count(2, maxUnfolded)
	}
	if p != nil {
		if kept = min(count, f.to.Len); f.to.Class == schema.Slice {
			if !r.stepped { // only an entity's slices are held to their len
				kept = count
			}
			if !r.spend(kept * int(f.to.Elem.Size)) {
				return
			}
			f.to.Resize(p, kept)
		}
	}
	for i := 0; i < count && !r.Failed(); i++ {
		var element unsafe.Pointer
		if i < kept {
			element = f.to.Index(p, i)
		}
		r.read(&f.parts[0], element)
	}
}

func (r *valueReader) word(t *schema.Type) int64 {
	if t.Class == schema.Bool {
		return int64(r.Bits(1))
	}
	return bits.Unzigzag(r.Wide())
}

func (r *valueReader) exactFloat() float64 {
	if r.Bool() {
		return float64(bits.Unzigzag(r.Wide()))
	}
	return math.Float64frombits(r.Bits(64))
}

func (r *valueReader) spend(amount int) bool {
	if *r.budget -= amount; *r.budget < 0 {
		r.Fail()
	}
	return !r.Failed()
}

func within(p unsafe.Pointer, offset uintptr) unsafe.Pointer {
	if p == nil {
		return nil
	}
	return unsafe.Add(p, offset)
}
