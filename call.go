package tickwire

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/world"
)

var (
	// ErrTimeout is the outcome of a call or a question that has had no reply for 10 seconds.
	ErrTimeout = world.ErrTimeout
	// ErrGone is the outcome when the other side leaves before it replies.
	ErrGone = world.ErrGone
)

// A Call is a request from a player's client, which the rules answer.
type Call[Request, Reply any] struct{ message[Request, Reply] }

// NewCall declares a call.
func NewCall[Request, Reply any](name string) *Call[Request, Reply] {
	return &Call[Request, Reply]{newMessage[Request, Reply](name, world.Call)}
}

// Handle gives the call its handler. List the result in [Game.Parts].
//
// The request has been checked against its tags. The text of an error goes to the caller. A panic
// is logged and fails the call; the room goes on.
func (c *Call[Request, Reply]) Handle(handle func(w *World, from *Player, request Request) (Reply, error)) *Call[Request, Reply] {
	changed := *c
	changed.spec.FromPlayer = func(w *world.World, p *world.Entity, request, reply unsafe.Pointer) (err error) {
		*(*Reply)(reply), err = handle(publicWorld(w), publicPlayer(p), *(*Request)(request))
		return err
	}
	return &changed
}

// A ClientCall is a request from the rules, which one player's client answers.
type ClientCall[Request, Reply any] struct{ message[Request, Reply] }

// NewClientCall declares a call to a client.
func NewClientCall[Request, Reply any](name string) *ClientCall[Request, Reply] {
	return &ClientCall[Request, Reply]{newMessage[Request, Reply](name, world.ClientCall)}
}

// Ask sends the request to a player and returns at once. A nil player is not asked.
func (c *ClientCall[Request, Reply]) Ask(w *World, p *Player, request Request) {
	if p != nil {
		w.core().Ask(c.draft(w, request), p.entity())
	}
}

// OnReply names the function that gets each outcome, exactly once, in a later tick. List the
// result in [Game.Parts]. The player is nil with [ErrGone].
func (c *ClientCall[Request, Reply]) OnReply(handle func(w *World, from *Player, request Request, reply Reply, err error)) *ClientCall[Request, Reply] {
	changed := *c
	changed.spec.OnReply = func(w *world.World, p *world.Entity, request, reply unsafe.Pointer, err error) {
		handle(publicWorld(w), publicPlayer(p), *(*Request)(request), *(*Reply)(reply), err)
	}
	return &changed
}

// A Service is work that rules cannot do themselves, because it blocks or needs a secret.
// Host code provides it: see server.Provide.
type Service[Request, Reply any] struct{ message[Request, Reply] }

// NewService declares a service.
func NewService[Request, Reply any](name string) *Service[Request, Reply] {
	return &Service[Request, Reply]{newMessage[Request, Reply](name, world.Service)}
}

// Ask sends the request to the service and returns at once.
func (s *Service[Request, Reply]) Ask(w *World, request Request) {
	w.core().Ask(s.draft(w, request), nil)
}

// OnReply names the function that gets each outcome, exactly once, in a later tick. List the
// result in [Game.Parts].
func (s *Service[Request, Reply]) OnReply(handle func(w *World, request Request, reply Reply, err error)) *Service[Request, Reply] {
	changed := *s
	changed.spec.OnReply = func(w *world.World, _ *world.Entity, request, reply unsafe.Pointer, err error) {
		handle(publicWorld(w), *(*Request)(request), *(*Reply)(reply), err)
	}
	return &changed
}
