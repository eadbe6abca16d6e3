package client

import (
	"iter"
	"reflect"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/world"
)

// An Entity is a copy of one as it is drawn: predicted if this client predicts it, or else
// interpolated. Fields that this client does not receive are zero.
type Entity[T any] struct {
	// ID changes once if the entity was spawned by prediction.
	ID tickwire.ID
	// Key stays the same from the entity's arrival to its departure, and is then used again.
	Key int
	// Owner is the owner's seat, or -1.
	Owner int
	Mine  bool
	Value T
}

func kindOf[I, T any](r *Room[I], kind *tickwire.Kind[T]) int {
	k := r.player().Session.Game.KindNamed(kind.Name())
	if k == nil || k.Type.Go != reflect.TypeFor[T]() {
		panic("client: the game does not list the kind " + kind.Name())
	}
	return k.Index
}

func entityOf[T any](e *replica.Entity, seat int) Entity[T] {
	return Entity[T]{e.ID, e.Slot, e.Owner, e.Owner == seat && seat != world.Nobody, *(*T)(e.Drawn)}
}

// Entities yields the entities of a kind as the last Update drew them, in order of arrival.
func Entities[I, T any](r *Room[I], kind *tickwire.Kind[T]) iter.Seq[Entity[T]] {
	return func(yield func(Entity[T]) bool) {
		p := r.player()
		for _, e := range p.Shown[kindOf(r, kind)] {
			if !yield(entityOf[T](e, p.View.Seat)) {
				return
			}
		}
	}
}

// OnArrive calls back for each entity of a kind that is drawn now, and for each that arrives.
func OnArrive[I, T any](r *Room[I], kind *tickwire.Kind[T], arrive func(Entity[T])) {
	for e := range Entities(r, kind) {
		arrive(e)
	}
	listen(r, &r.player().Arrivals[kindOf(r, kind)], arrive)
}

// OnDepart calls back for each entity of a kind that is removed or goes out of sight.
func OnDepart[I, T any](r *Room[I], kind *tickwire.Kind[T], depart func(Entity[T])) {
	listen(r, &r.player().Departures[kindOf(r, kind)], depart)
}

func listen[I, T any](r *Room[I], callbacks *[]func(*replica.Entity), callback func(Entity[T])) {
	*callbacks = append(*callbacks, func(e *replica.Entity) { callback(entityOf[T](e, r.player().View.Seat)) })
}
