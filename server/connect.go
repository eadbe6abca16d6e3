package server

import (
	"bytes"
	"net/http"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
)

// helloPatience is how long a new socket may take to say what it wants.
const helloPatience = 10 * time.Second

// connect upgrades a request, finds the room that its first message asks for, and hands it over.
func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	if !s.enter() {
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	defer s.running.Done()
	leave := s.addresses.enter(r.RemoteAddr)
	if leave == nil {
		http.Error(w, "too many connections from this address", http.StatusTooManyRequests)
		return
	}
	raw, buffers, _, err := ws.HTTPUpgrader{Timeout: helloPatience}.Upgrade(r, w)
	if err != nil {
		if leave(); raw != nil {
			_ = raw.Close()
		}
		return
	}
	_ = raw.SetDeadline(time.Now().Add(helloPatience)) // on a closed connection, the read fails instead
	greeted := make(chan struct{})
	s.running.Go(func() {
		select {
		case <-s.closing:
			_ = raw.SetDeadline(time.Now())
		case <-greeted:
		}
	})
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	conn, first, why := socket.Accept(raw, bytes.Clone(early))
	close(greeted)

	l := &link{server: s, conn: conn, leave: leave, address: r.RemoteAddr, game: r.PathValue("game"), since: socket.Now()}
	l.stranger = r.Context().Value(strangerKey{}) != nil
	var move *wire.Message
	if why == nil {
		move, why = s.place(l, first)
	}
	if move != nil {
		conn.Send(move.Encode(&bits.Writer{}))
		l.finish("referred", wire.Fail(wire.Moved, move.Server))
	} else if why != nil {
		conn.Send((&wire.Message{Type: wire.Bye, Error: *why}).Encode(&bits.Writer{}))
		l.finish("connection refused", why)
	}
}

// enter counts a handshake as running, unless the server is closing.
func (s *Server) enter() bool {
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	if !s.directory.closed {
		s.running.Add(1)
	}
	return !s.directory.closed
}

var errStale = wire.Fail(wire.Stale, "the server runs another version of the game")

func (g *game) matches(hello *wire.Message) bool {
	return hello.Schema == g.Hash && (hello.Build == "" || hello.Build == g.wasm)
}

// place gives the link to a room, or says where else the client is to go, or why it cannot play.
func (s *Server) place(l *link, first []byte) (move *wire.Message, why *wire.Error) {
	g := s.games[l.game]
	hello, ok := wire.Decode(first)
	switch {
	case !ok || hello.Type != wire.Hello:
		return nil, wire.Fail(wire.Malformed, "the first message is not a hello")
	case g == nil:
		return nil, wire.Fail(wire.UnknownGame, "this server does not run that game")
	case hello.Version != wire.Version:
		return nil, errStale
	case hello.Token != "" && hello.Mode != wire.ByCode:
		return nil, wire.Fail(wire.Malformed, "a token needs the code of its room")
	case l.stranger && hello.Token == "" && !isSeatTicket(hello.Ticket):
		return nil, wire.Fail(wire.Malformed, "a page from another origin needs a ticket")
	}
	move, why = s.route(l, g, &hello)
	stopping := why == errStopping && (hello.Token != "" || isSeatTicket(hello.Ticket))
	if why != nil && (why.Reason == wire.Moved || stopping) {
		return moveTo("", mesh.Build{Schema: hello.Schema, Name: hello.Build}), nil
	}
	return move, why
}

func (s *Server) route(l *link, g *game, hello *wire.Message) (*wire.Message, *wire.Error) {
	held := &heldSeat{}
	if isSeatTicket(hello.Ticket) {
		if held = s.held.take(hello.Ticket); held == nil {
			return nil, errElsewhere // it has lapsed or been used, and the client must ask for another
		}
		defer held.release()
		if held.game != g {
			return nil, errElsewhere
		}
	} else if held.visitor = s.readTicket(g, hello, l.address); s.mesh != nil {
		if move, why := s.refer(g, hello, held.visitor); move != nil || why != nil {
			return move, why
		}
	}
	switch {
	case g.matches(hello):
		return nil, s.seat(l, g, hello, held)
	case hello.Token != "" && hello.Build != "":
		return moveTo(s.url, g.build()), nil
	default:
		return nil, errStale
	}
}

func (s *Server) seat(l *link, g *game, hello *wire.Message, held *heldSeat) (why *wire.Error) {
	identity := s.identity(g, hello, held.visitor)
	// A room has the last word on who comes in, so quick play may need another try.
	const tries = 8
	for try := 1; ; try++ {
		r := held.room
		if r != nil {
			r.taken.Add(seats(hello) - held.count)
			held.room = nil
		} else if r, why = s.choose(g, hello, try == tries); why != nil {
			return why
		}
		log := s.log.With("game", g.Name, "room", r.code, "address", l.address)
		if why = r.attach(l, *hello, identity); why == nil {
			log.Info("connected", "resumed", hello.Token != "")
			return nil
		}
		if hello.Mode != wire.QuickPlay || try == tries {
			return why
		}
	}
}

// takesNewcomers returns why the server wants no more rooms or quick play, or nil.
func (s *Server) takesNewcomers() *wire.Error {
	if _, stopping := s.directory.count(); stopping {
		return errStopping
	}
	return s.capacity.refusal()
}

// choose finds or opens a room, and counts the client as one of its players until the room decides.
func (s *Server) choose(g *game, hello *wire.Message, fresh bool) (r *Room, why *wire.Error) {
	if hello.Mode == wire.ByCode {
		if why = s.capacity.refusal(); why != nil && hello.Token == "" {
			return nil, why
		}
		if r, why = s.directory.find(g, hello.Room); why == nil {
			r.taken.Add(seats(hello))
		}
		return r, why
	}
	if why = s.takesNewcomers(); why != nil {
		return nil, why
	}
	options, err := s.parseOptions(g, hello.Payload)
	if err != nil {
		return nil, wire.Fail(wire.BadOptions, err.Error())
	}
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	if hello.Mode == wire.QuickPlay && !fresh {
		r = g.fullest(hello)
	}
	if r == nil {
		if r, why = s.open(g, opening{private: hello.Mode == wire.CreatePrivate, noBots: hello.NoBots, options: options}); why != nil {
			return nil, why
		}
	}
	r.taken.Add(seats(hello))
	return r, nil
}

func seats(hello *wire.Message) int32 {
	if hello.Spectate || hello.Token != "" {
		return 0
	}
	return 1
}
