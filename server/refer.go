package server

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// seatPatience is how long a player waits for one server before the next is tried.
	seatPatience = time.Second
	mostAsked    = 3
)

// errElsewhere has the client look for its room again, through whichever server it knows.
var errElsewhere = wire.Fail(wire.Moved, "the room is not here just now")

// refer decides which server of the cluster a client is to play on. It returns no move for this one.
func (s *Server) refer(g *game, hello *wire.Message, who visitor) (*wire.Message, *wire.Error) {
	if hello.Mode == wire.ByCode {
		owner, why := s.locate(g, normalizeCode(hello.Room))
		if why != nil || owner.ID == s.mesh.ID && g.matches(hello) {
			return nil, why
		}
		return s.referTo(owner, g, hello, who, false)
	}
	if _, err := s.parseOptions(g, hello.Payload); err != nil && hello.Schema == g.Hash {
		return nil, wire.Fail(wire.BadOptions, err.Error())
	}
	if hello.Mode == wire.QuickPlay {
		for _, owner := range s.fullerElsewhere(g, hello) {
			if move, why := s.referTo(owner, g, hello, who, false); why == nil {
				return move, nil
			}
		}
		if s.hasLocalRoom(g, hello) && g.matches(hello) {
			return nil, nil
		}
	}
	servers := slices.DeleteFunc(s.mesh.Servers(), func(other mesh.Server) bool {
		return other.Draining || other.Full || other.Games[g.Name].Schema != hello.Schema
	})
	for _, other := range servers[:min(len(servers), mostAsked)] {
		if other.ID == s.mesh.ID && g.matches(hello) && s.takesNewcomers() == nil {
			break
		} else if move, why := s.referTo(other, g, hello, who, true); why == nil {
			return move, nil
		}
	}
	return nil, nil
}

func (s *Server) hasLocalRoom(g *game, hello *wire.Message) bool {
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	return !s.directory.draining && s.capacity.refusal() == nil && g.fullest(hello) != nil
}

// fullerElsewhere returns the servers whose rooms quick play should try before this one's, in order.
func (s *Server) fullerElsewhere(g *game, hello *wire.Message) []mesh.Server {
	least := -1
	if s.takesNewcomers() == nil {
		s.directory.mu.Lock()
		if r := g.fullest(hello); r != nil {
			least = int(r.taken.Load())
		}
		s.directory.mu.Unlock()
	}
	best := ranking[mesh.Server]{size: mostAsked}
	s.mesh.Public(g.Name, func(l *mesh.Listing, owner *mesh.Server) {
		if l.Players > least && (l.Open || hello.Spectate) && best.wants(l.Players) && !owner.Draining && !owner.Full &&
			g.suits(hello, l.NoBots, string(l.Options)) && owner.Games[g.Name].Schema == hello.Schema {
			best.add(*owner, l.Players)
		}
	})
	return slices.CompactFunc(best.values, func(a, b mesh.Server) bool { return a.ID == b.ID })
}

// locate returns the server that runs a room. If that is dead, this one takes the room over.
func (s *Server) locate(g *game, code string) (mesh.Server, *wire.Error) {
	if _, why := s.directory.find(g, code); why != errNoRoom {
		return mesh.Server{ID: s.mesh.ID, URL: s.url, Games: map[string]mesh.Build{g.Name: g.build()}}, why
	}
	listing, owner, listed := s.mesh.Find(code)
	switch {
	case listed && listing.Ended:
		return owner, errRoomClosed
	case listed && listing.Game != g.Name:
		return owner, otherGame(listing.Game)
	case listed:
		return owner, nil
	case len(code) != codeLength:
		return owner, errNoRoom
	}
	record, err := s.mesh.Load(context.Background(), code)
	switch {
	case err != nil:
		return owner, errElsewhere
	case record.Revision == 0:
		return owner, errNoRoom
	case record.Ended:
		return owner, errRoomClosed
	}
	if label, err := room.ReadLabel(record.Handover); err == nil && label.Game != g.Name {
		return owner, otherGame(label.Game)
	}
	if record.Owner != "" && record.Owner != s.mesh.ID {
		switch owner, health := s.mesh.Server(record.Owner); {
		case health == mesh.Alive:
			return owner, nil
		case health == mesh.Suspect || s.stillServes(record):
			return owner, errElsewhere
		}
	}
	if s.adopt(code, record) != nil {
		return owner, errElsewhere
	}
	return s.locate(g, code)
}

// referTo names a server to a client, with a ticket for the seat that the server then holds.
func (s *Server) referTo(owner mesh.Server, g *game, hello *wire.Message, who visitor, mayOpen bool) (*wire.Message, *wire.Error) {
	build, runs := owner.Games[g.Name]
	if !runs {
		return nil, errNoRoom
	}
	move := moveTo(owner.URL, build)
	if hello.Token != "" || build.Schema != hello.Schema {
		return move, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), seatPatience)
	defer cancel()
	wish := wire.Message{Version: wire.Version, Mode: hello.Mode, Room: hello.Room, Spectate: hello.Spectate, NoBots: hello.NoBots, Payload: hello.Payload}
	var err error
	if move.Ticket, err = seatOp.Ask(ctx, s.mesh, owner.ID, seatRequest{g.Name, wish.Encode(&bits.Writer{}), who, mayOpen}); err == nil {
		return move, nil
	} else if why, refused := errors.AsType[*wire.Error](err); refused {
		return nil, why
	}
	return nil, errElsewhere
}

func moveTo(url string, build mesh.Build) *wire.Message {
	return &wire.Message{Type: wire.Move, Server: url, Build: build.Name, Schema: build.Schema, On: true}
}
