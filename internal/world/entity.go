package world

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// ID names an entity. Within a kind, ids count up, and none is ever reused in a room.
type ID = schema.ID

// Ids come in two series, so that one tells whether its entity was public even after it has gone,
// and so that the gaps between public ids say nothing.
const (
	publicIDs = iota // even
	otherIDs         // odd
)

func (k *Kind) series() ID {
	if k.Sight.Restricted || k.Unsent {
		return otherIDs
	}
	return publicIDs
}

// StartIDs makes every later id at least from.
func (w *World) StartIDs(from ID) { w.nextID = [2]ID{from + from%2, from | 1} }

// Nobody is the seat of a spectator, and the owner of an entity that has none.
const Nobody = -1

// An Entity is a value of some kind, with what the framework knows about it.
// The server reuses the struct for a new entity in the tick after its removal.
type Entity struct {
	// What every tick needs comes first, and fills one cache line.
	ID        ID
	Kind      *Kind
	Owner     int // a seat, or Nobody
	Slot      int // a small number that stays with the struct, for side tables
	Value     unsafe.Pointer
	Teleports int64
	Removed   bool

	dirty, touched, given bool
	World                 *World

	place place
	// Views holds, for each audience, the rows that were committed, or on a client received.
	Views  [2]rows.History
	Born   int64 // the tick of its spawn, or on a client of its arrival
	Origin Origin
}

// An Origin identifies a spawn that a client predicted, before it has an id.
type Origin struct {
	Predicted bool
	Seat      int
	Input     int64
	Ordinal   int
}

// Audience returns which view of the entity a seat receives.
func (e *Entity) Audience(seat int) schema.Audience {
	if e.Owner == seat && seat != Nobody && e.Kind.Layouts[schema.Owner] != nil {
		return schema.Owner
	}
	return schema.Everyone
}

// PredictedBy reports whether the client in a seat simulates the entity ahead of the server.
func (e *Entity) PredictedBy(seat int) bool { return e.Kind.predictedBy(seat, e.Owner) }

func (k *Kind) predictedBy(seat, owner int) bool {
	return k.Prediction == ByAll || k.Prediction == ByOwner && owner == seat && seat != Nobody
}

// A Handle lets a public package define an opaque type over an internal one. It is that value
// itself under another name, so going from one to the other reads no memory.
type Handle[T any] struct{ target T }

// Target returns what the handle stands for.
func (h *Handle[T]) Target() *T { return &h.target }

// Handle returns the entity's one handle, or nil for no entity.
func (e *Entity) Handle() *Handle[Entity] { return (*Handle[Entity])(unsafe.Pointer(e)) }
