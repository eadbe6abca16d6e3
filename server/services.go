package server

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// maxAsks is how many services one room may have running.
const maxAsks = 1024

type service func(ctx context.Context, from *Room, request, reply unsafe.Pointer) error

// Provide makes handle answer a service for every game that lists it. Each request gets a goroutine
// of its own, and a context that ends when the rules stop waiting, after 10 seconds. The rules are
// given the reply, or the error.
func Provide[Request, Reply any](
	s *Server, declared *tickwire.Service[Request, Reply],
	handle func(ctx context.Context, from *Room, request Request) (Reply, error),
) error {
	listed := false
	for _, g := range s.games {
		if m := world.MessageFor[Request, Reply](g.Game, declared.Name()); m != nil && m.Class == world.Service {
			listed = true
			s.services.Store(m, service(func(ctx context.Context, from *Room, request, reply unsafe.Pointer) (err error) {
				*(*Reply)(reply), err = handle(ctx, from, *(*Request)(request))
				return err
			}))
		}
	}
	if !listed {
		return fmt.Errorf("server: no game lists the service %s in its Parts", declared.Name())
	}
	return nil
}

// Ask implements room.Host.
func (h roomHost) Ask(id world.ID, m *world.Message, request []byte) {
	provided, ok := h.server.services.Load(m)
	switch {
	case !ok:
		h.core.Answer(id, nil, fmt.Errorf("no host code provides the service %s", m.Name))
	case h.asking.Load() >= maxAsks:
		h.core.Answer(id, nil, errors.New("the room has too many services running"))
	default:
		h.asking.Add(1)
		h.server.chores.Go(func() {
			defer h.asking.Add(-1)
			reply, err := h.serve(provided.(service), m, request)
			h.post(func() { h.core.Answer(id, reply, err) })
		})
	}
}

func (r *Room) serve(handle service, m *world.Message, encoded []byte) (reply unsafe.Pointer, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), world.ReplyTimeout)
	defer cancel()
	defer func() {
		if value := recover(); value != nil {
			r.server.log.Error("a service panicked", "service", m.Name, "panic", value, "stack", string(debug.Stack()))
			err = fmt.Errorf("the service %s failed", m.Name)
		}
	}()
	request, _ := m.Request.Unmarshal(encoded, schema.Whole)
	given := m.Reply.New()
	err = handle(ctx, r, request, given)
	reply = m.Reply.New()
	m.Reply.Copy(reply, given) // the service may go on using its slices
	return reply, err
}
