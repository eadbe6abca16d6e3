package server

import (
	"context"
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// ErrRoomClosed is returned for a room that has ended.
var ErrRoomClosed = errors.New("server: the room has closed")

var errClosedByHost = wire.Fail(wire.Closed, "the room was closed")

// RoomConfig describes a room that host code opens.
type RoomConfig struct {
	// Private keeps the room out of lists and quick play, so that only its code finds it.
	Private bool
	// NoBots keeps bots from filling the room.
	NoBots bool
	// Options is a value of the type that the game gave NewOptions. Nil means the defaults.
	Options any
	// Saved, from [Room.Save], is a world to go on from. Its players count as dropped.
	Saved []byte
}

// CreateRoom opens a room of a game. It waits ten minutes for its first player.
func (s *Server) CreateRoom(game string, config RoomConfig) (*Room, error) {
	g := s.games[game]
	if g == nil {
		return nil, fmt.Errorf("server: there is no game named %q", game)
	}
	encoded, err := g.EncodeOptions(config.Options)
	var options unsafe.Pointer
	if err == nil {
		options, err = s.parseOptions(g, encoded)
	}
	if err != nil {
		return nil, fmt.Errorf("server: %w", err)
	}
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	r, why := s.open(g, opening{private: config.Private, byHost: true, noBots: config.NoBots, options: options, saved: config.Saved})
	if why != nil {
		return nil, errors.New("server: " + why.Message)
	}
	return r, nil
}

// Room returns the room with a code, in any letter case and on any server of the cluster, or nil.
func (s *Server) Room(code string) *Room {
	r, why := s.directory.find(nil, code)
	if why == errNoRoom {
		return s.elsewhere(normalizeCode(code))
	}
	return r
}

// Code returns what players join the room by.
func (r *Room) Code() string { return r.code }

// Close ends the room and returns once it has.
func (r *Room) Close() {
	r.closeHere()
	_ = r.forward(hostRequest{Action: closeRoom}) // one that cannot be reached closes once it is empty
}

// closeHere returns once the room has ended or left.
func (r *Room) closeHere() {
	r.outsideMoves(func() { r.end(errClosedByHost) })
	<-r.done
}

// Save returns the room's whole world, secrets included, as it stands between two ticks.
func (r *Room) Save() ([]byte, error) {
	result := make(chan []byte, 1)
	r.post(func() { r.core.Save(func(saved []byte) { result <- saved }) })
	if saved, ok := await(r, result); ok {
		return saved, nil
	} else if err := r.forward(hostRequest{Action: checkpointRoom}); err != nil {
		return nil, err
	}
	record, err := r.server.mesh.Load(context.Background(), r.code)
	if err != nil {
		return nil, fmt.Errorf("server: %w", err)
	} else if record.Ended {
		return nil, ErrRoomClosed
	}
	label, err := room.ReadLabel(record.Handover)
	return []byte(label.World), err
}

// Send gives a copy of an event to a room's rules, at its next tick. The game must list the event
// with FromHost.
func Send[T any](r *Room, event *tickwire.Event[T], value T) error {
	m := world.MessageFor[T, struct{}](r.game.Game, event.Name())
	if m == nil || m.FromHost == nil {
		return fmt.Errorf("server: the game %s does not list the event %s with FromHost", r.game.Name, event.Name())
	}
	encoded := m.Request.Marshal(unsafe.Pointer(&value), schema.Whole)
	if r.deliver(m.Name, encoded) {
		return nil
	}
	return r.forward(hostRequest{Action: sendEvent, Event: m.Name, Value: encoded})
}

// deliver reports false if the room is no longer here.
func (r *Room) deliver(event string, encoded []byte) bool {
	m := r.game.MessageNamed(event)
	if m == nil || m.FromHost == nil {
		return false
	}
	value, _ := m.Request.Unmarshal(encoded, schema.Whole)
	return r.outsideMoves(func() { r.core.Do(func() { m.FromHost(r.core.World(), value) }) })
}

// outsideMoves runs a task on the room's goroutine, and reports false if the room is no longer here.
// It waits out a move, since the next server would never hear of the task.
func (r *Room) outsideMoves(task func()) bool {
	for ; ; time.Sleep(10 * time.Millisecond) {
		done, open := ask(r, func() bool {
			if r.core.Frozen() {
				return false
			}
			task()
			return true
		})
		if done || !open {
			return done
		}
	}
}
