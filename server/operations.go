package server

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// This file carries out an operator's orders on the server that they are for.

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
