package tickwire

import (
	"errors"
	"iter"
	"reflect"
	"strconv"

	"github.com/tickwire/tickwire/internal/world"
)

// A Kind is a type of entity, each holding a T.
//
// The methods that configure a kind return a copy, which stands for the same entities. Chain them
// after NewKind, or in [Game.Parts] if they take a function that itself uses the kind.
//
// Reading gives a copy and costs clients nothing; editing gives a pointer and marks the entity to
// be sent. Entities are visited oldest first, and may be spawned and removed during a visit.
type Kind[T any] struct {
	decl *world.Decl
	spec world.Kind
}

// NewKind declares a kind that everyone sees and nobody predicts.
func NewKind[T any](name string) *Kind[T] { return &Kind[T]{decl: world.NewDecl(name)} }

// Name returns the kind's name.
func (k *Kind[T]) Name() string { return k.decl.Name }

func (k *Kind[T]) with(change func(*world.Kind)) *Kind[T] {
	changed := *k
	change(&changed.spec)
	return &changed
}

// PredictedByOwner lets each player's client run Control and Step on what that player owns.
func (k *Kind[T]) PredictedByOwner() *Kind[T] {
	return k.with(func(spec *world.Kind) { spec.Prediction = world.ByOwner })
}

// PredictedByAll lets every client run its own Control, and Step, on these entities: a ball.
func (k *Kind[T]) PredictedByAll() *Kind[T] {
	return k.with(func(spec *world.Kind) { spec.Prediction = world.ByAll })
}

// WithStep gives each entity a step that runs once a tick, on the server and in the clients that
// predict it. One that its owner predicts steps right after each of the owner's inputs.
func (k *Kind[T]) WithStep(step func(w *World, id ID, value *T)) *Kind[T] {
	return k.with(func(spec *world.Kind) {
		spec.Step = func(w *world.World, e *world.Entity) { step(publicWorld(w), e.ID, (*T)(w.Edit(e))) }
	})
}

// Rewound lets the rules ask where a player saw these entities: see [Kind.Seen].
func (k *Kind[T]) Rewound() *Kind[T] {
	return k.with(func(spec *world.Kind) { spec.Rewound = true })
}

// WithPriority sets how often these entities are sent, against a default of 1, when a client's
// budget cannot carry everything. Less than 1 counts as 1.
func (k *Kind[T]) WithPriority(priority int) *Kind[T] {
	return k.with(func(spec *world.Kind) { spec.Priority = float64(priority) })
}

func (k *Kind[T]) addTo(g *world.Game) error {
	spec := k.spec
	return errors.Join(checkName(k.decl), g.AddKind(k.decl, reflect.TypeFor[T](), &spec))
}

func (k *Kind[T]) in(w *World) *world.Kind { return w.core().Game.Kind(k.decl) }

func (k *Kind[T]) find(w *World, id ID) *world.Entity { return w.core().Lookup(k.in(w), id) }

// Spawn adds an entity and returns its id. The owner may be nil.
func (k *Kind[T]) Spawn(w *World, owner *Player, value T) ID {
	e := w.core().Spawn(k.in(w), seatOf(owner))
	*(*T)(e.Value) = value
	return e.ID
}

// Remove takes an entity out of the world, if it is there.
func (k *Kind[T]) Remove(w *World, id ID) {
	if e := k.find(w, id); e != nil {
		w.core().Remove(e)
	}
}

// Get returns a copy of an entity. Its slices are shared, and must not be written to.
func (k *Kind[T]) Get(w *World, id ID) (value T, found bool) {
	if e := k.find(w, id); e != nil {
		return *(*T)(w.core().Read(e)), true
	}
	return value, false
}

// Edit returns an entity to change, or nil if there is none with this id.
func (k *Kind[T]) Edit(w *World, id ID) *T {
	if e := k.find(w, id); e != nil {
		return (*T)(w.core().Edit(e))
	}
	return nil
}

// Teleport is Edit for a change that clients should draw as a jump, not as a slide.
func (k *Kind[T]) Teleport(w *World, id ID) *T {
	if e := k.find(w, id); e != nil {
		w.core().Teleport(e)
	}
	return k.Edit(w, id)
}

// Owner returns an entity's owner, or nil.
func (k *Kind[T]) Owner(w *World, id ID) *Player {
	if e := k.find(w, id); e != nil {
		return publicPlayer(w.core().Seat(e.Owner))
	}
	return nil
}

// Give changes an entity's owner, who may be nil.
func (k *Kind[T]) Give(w *World, id ID, owner *Player) {
	if e := k.find(w, id); e != nil {
		w.core().Give(e, seatOf(owner))
	}
}

// Count returns the number of entities.
func (k *Kind[T]) Count(w *World) int { return w.core().Count(k.in(w)) }

// All yields a copy of each entity.
func (k *Kind[T]) All(w *World) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { read(w.core(), w.core().All(k.in(w)), yield) }
}

// Owned yields a copy of each entity that a player owns.
func (k *Kind[T]) Owned(w *World, p *Player) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { read(w.core(), w.core().Owned(k.in(w), seatOf(p)), yield) }
}

// EditAll yields each entity to change.
func (k *Kind[T]) EditAll(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) { edit(w.core(), w.core().All(k.in(w)), yield) }
}

// EditOwned yields each entity that a player owns, to change.
func (k *Kind[T]) EditOwned(w *World, p *Player) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) { edit(w.core(), w.core().Owned(k.in(w), seatOf(p)), yield) }
}

// Seen yields each entity that a player sees, as it was drawn when they made their latest input,
// which is lag compensation: test a shot against these, then edit the entity by its id.
// It gives the same answer in that player's client. The kind must be [Kind.Rewound].
func (k *Kind[T]) Seen(w *World, p *Player) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { seen(w.core(), k.in(w), p.entity(), yield) }
}

func read[T any](w *world.World, list *world.List, yield func(ID, T) bool) {
	for e := range list.All {
		if w.Readable(e) && !yield(e.ID, *(*T)(w.Read(e))) {
			return
		}
	}
}

func edit[T any](w *world.World, list *world.List, yield func(ID, *T) bool) {
	for e := range list.All {
		if w.Readable(e) && !yield(e.ID, (*T)(w.Edit(e))) {
			return
		}
	}
}

func seen[T any](w *world.World, kind *world.Kind, player *world.Entity, yield func(ID, T) bool) {
	if !kind.Rewound {
		panic("tickwire: Seen needs the kind " + strconv.Quote(kind.Name) + " to be declared Rewound")
	}
	for e := range w.All(kind).All {
		if value := w.Seen(e, player); value != nil && !yield(e.ID, *(*T)(value)) {
			return
		}
	}
}
