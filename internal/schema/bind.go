package schema

import (
	"slices"
	"strconv"

	"github.com/tickwire/tickwire/internal/bits"
)

// unbound is the offset of a saved field that has no place today.
const unbound = ^uintptr(0)

// A Loss is a saved field that Bind found no place for.
type Loss struct {
	Path    string // of field names, each followed by a dot
	Problem string
}

// Bind points a tree that was read from a save at today's Go type, field by name, so that Decode
// with the Whole view fills today's values. Fields may be added or reordered, integers widened and
// arrays lengthened. Decode passes over any other, and Bind lists those. If the whole value has no
// place, there is one loss with an empty path, and only Skip may read it.
func (t *Type) Bind(current *Type) []Loss { return t.bind(current, "") }

func (t *Type) fits(current *Type) bool {
	return t.Class == current.Class &&
		(t.Class > Uint || t.Size <= current.Size) &&
		(t.Class != Array || t.Len >= 0 && t.Len <= current.Len) &&
		(t.Elem == nil || t.Elem.fits(current.Elem))
}

func (t *Type) bind(current *Type, path string) (losses []Loss) {
	if !t.fits(current) {
		return []Loss{{path, current.Path + " was saved with another type"}}
	}
	t.Size, t.Go, t.Path = current.Size, current.Go, current.Path
	if t.Elem != nil {
		return t.Elem.bind(current.Elem, path)
	}
	for i := range t.Fields {
		saved := &t.Fields[i]
		saved.Offset = unbound
		at := slices.IndexFunc(current.Fields, func(f Field) bool { return f.Name == saved.Name })
		if at < 0 {
			losses = append(losses, Loss{path + saved.Name + ".", current.Path + " no longer has the saved field " + strconv.Quote(saved.Name)})
			continue
		}
		if saved.Type.fits(current.Fields[at].Type) {
			saved.Offset = current.Fields[at].Offset
		}
		losses = append(losses, saved.Type.bind(current.Fields[at].Type, path+saved.Name+".")...)
	}
	return losses
}

// Skip reads past a value that was encoded with the Whole view.
func (t *Type) Skip(r *bits.Reader) {
	switch t.Class {
	case Struct:
		for i := range t.Fields {
			t.Fields[i].Type.Skip(r)
		}
	case Array, Slice:
		n := t.Len
		if t.Class == Slice {
			n = r.Count(2, r.Left())
		}
		for left := -1; n > 0 && left != r.Left(); n-- { // an element that takes no bits need not be repeated
			left = r.Left()
			t.Elem.Skip(r)
		}
	case String:
		r.Text()
	case Bool:
		r.Bool()
	default:
		if t.Class != Float && t.Class != Angle || r.Bool() {
			r.Wide()
		} else {
			r.Bits(64)
		}
	}
}
