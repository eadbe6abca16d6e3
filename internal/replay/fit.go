package replay

import (
	"math"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A fit leads from a type in a file to today's: fields go by name, and any number converts to any other.
type fit struct {
	from   schema.Quantizer
	to     *schema.Type // nil if the value has no place today
	offset uintptr      // within its struct
	parts  []fit        // a struct's fields, or the element
}

func newFit(from, to *schema.Type) fit {
	if to != nil && from.Class != to.Class && (from.Class > schema.Angle || to.Class > schema.Angle) {
		to = nil
	}
	f := fit{from: from.Quantizer(schema.Drawn), to: to}
	if to == nil {
		to = &schema.Type{}
	}
	if from.Elem != nil {
		f.parts = []fit{newFit(from.Elem, to.Elem)}
	}
	for _, field := range from.Fields {
		var today schema.Field
		for _, candidate := range to.Fields {
			if candidate.Name == field.Name {
				today = candidate
			}
		}
		part := newFit(field.Type, today.Type)
		part.offset = today.Offset
		f.parts = append(f.parts, part)
	}
	return f
}

// A target is where one word or blob of a row goes. Its fit is nil if that is nowhere.
type target struct {
	*fit
	at uintptr
}

// A rowFit has a target for each leaf of a layout.
type rowFit struct{ words, blobs []target }

func (r *rowFit) add(f *fit, at uintptr, placed bool) {
	leaf := target{at: at}
	if placed = placed && f.to != nil; placed {
		leaf.fit = f
	}
	switch from := f.from.Type; from.Class {
	case schema.Struct:
		for i := range f.parts {
			r.add(&f.parts[i], at+f.parts[i].offset, placed)
		}
	case schema.Array:
		for i := range from.Len {
			r.add(&f.parts[0], at, placed && i < f.to.Len)
			if placed {
				at += f.to.Elem.Size
			}
		}
	case schema.String, schema.Slice:
		r.blobs = append(r.blobs, leaf)
	default:
		r.words = append(r.words, leaf)
	}
}

// store writes a track into today's struct at p. held is the blobs that p has already, or nil.
func (r *rowFit) store(p unsafe.Pointer, t *track, held []string, budget *int) {
	for i, word := range r.words {
		if word.fit != nil {
			word.putWord(unsafe.Add(p, word.at), t.row.Words[i])
		}
	}
	for i, blob := range r.blobs {
		switch text := t.row.Blobs[i]; {
		case blob.fit == nil || held != nil && held[i] == text:
		case blob.to.Class == schema.String:
			*(*string)(unsafe.Add(p, blob.at)) = text
		default:
			values := valueReader{bits.NewReader([]byte(text)), true, budget}
			values.read(blob.fit, unsafe.Add(p, blob.at))
		}
	}
}

func isFloat(t *schema.Type) bool { return t.Class == schema.Float || t.Class == schema.Angle }

// putWord takes an integer, or a float as a number of its steps.
func (f *fit) putWord(p unsafe.Pointer, word int64) {
	switch from := f.from.Type; {
	case isFloat(from):
		f.putFloat(p, f.from.Value(float64(word)))
	case from.Class == f.to.Class && from.Size <= f.to.Size:
		f.to.SetInteger(p, word)
	case from.Class == schema.Uint:
		f.putFloat(p, float64(uint64(word)))
	default:
		f.putFloat(p, float64(word))
	}
}

// putFloat gives an integer the nearest value that it can hold.
func (f *fit) putFloat(p unsafe.Pointer, v float64) {
	if math.IsNaN(v) {
		v = 0
	}
	most := math.Ldexp(1, min(8*int(f.to.Size), 53))
	switch f.to.Class {
	case schema.Float, schema.Angle:
		*(*float64)(p) = v
	case schema.Bool:
		*(*bool)(p) = v != 0
	case schema.Int:
		f.to.SetInteger(p, int64(min(max(math.Round(v), -most/2), most/2-1)))
	default:
		f.to.SetInteger(p, int64(min(max(math.Round(v), 0), most-1)))
	}
}
