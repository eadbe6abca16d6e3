package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// Players get this long to fetch a new build, and services this long to answer, while play goes on.
	preparePatience = 10 * time.Second
	servicePatience = 2 * time.Second
	// adoptPatience is the longest that a room stands still for a server that does not answer.
	adoptPatience = 2 * time.Second
	// Moving a few rooms at a time keeps each pause short.
	movesAtOnce = 4
)

// adoptOp asks a server to take a room whose checkpoint was written for it.
const adoptOp = mesh.Op[adoptRequest, struct{}]("adopt")

type adoptRequest struct {
	Code     string
	Revision uint64
}

// Drain stops the server from opening rooms, moves its rooms to other servers of its cluster with their
// players, and returns once it has none. A room that no server can take stays until it ends. If the
// context ends first, Drain says how many are left.
func (s *Server) Drain(ctx context.Context) error {
	s.directory.drain()
	if s.mesh != nil {
		s.mesh.Announce()
	}
	d := &drain{server: s, turns: make(chan struct{}, movesAtOnce), sent: map[string]int{}}
	var rooms sync.WaitGroup
	for _, r := range s.directory.all() {
		rooms.Go(func() { d.empty(ctx, r) })
	}
	rooms.Wait()
	if left, _ := s.directory.count(); left > 0 {
		return fmt.Errorf("server: %d rooms are still here: %w", left, context.Cause(ctx))
	}
	return nil
}

type drain struct {
	server *Server
	turns  chan struct{}
	mu     sync.Mutex
	sent   map[string]int // the load promised to each server
}

func (d *drain) empty(ctx context.Context, r *Room) {
	var refused []string
	for warned := false; ; warned = true {
		if target, ok := d.choose(r, refused); ok {
			err := d.move(ctx, r, target)
			if why, ok := errors.AsType[*wire.Error](err); ok && why.Reason == wire.Stale {
				d.server.log.Warn("a server refused the room", "game", r.game.Name, "room", r.code, "to", target.URL, "error", why.Message)
				refused = append(refused, target.ID)
				continue
			}
		} else if !warned && d.server.mesh != nil {
			d.server.log.Info("no server can take the room, so it stays", "game", r.game.Name, "room", r.code)
		}
		select {
		case <-r.done:
			return
		case <-ctx.Done():
			return
		case <-time.After(d.server.watchInterval / 2):
		}
	}
}

// choose counts what it has sent, since a server's word on its load comes a beat late.
func (d *drain) choose(r *Room, refused []string) (target mesh.Server, ok bool) {
	m := d.server.mesh
	if m == nil || !m.InTouch() {
		return target, false
	}
	servers := slices.DeleteFunc(m.Servers(), func(other mesh.Server) bool {
		_, runs := other.Games[r.game.Name]
		return !runs || other.ID == m.ID || other.Draining || other.Full || slices.Contains(refused, other.ID)
	})
	if len(servers) == 0 {
		return target, false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	load := func(s mesh.Server) int { return max(s.Load(), d.sent[s.ID]) }
	target = slices.MinFunc(servers, func(a, b mesh.Server) int { return load(a) - load(b) })
	d.sent[target.ID] = load(target) + 1 + int(r.taken.Load()+r.spectators.Load())
	return target, true
}

func (d *drain) move(ctx context.Context, r *Room, target mesh.Server) error {
	move := moveTo(target.URL, target.Games[r.game.Name])
	if target.Games[r.game.Name] != r.game.build() {
		notice := *move
		notice.On = false
		r.post(func() { r.core.Announce(notice) })
		r.waitUntil(ctx, preparePatience, r.core.Prepared)
	}
	r.waitUntil(ctx, servicePatience, func() bool { return r.asking.Load() == 0 })
	d.turns <- struct{}{}
	defer func() { <-d.turns }()
	return r.keeper.handTo(target, move)
}

// waitUntil asks on the room's goroutine, and gives up after a while.
func (r *Room) waitUntil(ctx context.Context, patience time.Duration, done func() bool) {
	for end := time.Now().Add(patience); ctx.Err() == nil && time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if finished, open := ask(r, done); finished || !open {
			return
		}
	}
}

// handTo stops the room and offers it to a server. Unless that takes it, the room goes on here.
func (k *keeper) handTo(target mesh.Server, move *wire.Message) error {
	k.writing.Lock()
	defer k.writing.Unlock()
	r, s := k.room, k.room.server
	taken, open := r.checkpoint(true)
	if !open {
		return nil
	}
	defer r.post(r.core.Thaw)
	err := k.write(taken, s.mesh.ID)
	if err != nil {
		return err
	}
	r.moving.Store(true)
	defer r.moving.Store(false)
	ctx, cancel := context.WithTimeout(context.Background(), adoptPatience)
	defer cancel()
	_, err = adoptOp.Ask(ctx, s.mesh, target.ID, adoptRequest{r.code, k.claim.Revision})
	// Another write settles what a failure leaves open: either it is refused, or a late taker is.
	if taken.results = nil; err != nil && !errors.Is(k.write(taken, s.mesh.ID), mesh.ErrLost) {
		return err
	}
	r.leave(move)
	r.game.tally.movedOut.Add(1)
	s.log.Info("the room has moved", "game", r.game.Name, "room", r.code, "to", target.URL)
	return nil
}

func (s *Server) acceptMove(request adoptRequest) (none struct{}, err error) {
	record, err := s.mesh.Load(context.Background(), request.Code)
	if err != nil {
		return none, err
	} else if record.Revision != request.Revision || s.directory.get(request.Code) != nil { // a copy that it has yet to find it lost
		return none, mesh.ErrConflict
	}
	return none, s.adopt(request.Code, record)
}

// adopt goes on with a room from its record. It restores the room before it claims it, so that a
// build which cannot leaves it to others.
func (s *Server) adopt(code string, record mesh.Record) error {
	_, err, _ := s.adoptions.Do(code, func() (any, error) {
		if s.directory.get(code) != nil {
			return nil, nil
		} else if why := s.takesNewcomers(); why != nil {
			return nil, why
		}
		r, err := s.inherit(record.Handover)
		if err != nil {
			s.complaints.Do(func() { s.log.Error("a room cannot go on in this build", "room", code, "error", err) })
			return nil, wire.Fail(wire.Stale, err.Error())
		}
		if r.keeper.claim, err = s.mesh.Take(context.Background(), code, &record); err != nil {
			return nil, err
		}
		if s.recorder != nil && len(record.Results) > 0 {
			r.keeper.unstored, r.keeper.mark = record.Results, s.recorder.Record(record.Results...)
		}
		if err = s.resume(r); err != nil {
			record.Owner = ""
			err = errors.Join(err, r.keeper.claim.Write(context.Background(), record))
		}
		return nil, err
	})
	return err
}
