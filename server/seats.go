package server

import (
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	seatTicketPrefix = "seat:"
	seatTicketLife   = 10 * time.Second
)

// seatOp has a server hold a seat for a client that another is sending to it. No room opens until
// the client comes, so a request that is answered too late leaves nothing behind.
const seatOp = mesh.Op[seatRequest, string]("seat")

type seatRequest struct {
	Game    string
	Hello   []byte
	Visitor visitor
	MayOpen bool
}

// A heldSeat is what a seat ticket is good for, once.
type heldSeat struct {
	game    *game
	room    *Room // nil for a seat in a room that is yet to be chosen or opened
	count   int32
	visitor visitor
	expires time.Time
}

func (h *heldSeat) release() {
	if h.room != nil {
		h.room.taken.Add(-h.count)
		h.room.keeper.touch()
	}
}

type heldSeats struct{ byTicket sync.Map }

func isSeatTicket(ticket string) bool { return strings.HasPrefix(ticket, seatTicketPrefix) }

func (s *Server) holdSeat(request seatRequest) (ticket string, err error) {
	hello, ok := wire.Decode(request.Hello)
	held := &heldSeat{game: s.games[request.Game], count: seats(&hello), visitor: request.Visitor, expires: time.Now().Add(seatTicketLife)}
	if !ok || held.game == nil || hello.Version != wire.Version {
		return "", wire.Fail(wire.Stale, "the server runs another version of the game")
	}
	var why *wire.Error
	if held.room, why = s.roomToHold(held.game, &hello, request.MayOpen); why != nil {
		return "", why
	}
	ticket = seatTicketPrefix + rand.Text()
	s.held.byTicket.Store(ticket, held)
	return ticket, nil
}

func (s *Server) roomToHold(g *game, hello *wire.Message, mayOpen bool) (*Room, *wire.Error) {
	if hello.Mode == wire.ByCode {
		r, why := s.choose(g, hello, false)
		if why == errNoRoom {
			why = errElsewhere
		}
		return r, why
	}
	if why := s.takesNewcomers(); why != nil || mayOpen {
		return nil, why
	}
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	r := g.fullest(hello)
	if r == nil {
		return nil, wire.Fail(wire.Full, "the room is full")
	}
	r.taken.Add(seats(hello))
	return r, nil
}

// take spends a ticket. The caller must release the seat.
func (h *heldSeats) take(ticket string) *heldSeat {
	held, _ := h.byTicket.LoadAndDelete(ticket)
	seat, _ := held.(*heldSeat)
	return seat
}

func (h *heldSeats) expire(now time.Time) {
	h.byTicket.Range(func(ticket, held any) bool {
		if now.After(held.(*heldSeat).expires) && h.byTicket.CompareAndDelete(ticket, held) {
			held.(*heldSeat).release()
		}
		return true
	})
}
