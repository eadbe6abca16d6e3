package datagram

import (
	"errors"
	"net"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestAListenerMayCloseAtAnyMomentOfItsStart(t *testing.T) {
	defer goleak.VerifyNone(t)
	for i := range 200 {
		conn, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		l, served := NewListener(), make(chan error)
		go func() { served <- l.Serve(conn) }()
		for began := time.Now(); time.Since(began) < time.Duration(i)*time.Microsecond; {
		}
		if err := l.Close(); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(conn.Close(), <-served); err != nil {
			t.Fatal(err)
		}
	}
}
