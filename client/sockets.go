package client

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/datagram"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
)

// sockets is a session's way to a real server.
type sockets struct {
	game      string
	home, url *url.URL // the server first asked, and the one last dialed
	session   *replica.Session
	running   sync.WaitGroup
	buf       []byte

	dialing chan dialed // nil unless a dial is under way
	cancel  context.CancelFunc
	dialErr error
	waiting [][]byte
	conn    *socket.Conn
	polling bool
	peer    *datagram.Peer
}

type dialed struct {
	conn *socket.Conn
	err  error
}

func newSockets(server, game string) (*sockets, error) {
	home, err := socketURL(server, game)
	return &sockets{game: game, home: home, buf: make([]byte, 8<<10)}, err
}

func socketURL(server, game string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(server))
	if err == nil {
		u.Scheme = map[string]string{"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}[u.Scheme]
	}
	if err != nil || u.Scheme == "" || u.Host == "" {
		return nil, fmt.Errorf("client: %q is not a server's URL; write it like http://localhost:8080", server)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/tickwire/games/" + game + "/socket"}, nil
}

// explain adds the cause to the error of a dial that failed.
func (s *sockets) explain(err error) error {
	if err != nil && s.dialErr != nil {
		return fmt.Errorf("%w: %w", err, s.dialErr)
	}
	return err
}

func (s *sockets) Now() time.Duration { return socket.Now() }

func (s *sockets) Dial(server string) {
	s.url = s.home
	if named, err := socketURL(server, s.game); err == nil {
		s.url = named
	}
	address := s.url.String()
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan dialed, 1)
	s.dialing, s.cancel = result, cancel
	s.running.Go(func() {
		raw, buffered, _, err := ws.Dial(ctx, address)
		if err != nil {
			result <- dialed{err: err}
			return
		}
		var from io.Reader = raw
		if buffered != nil {
			from = buffered
		}
		result <- dialed{conn: socket.Client(raw, from)}
	})
}

func (s *sockets) Send(channel wire.Channel, message []byte) {
	switch {
	case channel == wire.Datagram:
		if s.peer != nil {
			s.peer.Send(message)
		}
	case s.conn != nil:
		s.conn.Send(message)
	default:
		s.waiting = append(s.waiting, append([]byte{}, message...))
	}
}

func (s *sockets) Poll(session *replica.Session) {
	s.session = session
	select {
	case result := <-s.dialing:
		if s.dialing, s.conn, s.dialErr = nil, result.conn, result.err; result.err != nil {
			session.Lose()
			return
		}
		for _, message := range s.waiting {
			s.conn.Send(message)
		}
		s.waiting = nil
	default:
	}
	if peer := s.peer; peer != nil {
		peer.Poll(func(data []byte, at time.Duration) { session.Receive(wire.Datagram, data, at) })
		if err := peer.Err(); err != nil && peer == s.peer {
			session.LoseDatagrams(err.Error())
		}
	}
	if conn := s.conn; conn != nil {
		lost := conn.Poll(socket.ReadClocks(), s.buf, s) != nil
		if s.conn == nil { // the session hung up in mid-poll
			s.closeLater(conn)
		} else if lost {
			session.Lose()
		}
	}
}

// Message implements socket.Handler.
func (s *sockets) Message(data []byte, at time.Duration, _ bool) {
	s.polling = true
	s.session.Receive(wire.Ordered, data, at)
	s.polling = false
}

func (s *sockets) Push() {
	if s.conn != nil {
		_ = s.conn.Flush() // the next poll reports the failure
	}
}

func (s *sockets) Hangup() {
	s.CloseDatagrams()
	s.cancel()
	if dialing := s.dialing; dialing != nil {
		s.running.Go(func() {
			if result := <-dialing; result.conn != nil {
				result.conn.Close(wire.Left)
			}
		})
	}
	if s.conn != nil && !s.polling {
		s.closeLater(s.conn)
	}
	s.dialing, s.conn, s.waiting = nil, nil, nil
}

func (s *sockets) closeLater(conn *socket.Conn) { s.running.Go(func() { conn.Close(wire.Left) }) }

func (s *sockets) OpenDatagrams(offer *wire.Message) {
	s.peer = datagram.Dial(s.url.Hostname(), offer, &s.running)
}

func (s *sockets) CloseDatagrams() {
	if s.peer != nil {
		s.peer.Close()
		s.peer = nil
	}
}

func (s *sockets) Wait() { s.running.Wait() }
