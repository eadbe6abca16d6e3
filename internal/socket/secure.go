package socket

import (
	"crypto/tls"
	"net"
	"os"
	"time"

	"github.com/tickwire/tickwire/internal/warm"
)

// Listener returns a listener whose connections can be polled even after TLS has been put on top.
func Listener(inner net.Listener) net.Listener { return listener{inner} }

type listener struct{ net.Listener }

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return &carrier{TCPConn: tcp}, err
	}
	return conn, err
}

// A carrier is a TCP connection until it is taken over. From then on, it never blocks: crypto/tls
// goes on after a read that timed out, and what a write cannot send is kept.
type carrier struct {
	*net.TCPConn
	polled  stream
	now     Moment
	at      time.Duration
	drained bool // this poll has read all that there was
	unsent  []byte
}

func (c *carrier) Read(buf []byte) (int, error) {
	if c.polled == nil {
		return c.TCPConn.Read(buf)
	} else if c.drained {
		return 0, os.ErrDeadlineExceeded
	}
	n, at, err := c.polled.read(buf, c.now)
	if c.drained = n < len(buf); n > 0 {
		c.at = at
	} else if err == nil {
		err = os.ErrDeadlineExceeded
	}
	return n, err
}

func (c *carrier) Write(data []byte) (int, error) {
	if c.polled == nil {
		return c.TCPConn.Write(data)
	}
	var sent int
	var err error
	if len(c.unsent) == 0 {
		sent, err = c.polled.write(data)
	} else if len(c.unsent) > maxUnsent { // answers to a peer that asks for new keys and never reads
		return 0, os.ErrClosed
	}
	c.unsent = append(c.unsent, data[sent:]...)
	return len(data), err
}

func (c *carrier) catchUp() error {
	if len(c.unsent) == 0 {
		return nil
	}
	sent, err := c.polled.write(c.unsent)
	if c.unsent = c.unsent[sent:]; len(c.unsent) == 0 {
		c.unsent = nil
	}
	return err
}

func (c *carrier) Close() error {
	if polled := c.polled; polled != nil {
		polled.close()
		return nil
	}
	return c.TCPConn.Close()
}

// takeOver returns the polled stream for a connection, or nil if that has layers that it cannot see
// through. A layer that only counts connections can name what it wraps with a NetConn method.
func takeOver(conn net.Conn) stream {
	var secured *tls.Conn
	for layer := conn; ; {
		switch inner := layer.(type) {
		case *net.TCPConn:
			if layer == conn {
				return polled(inner)
			}
			return nil
		case *carrier:
			if inner.polled = polled(inner.TCPConn); inner.polled == nil {
				return nil
			} else if secured == nil {
				return &layered{inner.polled, conn}
			}
			return &secure{carrier: inner, tls: secured, outer: conn}
		case interface{ NetConn() net.Conn }:
			if over, ok := inner.(*tls.Conn); ok {
				secured = over
			}
			layer = inner.NetConn()
		default:
			return nil
		}
	}
}

// A layered stream is closed from the top, so that each layer hears of it.
type layered struct {
	stream
	outer net.Conn
}

func (l *layered) close() { _ = l.outer.Close() }

func (l *layered) footprint(set *warm.Set) {
	warm.Add(set, l)
	l.stream.footprint(set)
}

// A secure stream is crypto/tls over a carrier.
type secure struct {
	carrier *carrier
	tls     *tls.Conn
	outer   net.Conn
}

func (s *secure) read(buf []byte, now Moment) (n int, at time.Duration, err error) {
	c := s.carrier
	c.now, c.at, c.drained = now, now.Now, false
	for err = c.catchUp(); err == nil && n < len(buf); {
		var more int
		more, err = s.tls.Read(buf[n:])
		n += more
	}
	if n > 0 || err == os.ErrDeadlineExceeded { //nolint:errorlint // it is the carrier's own, and any other error lasts
		err = nil
	}
	return n, c.at, err
}

func (s *secure) write(data []byte) (int, error) {
	if err := s.carrier.catchUp(); err != nil || len(s.carrier.unsent) > 0 {
		return 0, err
	}
	return s.tls.Write(data[:min(len(data), maxPoll)])
}

func (s *secure) idle() bool { return len(s.carrier.unsent) == 0 }

func (s *secure) close() { _ = s.outer.Close() }

func (s *secure) footprint(set *warm.Set) {
	warm.Add(set, s)
	warm.Add(set, s.carrier)
	warm.Add(set, s.tls)
	s.carrier.polled.footprint(set)
}
