package tickwire

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// State is the room-wide struct: one T that every client receives. A game has at most one.
type State[T any] struct{ decl *world.Decl }

// NewState declares the room-wide struct, which starts as its zero value.
func NewState[T any]() *State[T] { return &State[T]{world.NewDecl("$state")} }

func (s *State[T]) addTo(g *world.Game) error {
	if g.State != nil {
		return errors.New("its Parts lists two room-wide structs; merge them into one")
	}
	g.State = &world.Kind{Single: true}
	return g.AddKind(s.decl, reflect.TypeFor[T](), g.State)
}

func single(w *World, decl *world.Decl) *world.Entity {
	return w.core().Single(w.core().Game.Kind(decl))
}

// Get returns a copy of the struct.
func (s *State[T]) Get(w *World) T { return *(*T)(w.core().Read(single(w, s.decl))) }

// Edit returns the struct to change.
func (s *State[T]) Edit(w *World) *T { return (*T)(w.core().Edit(single(w, s.decl))) }

// Level is data that never changes in a room, such as its walls. Each client gets it once, exactly.
// A game has at most one.
type Level[T any] struct{}

// NewLevel declares the level data.
func NewLevel[T any]() *Level[T] { return &Level[T]{} }

func (l *Level[T]) addTo(g *world.Game) (err error) {
	if g.Level != nil {
		return errors.New("its Parts lists two levels; merge them into one")
	}
	g.Level, err = schema.Of(reflect.TypeFor[T](), schema.MessageRole)
	return err
}

func (l *Level[T]) check(w *World) {
	if t := w.core().Game.Level; t == nil || t.Go != reflect.TypeFor[T]() {
		panic("tickwire: this level is not part of the game; list it in Game.Parts")
	}
}

// Set gives the room its level. It panics outside [Game.Open].
func (l *Level[T]) Set(w *World, level T) {
	if w.core().Opened {
		panic("tickwire: the level can be set only in Game.Open; keep what changes in entities")
	}
	l.check(w)
	*(*T)(w.core().Level) = level
}

// Get returns the level. Its slices are shared, and must not be written to.
func (l *Level[T]) Get(w *World) T {
	l.check(w)
	return *(*T)(w.core().KnownLevel())
}

// Options is what the creator of a room may choose. The server checks each choice against the
// field's tags, and every client receives the result. A game has at most one.
type Options[T any] struct {
	decl     *world.Decl
	defaults T
	check    func(T) error
}

// NewOptions declares a room's options and their defaults.
func NewOptions[T any](defaults T) *Options[T] {
	return &Options[T]{decl: world.NewDecl("$options"), defaults: defaults}
}

// WithCheck adds a check of its own, whose error is shown to whoever chose the options.
func (o *Options[T]) WithCheck(check func(T) error) *Options[T] {
	return &Options[T]{o.decl, o.defaults, check}
}

func (o *Options[T]) addTo(g *world.Game) error {
	if g.Options != nil {
		return errors.New("its Parts lists two sets of options; merge them into one")
	}
	g.Options = &world.Options{Kind: &world.Kind{Single: true}, Defaults: unsafe.Pointer(&o.defaults)}
	if o.check != nil {
		g.Options.Check = func(value unsafe.Pointer) error { return o.check(*(*T)(value)) }
	}
	if err := g.AddKind(o.decl, reflect.TypeFor[T](), g.Options.Kind); err != nil {
		return err
	}
	return g.Options.CheckDeclaration()
}

// Get returns the room's options.
func (o *Options[T]) Get(w *World) T { return *(*T)(single(w, o.decl).Value) }
