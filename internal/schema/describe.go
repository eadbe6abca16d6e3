package schema

import (
	"math"
	"slices"

	"github.com/tickwire/tickwire/internal/bits"
)

const maxDepth = 64

// Describe codes the tree itself, as far as audience may know it.
func (t *Type) Describe(s bits.Stream, audience Audience) { t.describe(s, audience, 0) }

func (t *Type) describe(s bits.Stream, audience Audience, depth int) {
	if s.R != nil && depth > maxDepth {
		s.R.Fail()
		return
	}
	bits.Small(s, &t.Class, 2, int(Slice))
	switch t.Class {
	case Struct:
		fields := slices.DeleteFunc(slices.Clone(t.Fields), func(f Field) bool { return f.Audience > audience })
		for i := 0; s.Flag(i < len(fields)); i++ {
			if s.R != nil {
				fields = append(fields, Field{Type: &Type{}})
				t.Fields = fields
			}
			s.Text(&fields[i].Name)
			bits.Small(s, &fields[i].Audience, 0, int(Server))
			fields[i].Type.describe(s, audience, depth+1)
		}
	case Array, Slice:
		if s.R != nil {
			t.Elem = &Type{}
		}
		bits.Number(s, &t.Len)
		t.Elem.describe(s, audience, depth+1)
	case String:
		bits.Number(s, &t.Len)
	default:
		size := int(t.Size)
		bits.Small(s, &size, 2, 8)
		bits.Small(s, &t.WrapAxis, 0, 3)
		s.Bool(&t.Hold)
		s.Bool(&t.Ranged)
		for _, v := range []*float64{&t.Step, &t.Min, &t.Max} {
			raw := math.Float64bits(*v)
			bits.Number(s, &raw)
			if s.R != nil {
				*v, t.Size = math.Float64frombits(raw), uintptr(size)
			}
		}
	}
}
