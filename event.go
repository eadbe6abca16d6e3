package tickwire

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/world"
)

// message is what events, calls and services share.
type message[Request, Reply any] struct {
	decl *world.Decl
	spec world.Message
}

func newMessage[Request, Reply any](name string, class world.Class) message[Request, Reply] {
	return message[Request, Reply]{world.NewDecl(name), world.Message{Class: class}}
}

// Name returns the name that it was declared with.
func (m *message[Request, Reply]) Name() string { return m.decl.Name }

func (m *message[Request, Reply]) addTo(g *world.Game) error {
	spec := m.spec
	if spec.Class == world.Call && spec.FromPlayer == nil {
		return errors.New("the call " + m.Name() + " has no handler; list it as its Handle(...)")
	}
	return errors.Join(checkName(m.decl), g.AddMessage(m.decl, reflect.TypeFor[Request](), reflect.TypeFor[Reply](), &spec))
}

func (m *message[Request, Reply]) draft(w *World, request Request) *world.Message {
	declared := w.core().Game.Message(m.decl)
	*(*Request)(w.core().Draft(declared)) = request
	return declared
}

// An Event is a one-way message that carries a T. It arrives once and in order, and a client's
// handler runs when the screen shows the tick that sent it.
//
// An event that is sent in Control or Step also fires at once in the client that predicts it, and
// still only once.
type Event[T any] struct{ message[T, struct{}] }

// NewEvent declares an event that the rules send to clients.
func NewEvent[T any](name string) *Event[T] {
	return &Event[T]{newMessage[T, struct{}](name, world.Event)}
}

// Send sends the event to everyone in the room.
func (e *Event[T]) Send(w *World, value T) { w.core().Send(e.draft(w, value), nil) }

// SendTo sends the event to one player. A nil player gets nothing.
func (e *Event[T]) SendTo(w *World, p *Player, value T) {
	if p != nil {
		w.core().Send(e.draft(w, value), p.entity())
	}
}

// FromPlayer lets players send the event to the rules. List the result in [Game.Parts].
// The value has been checked against its tags.
func (e *Event[T]) FromPlayer(handle func(w *World, from *Player, value T)) *Event[T] {
	changed := *e
	changed.spec.FromPlayer = func(w *world.World, p *world.Entity, value, _ unsafe.Pointer) error {
		handle(publicWorld(w), publicPlayer(p), *(*T)(value))
		return nil
	}
	return &changed
}

// FromHost lets host code send the event to the rules. List the result in [Game.Parts].
func (e *Event[T]) FromHost(handle func(w *World, value T)) *Event[T] {
	changed := *e
	changed.spec.FromHost = func(w *world.World, value unsafe.Pointer) { handle(publicWorld(w), *(*T)(value)) }
	return &changed
}
