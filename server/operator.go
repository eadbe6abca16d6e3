package server

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/operator"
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

// Operator is for packages admin and launch.
func (s *Server) Operator() operator.Operator { return console{s} }

type console struct{ server *Server }

func (c console) Ready() error {
	if _, draining := c.server.directory.count(); draining {
		return errors.New("draining")
	}
	return nil
}

func (c console) Counts() operator.Counts {
	counts := operator.Counts{Server: c.server.status(), Games: map[string]operator.GameCounts{}}
	for _, r := range c.server.directory.all() {
		n := counts.Games[r.game.Name]
		n.Rooms, n.Players, n.Spectators = n.Rooms+1, n.Players+int(r.taken.Load()), n.Spectators+int(r.spectators.Load())
		counts.Games[r.game.Name] = n
	}
	for name, g := range c.server.games {
		n, t := counts.Games[name], &g.tally
		n.Opened, n.MovedIn, n.MovedOut, n.Lost = t.opened.Load(), t.movedIn.Load(), t.movedOut.Load(), t.lost.Load()
		n.LateTicks, n.TickTime, n.BytesIn, n.BytesOut = t.late.Load(), time.Duration(t.busy.Load()), t.bytesUp.Load(), t.bytesDown.Load()
		n.TicksWithin = map[float64]uint64{}
		for i := range t.byDuration {
			if n.Ticks += t.byDuration[i].Load(); i < len(turnBounds) {
				n.TicksWithin[turnBounds[i].Seconds()] = uint64(n.Ticks)
			}
		}
		counts.Games[name] = n
	}
	return counts
}

func (c console) Servers(ctx context.Context, history time.Duration) []operator.Server {
	return statusOrder.giveAll(ctx, c.server, c.server.everyServer(), history, func(lease mesh.Server) operator.Server {
		return operator.Server{ID: lease.ID, URL: lease.URL, Silent: true, Rooms: lease.Rooms, Connections: lease.Connections, History: []operator.Sample{}}
	})
}

func (c console) Rooms(ctx context.Context, query operator.RoomQuery) operator.Rooms {
	servers := slices.DeleteFunc(c.server.everyServer(), func(other mesh.Server) bool { return query.Server != "" && other.ID != query.Server })
	all := operator.Rooms{Rooms: []operator.Room{}}
	for _, some := range roomsOrder.giveAll(ctx, c.server, servers, query, func(mesh.Server) (none operator.Rooms) { return none }) {
		all.Total, all.Rooms = all.Total+some.Total, append(all.Rooms, some.Rooms...)
	}
	all.Rooms = query.First(all.Rooms)
	return all
}

func (c console) Players(ctx context.Context, room, search string) (operator.Players, error) {
	return playersOrder.give(ctx, c.server, c.server.ownerOf(room), roomRequest{Code: room, Search: search})
}

func (c console) Kick(ctx context.Context, room string, player int64) error {
	_, err := kickOrder.give(ctx, c.server, c.server.ownerOf(room), roomRequest{Code: room, Player: player})
	return err
}

func (c console) Close(ctx context.Context, room string) error {
	_, err := closeOrder.give(ctx, c.server, c.server.ownerOf(room), roomRequest{Code: room})
	return err
}

func (c console) Drain(ctx context.Context, server string) error {
	_, err := drainOrder.give(ctx, c.server, server, struct{}{})
	return err
}
