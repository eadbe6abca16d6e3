package client

import (
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/world"
)

func messageOf[Request, Reply, I any](r *Room[I], name string) *world.Message {
	m := world.MessageFor[Request, Reply](r.player().Session.Game, name)
	if m == nil {
		panic("client: the game does not list " + name)
	}
	return m
}

func on[T, I any](r *Room[I], name string, handle func(T)) {
	handlers := &r.player().Handlers[messageOf[T, struct{}](r, name).Index]
	*handlers = append(*handlers, func(n replica.Notice) { handle(*(*T)(n.Value)) })
}

// On adds a handler for an event.
func On[I, T any](r *Room[I], event *tickwire.Event[T], handle func(T)) { on(r, event.Name(), handle) }

// Send sends an event to the rules, which must list it with FromPlayer.
// It fails if the value breaks its declaration.
func Send[I, T any](r *Room[I], event *tickwire.Event[T], value T) error {
	return r.player().View.Send(messageOf[T, struct{}](r, event.Name()), pointer(value))
}

func call[Request, Reply, I any](r *Room[I], name string, request Request, done func(Reply, error)) {
	r.player().Call(messageOf[Request, Reply](r, name), pointer(request), func(n replica.Notice) {
		var reply Reply
		if n.Err == nil {
			reply = *(*Reply)(n.Value)
		}
		if done != nil {
			done(reply, n.Err)
		}
	})
}

// Call calls the rules. A later Update gives done, which may be nil, the reply or an error: the
// handler's own, [tickwire.ErrTimeout] or [tickwire.ErrGone].
func Call[I, Request, Reply any](r *Room[I], declared *tickwire.Call[Request, Reply], request Request, done func(Reply, error)) {
	call(r, declared.Name(), request, done)
}

// Answer sets the handler for a call from the rules. The handler answers by calling reply once,
// then or during a later frame.
func Answer[I, Request, Reply any](
	r *Room[I], declared *tickwire.ClientCall[Request, Reply], handle func(request Request, reply func(Reply, error)),
) {
	p, m := r.player(), messageOf[Request, Reply](r, declared.Name())
	p.Handlers[m.Index] = []func(replica.Notice){func(n replica.Notice) {
		handle(*(*Request)(n.Value), func(reply Reply, err error) { p.View.Reply(m, n.ID, unsafe.Pointer(&reply), err) })
	}}
}
