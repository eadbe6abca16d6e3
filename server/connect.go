package server

import (
	"bytes"
	"net/http"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/bits"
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
	if why == nil {
		why = s.place(l, first)
	}
	if why != nil {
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

// place gives the link to a room, or says why not.
func (s *Server) place(l *link, first []byte) *wire.Error {
	g := s.games[l.game]
	hello, ok := wire.Decode(first)
	switch {
	case !ok || hello.Type != wire.Hello:
		return wire.Fail(wire.Malformed, "the first message is not a hello")
	case g == nil:
		return wire.Fail(wire.UnknownGame, "this server does not run that game")
	case hello.Version != wire.Version || hello.Schema != g.Hash || hello.Build != "" && hello.Build != g.wasm:
		return wire.Fail(wire.Stale, "the server runs another version of the game")
	}
	identity := s.redeem(g, &hello, l.address)
	// A room has the last word on who comes in, so quick play may need another try.
	const tries = 8
	for try := 1; ; try++ {
		r, why := s.choose(g, &hello, try == tries)
		if why != nil {
			return why
		}
		log := s.log.With("game", g.Name, "room", r.code, "address", l.address)
		if why = r.attach(l, hello, identity); why == nil {
			log.Info("connected", "resumed", hello.Token != "")
			return nil
		}
		if hello.Mode != wire.QuickPlay || hello.Token != "" || try == tries {
			return why
		}
	}
}

// choose finds or opens a room, and counts the client as one of its players until the room decides.
func (s *Server) choose(g *game, hello *wire.Message, fresh bool) (r *Room, why *wire.Error) {
	if hello.Mode == wire.ByCode {
		if r, why = s.directory.find(g, hello.Room); why == nil {
			r.taken.Add(seats(hello))
		}
		return r, why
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
