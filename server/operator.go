package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/operator"
)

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

func (c console) Peers() []string {
	if c.server.mesh == nil {
		return nil
	}
	return c.server.mesh.KnownURLs()
}

func (c console) PeerWith(wanted string) string {
	s := c.server
	has := func(other mesh.Server) bool {
		for _, build := range other.Games {
			if strings.HasSuffix(build.Name, "#"+wanted) || strconv.FormatUint(build.Schema, 16) == wanted {
				return true
			}
		}
		return false
	}
	own := s.standing()
	if s.mesh == nil || has(own) {
		return ""
	}
	for _, other := range s.mesh.Servers() {
		if !maps.Equal(other.Games, own.Games) && (wanted == "" || has(other)) {
			return other.URL
		}
	}
	return ""
}
