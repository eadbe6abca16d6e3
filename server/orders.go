package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// glancePatience keeps a dashboard live while a server hangs.
const glancePatience = time.Second

// An order is something that an operator can ask of any server.
type order[Request, Reply any] struct {
	op    mesh.Op[Request, Reply]
	serve func(*Server, Request) (Reply, error)
}

var (
	statusOrder  = order[time.Duration, operator.Server]{"status", (*Server).serveStatus}
	roomsOrder   = order[operator.RoomQuery, operator.Rooms]{"rooms", (*Server).serveRooms}
	playersOrder = order[roomRequest, operator.Players]{"players", (*Server).servePlayers}
	kickOrder    = order[roomRequest, struct{}]{"kick", (*Server).serveKick}
	closeOrder   = order[roomRequest, struct{}]{"close", (*Server).serveClose}
	drainOrder   = order[struct{}, struct{}]{"drain", (*Server).serveDrain}
)

func (s *Server) takeOrders() {
	statusOrder.handle(s)
	roomsOrder.handle(s)
	playersOrder.handle(s)
	kickOrder.handle(s)
	closeOrder.handle(s)
	drainOrder.handle(s)
}

func (o order[Request, Reply]) handle(s *Server) {
	o.op.Handle(s.mesh, func(request Request) (Reply, error) { return o.serve(s, request) })
}

func (o order[Request, Reply]) give(ctx context.Context, s *Server, to string, request Request) (reply Reply, err error) {
	if to == s.id() {
		return o.serve(s, request)
	} else if !slices.ContainsFunc(s.everyServer(), func(other mesh.Server) bool { return other.ID == to }) {
		return reply, errors.New("there is no such server")
	}
	return o.op.Ask(ctx, s.mesh, to, request)
}

// giveAll asks servers at once, and uses fallback for those that do not answer.
func (o order[Request, Reply]) giveAll(ctx context.Context, s *Server, servers []mesh.Server, request Request, fallback func(mesh.Server) Reply) []Reply {
	ctx, cancel := context.WithTimeout(ctx, glancePatience)
	defer cancel()
	replies := make([]Reply, len(servers))
	var asking sync.WaitGroup
	for i, other := range servers {
		asking.Go(func() {
			var err error
			if replies[i], err = o.give(ctx, s, other.ID, request); err != nil {
				replies[i] = fallback(other)
			}
		})
	}
	asking.Wait()
	return replies
}

func (s *Server) id() string {
	if s.mesh == nil {
		return "local"
	}
	return s.mesh.ID
}

func (s *Server) everyServer() []mesh.Server {
	servers := []mesh.Server{{ID: s.id()}}
	if s.mesh != nil {
		servers = append(servers, slices.DeleteFunc(s.mesh.Servers(), func(other mesh.Server) bool { return other.ID == s.mesh.ID })...)
	}
	return servers
}

// ownerOf never takes a room over, as locate may.
func (s *Server) ownerOf(code string) string {
	if s.mesh != nil && s.directory.get(normalizeCode(code)) == nil {
		if _, owner, listed := s.mesh.Find(normalizeCode(code)); listed {
			return owner.ID
		}
	}
	return s.id()
}

var (
	errRoomMoving = errors.New("the room is moving to another server; try again")
	errNoPlayer   = errors.New("that player is no longer in the room")
)

type roomRequest struct {
	Code, Search string
	Player       int64
}

func (s *Server) status() operator.Server {
	self := s.standing()
	status := operator.Server{
		ID: s.id(), URL: s.url, Draining: self.Draining, Full: self.Full, InTouch: s.mesh == nil || s.mesh.InTouch(),
		Servers: len(s.everyServer()), Rooms: self.Rooms, Connections: self.Connections,
	}
	if s.recorder != nil {
		status.ResultsWaiting, status.ProgressWaiting = s.recorder.Waiting()
	}
	return status
}

func (s *Server) serveStatus(history time.Duration) (operator.Server, error) {
	status := s.status()
	status.History = s.graphs.since(history)
	return status, nil
}

func (s *Server) serveRooms(query operator.RoomQuery) (operator.Rooms, error) {
	code, name := normalizeCode(query.Search), strings.ToLower(strings.TrimSpace(query.Search))
	all, readings := s.directory.all(), s.graphs.ofRooms()
	rooms := make([]operator.Room, 0, len(all))
	for _, r := range all {
		if strings.Contains(r.code, code) || strings.Contains(strings.ToLower(r.game.Name), name) {
			rooms = append(rooms, operator.Room{
				Code: r.code, Game: r.game.Name, Server: s.id(), Phase: world.Phase(r.phase.Load()).String(), Private: r.private,
				Players: int(r.taken.Load()), Spectators: int(r.spectators.Load()), Rates: readings[r].rates,
			})
		}
	}
	return operator.Rooms{Total: len(rooms), Rooms: query.First(rooms)}, nil
}

// inRoom runs a task on the goroutine of a room of this server.
func (s *Server) inRoom(code string, task func(*Room) error) error {
	r, why := s.directory.find(nil, code)
	if why != nil {
		return why
	}
	err, open := ask(r, func() error {
		if r.core.Frozen() {
			return errRoomMoving
		}
		return task(r)
	})
	switch {
	case open:
		return err
	case r.left.Load():
		return errRoomMoving
	}
	return errRoomClosed
}

func (s *Server) servePlayers(request roomRequest) (operator.Players, error) {
	found, search := operator.Players{Players: []operator.Player{}}, strings.ToLower(strings.TrimSpace(request.Search))
	err := s.inRoom(request.Code, func(r *Room) error {
		for entity := range r.core.World().Players().All {
			if p := entity.Player(); strings.Contains(strings.ToLower(p.Name), search) {
				if found.Total++; found.Total <= operator.MostPlayers {
					found.Players = append(found.Players, operator.Player{
						ID: int64(entity.ID), Seat: p.Seat, Name: p.Name, Score: p.Score, Bot: p.Bot != 0, Dropped: p.Dropped,
					})
				}
			}
		}
		return nil
	})
	return found, err
}

func (s *Server) serveKick(request roomRequest) (none struct{}, err error) {
	err = s.inRoom(request.Code, func(r *Room) error {
		w, id := r.core.World(), world.ID(request.Player)
		if int64(id) != request.Player || w.Players().Find(id) == nil {
			return errNoPlayer
		}
		r.core.Do(func() {
			w.Kicks = append(w.Kicks, world.Kick{Player: id, Reason: "an operator removed you from the room"})
		})
		return nil
	})
	if err == nil {
		s.log.Info("an operator kicked a player", "room", normalizeCode(request.Code), "player", request.Player)
	}
	return none, err
}

func (s *Server) serveClose(request roomRequest) (none struct{}, err error) {
	err = s.inRoom(request.Code, func(r *Room) error {
		r.end(wire.Fail(wire.Closed, "an operator closed the room"))
		return nil
	})
	if err == nil {
		s.log.Info("an operator closed a room", "room", normalizeCode(request.Code))
	}
	return none, err
}

func (s *Server) serveDrain(struct{}) (none struct{}, err error) {
	if _, draining := s.directory.count(); draining || !s.enter() {
		return none, nil
	}
	s.directory.drain()
	s.log.Info("an operator is draining the server")
	go func() {
		defer s.running.Done()
		if s.Drain(context.Background()) == nil { // closing ends it too, by ending the rooms
			s.log.Info("the server has no rooms left")
		}
	}()
	return none, nil
}
