package replay

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// A layout flattens a kind to a row, in the order of its fields. It is not a rows.Layout, which
// needs the Go type and is free to change.
type layout struct{ words, blobs []leaf }

// Two more words follow a row's own.
const (
	ownerWord = iota // the seat + 1
	teleportsWord
	extraWords
)

type leaf struct {
	schema.Quantizer
	place
}

type place struct {
	offset    uintptr
	ownerOnly bool
}

// add takes one from budget for each part of the type, and stops when that is spent.
func (l *layout) add(t *schema.Type, audience schema.Audience, at place, budget *int) {
	switch *budget--; t.Class {
	case schema.Struct:
		for _, f := range t.Fields {
			if f.Audience <= audience && *budget >= 0 {
				l.add(f.Type, audience, place{at.offset + f.Offset, at.ownerOnly || f.Audience == schema.Owner}, budget)
			}
		}
	case schema.Array:
		for i := 0; i < t.Len && *budget >= 0; i++ {
			l.add(t.Elem, audience, place{at.offset + uintptr(i)*t.Elem.Size, at.ownerOnly}, budget)
		}
	case schema.String, schema.Slice:
		l.blobs = append(l.blobs, leaf{schema.Quantizer{Type: t}, at})
	default:
		l.words = append(l.words, leaf{t.Quantizer(schema.Drawn), at})
	}
}

func (l *layout) newRow() rows.Row {
	return rows.Row{Words: make([]int64, len(l.words)+extraWords), Blobs: make([]string, len(l.blobs))}
}

// load fills row from an entity, keeping each blob that is still right. The world reports no change to
// the owner-only fields of an entity that has no owner, so those are left at zero.
func (l *layout) load(row rows.Row, e *world.Entity, audience schema.Audience, scratch *bits.Writer) {
	owned := e.Owner != world.Nobody
	for i := range l.words {
		leaf := &l.words[i]
		if row.Words[i] = 0; !leaf.ownerOnly || owned {
			row.Words[i], _ = leaf.Load(unsafe.Add(e.Value, leaf.offset)) // the world has warned of what is out of range
		}
	}
	extra := row.Words[len(l.words):]
	extra[ownerWord], extra[teleportsWord] = int64(e.Owner+1), e.Teleports
	for i := range l.blobs {
		leaf := &l.blobs[i]
		switch at := unsafe.Add(e.Value, leaf.offset); {
		case leaf.ownerOnly && !owned:
			row.Blobs[i] = ""
		case leaf.Type.Class == schema.String:
			row.Blobs[i] = schema.Shorten(*(*string)(at), leaf.Type.Len)
		default:
			scratch.Truncate(0)
			leaf.Type.Encode(scratch, at, schema.View{Audience: audience, Precision: schema.Drawn})
			if encoded := scratch.Bytes(); row.Blobs[i] != string(encoded) {
				row.Blobs[i] = string(encoded)
			}
		}
	}
}

func (l *layout) parts() int { return len(l.words) + extraWords + len(l.blobs) }
