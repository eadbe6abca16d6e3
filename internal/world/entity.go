package world

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// ID names an entity. Ids count up and are never reused in a room.
type ID = schema.ID

// Nobody is the seat of a spectator, and the owner of an entity that has none.
const Nobody = -1

// An Entity is a value of some kind, with what the framework knows about it.
// The server reuses the struct for a new entity in the tick after its removal.
type Entity struct {
	ID        ID
	Kind      *Kind
	World     *World
	Owner     int // a seat, or Nobody
	Slot      int // a small number that stays with the struct, for side tables
	Value     unsafe.Pointer
	Born      int64 // the tick of its spawn, or on a client of its arrival
	Teleports int64
	Origin    Origin
	Removed   bool
	// Views holds the rows that were committed, or on a client received, for each audience.
	Views [2]View

	place                 place
	dirty, touched, given bool
	handle                Handle[Entity]
}

// An Origin identifies a spawn that a client predicted, before it has an id.
type Origin struct {
	Predicted bool
	Seat      int
	Input     int64
	Ordinal   int
}

// A View is an entity's history for one audience.
type View struct {
	rows.History
	// Encoded remembers the newest record, for the next client with the same baselines.
	Encoded struct {
		Tick      int64
		Baselines [3]int64
		At, Size  int
	}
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

// A Handle lets a public package define an opaque type over an internal one.
type Handle[T any] struct{ target *T }

// Target returns what the handle stands for.
func (h *Handle[T]) Target() *T { return h.target }

// Handle returns the entity's one handle, or nil for no entity.
func (e *Entity) Handle() *Handle[Entity] {
	if e == nil {
		return nil
	}
	e.handle.target = e
	return &e.handle
}
