package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/wire"
)

// hostOp carries what host code asks of a room to the server that runs it.
const hostOp = mesh.Op[hostRequest, struct{}]("host")

type hostAction string

const (
	sendEvent      hostAction = "send"
	closeRoom      hostAction = "close"
	checkpointRoom hostAction = "checkpoint"
)

type hostRequest struct {
	Action hostAction
	Code   string
	Schema uint64 `json:",string"`
	Event  string
	Value  []byte
}

// elsewhere returns a handle on a room that another server runs, or nil.
func (s *Server) elsewhere(code string) *Room {
	if s.mesh == nil {
		return nil
	}
	for _, g := range s.games {
		if owner, why := s.locate(g, code); why == nil && owner.ID == s.mesh.ID {
			return s.directory.get(code)
		} else if why == nil {
			r := &Room{server: s, game: g, code: code, done: make(chan struct{})}
			r.left.Store(true)
			close(r.done)
			return r
		}
	}
	return nil
}

// forward follows a room that is not, or no longer, on this server.
func (r *Room) forward(request hostRequest) error {
	s := r.server
	if s.mesh == nil || !r.left.Load() {
		return ErrRoomClosed
	}
	request.Code, request.Schema = r.code, r.game.Hash
	for end := time.Now().Add(mesh.Patience); ; time.Sleep(50 * time.Millisecond) {
		owner, why := s.locate(r.game, r.code)
		if why == nil {
			_, err := hostOp.Ask(context.Background(), s.mesh, owner.ID, request)
			if err == nil {
				return nil
			} else if !errors.As(err, &why) {
				return fmt.Errorf("server: the room's server did not answer: %w", err)
			}
		}
		if why.Reason == wire.Closed || why.Reason == wire.UnknownRoom {
			return ErrRoomClosed
		} else if why.Reason != wire.Moved || time.Now().After(end) {
			return errors.New("server: " + why.Message)
		}
	}
}

func (s *Server) serveHost(request hostRequest) (none struct{}, err error) {
	r := s.directory.get(request.Code)
	switch {
	case r == nil:
		return none, errElsewhere
	case request.Action == closeRoom:
		r.closeHere()
	case request.Action == checkpointRoom:
		err = r.keeper.writeNow()
	case request.Schema != r.game.Hash:
		return none, wire.Fail(wire.Stale, "the room runs another version of the game")
	case r.deliver(request.Event, request.Value):
		return none, nil
	default:
		return none, errElsewhere
	}
	if r.left.Load() {
		return none, errElsewhere
	}
	return none, err
}
