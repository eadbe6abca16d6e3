// Package rows holds entities as clients know them: flat lists of integers.
//
// A struct is awkward to compare, subtract and interpolate; a row is not. Each scalar becomes one
// word at the precision that its reader gets, and each string or slice becomes one opaque blob.
package rows

import (
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A Row is one entity at one moment. Its last word counts teleports, so that a change there tells
// whoever interpolates to jump instead.
type Row struct {
	Words []int64
	Blobs []string
}

// Equal reports whether two rows of one layout are the same.
func (r Row) Equal(o Row) bool {
	return slices.Equal(r.Words, o.Words) && slices.Equal(r.Blobs, o.Blobs)
}

// Set copies o into r.
//
//nolint:staticcheck // rows are short, and copy would make two calls
func (r Row) Set(o Row) {
	words := r.Words[:len(o.Words)]
	for i, word := range o.Words {
		words[i] = word
	}
	for i, blob := range o.Blobs {
		r.Blobs[i] = blob
	}
}

// Teleports returns the address of the row's teleport count.
func (r Row) Teleports() *int64 { return &r.Words[len(r.Words)-1] }

// A Leaf is a scalar, string or slice at its offset in a struct.
type Leaf struct {
	schema.Quantizer
	Offset uintptr

	straight stretch
}

// A Layout maps a struct to the row that one view of it gives.
type Layout struct {
	View   schema.View
	Leaves []Leaf // one for each word but the last, the smooth ones first
	Smooth int    // how many leaves are floats or angles
	Blobs  []Leaf
	Slices bool // some blob is not a string

	rotations []int // the first of each one's four words
}

// NewLayout flattens t.
func NewLayout(t *schema.Type, view schema.View) *Layout {
	l := &Layout{View: view}
	var discrete []Leaf
	var walk func(t *schema.Type, offset uintptr)
	walk = func(t *schema.Type, offset uintptr) {
		switch t.Class {
		case schema.Struct:
			if t.IsRotation() {
				l.rotations = append(l.rotations, len(l.Leaves))
			}
			for _, f := range t.Fields {
				if f.Audience <= view.Audience {
					walk(f.Type, offset+f.Offset)
				}
			}
		case schema.Array:
			for i := range t.Len {
				walk(t.Elem, offset+uintptr(i)*t.Elem.Size)
			}
		case schema.String, schema.Slice:
			l.Slices = l.Slices || t.Class == schema.Slice
			l.Blobs = append(l.Blobs, Leaf{Quantizer: schema.Quantizer{Type: t}, Offset: offset})
		case schema.Float, schema.Angle:
			q := t.Quantizer(view.Precision)
			l.Leaves = append(l.Leaves, Leaf{q, offset, stretchOf(&q)})
		default:
			discrete = append(discrete, Leaf{Quantizer: t.Quantizer(view.Precision), Offset: offset})
		}
	}
	walk(t, 0)
	l.Smooth = len(l.Leaves)
	l.Leaves = append(l.Leaves, discrete...)
	return l
}

// NewRow allocates a row of zeros.
func (l *Layout) NewRow() Row {
	return Row{make([]int64, len(l.Leaves)+1), make([]string, len(l.Blobs))}
}

// Load fills row from the struct at p, keeping each blob that is still right so that nothing is
// allocated. It calls fault for each value that it had to bring within its bounds.
func (l *Layout) Load(row Row, p unsafe.Pointer, scratch *bits.Writer, fault func(*schema.Type)) {
	for i := range l.Leaves {
		leaf := &l.Leaves[i]
		word, ok := leaf.Load(unsafe.Add(p, leaf.Offset))
		if row.Words[i] = word; !ok {
			fault(leaf.Type)
		}
	}
	if len(l.rotations) > 0 {
		l.pack(row, p)
	}
	for i := range l.Blobs {
		leaf := &l.Blobs[i]
		at := unsafe.Add(p, leaf.Offset)
		if leaf.Type.Class == schema.String {
			text := *(*string)(at)
			if row.Blobs[i] = schema.Shorten(text, leaf.Type.Len); len(row.Blobs[i]) < len(text) {
				fault(leaf.Type)
			}
			continue
		}
		scratch.Truncate(0)
		if bad := leaf.Type.Encode(scratch, at, l.View); bad != nil {
			fault(bad)
		}
		if encoded := scratch.Bytes(); row.Blobs[i] != string(encoded) {
			row.Blobs[i] = string(encoded)
		}
	}
}

// Store writes row into the struct at p. held names the blobs that p already holds, so that
// unchanged slices are not decoded again, and is updated; with nil, all are decoded.
func (l *Layout) Store(p unsafe.Pointer, row Row, held []string) {
	for i := range l.Smooth {
		leaf := &l.Leaves[i]
		*(*float64)(unsafe.Add(p, leaf.Offset)) = leaf.Value(float64(row.Words[i]))
	}
	for _, first := range l.rotations {
		*l.rotation(p, first) = l.unpack(row, first)
	}
	l.storeDiscrete(p, row, held)
}

func (l *Layout) storeDiscrete(p unsafe.Pointer, row Row, held []string) {
	for i := l.Smooth; i < len(l.Leaves); i++ {
		leaf := &l.Leaves[i]
		leaf.Type.SetInteger(unsafe.Add(p, leaf.Offset), row.Words[i])
	}
	for i, blob := range row.Blobs {
		leaf := &l.Blobs[i]
		at := unsafe.Add(p, leaf.Offset)
		if leaf.Type.Class == schema.String {
			*(*string)(at) = blob
		} else if held == nil || held[i] != blob {
			r := bits.NewReader([]byte(blob))
			leaf.Type.Decode(&r, at, l.View)
		}
		if held != nil {
			held[i] = blob
		}
	}
}

// Round leaves the struct at p exactly as a reader of this layout would decode it.
func (l *Layout) Round(p unsafe.Pointer, fault func(*schema.Type)) {
	for i := range l.Leaves {
		round(&l.Leaves[i].Quantizer, unsafe.Add(p, l.Leaves[i].Offset), fault)
	}
	for _, leaf := range l.Blobs {
		leaf.Type.Visit(unsafe.Add(p, leaf.Offset), l.View.Audience, func(t *schema.Type, p unsafe.Pointer) {
			q := t.Quantizer(l.View.Precision)
			round(&q, p, fault)
		})
	}
}

func round(q *schema.Quantizer, p unsafe.Pointer, fault func(*schema.Type)) {
	word, ok := q.Load(p)
	if q.Store(p, word); !ok {
		fault(q.Type)
	}
}
