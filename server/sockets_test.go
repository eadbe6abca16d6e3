package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/server"
)

// read returns the next frame's control message, or else its close reason.
func read(t *testing.T, conn net.Conn) (m wire.Message, closed string) {
	t.Helper()
	header, err := ws.ReadHeader(conn)
	payload := make([]byte, header.Length)
	if err == nil {
		_, err = io.ReadFull(conn, payload)
	}
	if err != nil {
		t.Fatal(err)
	}
	if header.OpCode == ws.OpClose {
		_, closed = ws.ParseCloseFrameData(payload)
		return m, closed
	}
	if m, ok := wire.Decode(payload); ok {
		return m, ""
	}
	return wire.Message{Type: wire.Ping}, ""
}

func closeReason(t *testing.T, conn net.Conn) (reason string) {
	t.Helper()
	defer conn.Close()
	for reason == "" {
		_, reason = read(t, conn)
	}
	return reason
}

// enter joins over a bare socket, with the hello in two fragments.
func (s *site) enter() net.Conn {
	conn, _ := s.dial(nil)
	hello, _ := ws.ReadFrame(bytes.NewReader(encode(s.hello()))) //nolint:staticcheck // its length is known
	payload := ws.UnmaskFrame(hello).Payload
	_ = ws.WriteFrame(conn, ws.MaskFrame(ws.NewFrame(ws.OpBinary, false, payload[:3])))
	_ = ws.WriteFrame(conn, ws.MaskFrame(ws.NewFrame(ws.OpContinuation, true, payload[3:])))
	if m, closed := read(s.t, conn); m.Type != wire.Welcome {
		s.t.Fatalf("the answer is %+v, %s", m, closed)
	}
	return conn
}

func TestABadMessageClosesOnlyItsConnectionWithANamedReason(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{WebAssembly: map[string]string{"walk": "/walk-2.wasm"}})
	player := s.join(client.Options{})
	old, otherSchema, otherBuild := s.hello(), s.hello(), s.hello()
	old.Version, otherSchema.Schema, otherBuild.Build = 0, 1, "/walk-1.wasm"
	for _, first := range []struct {
		bytes []byte
		want  string
	}{
		{frame([]byte("hello")), "malformed-message"},
		{[]byte("GET / HTTP/1.1\r\n\r\n"), "malformed-message"},
		{frame(make([]byte, 70_000)), "message-too-large"},
		{encode(old), "stale-build"}, {encode(otherSchema), "stale-build"}, {encode(otherBuild), "stale-build"},
	} {
		conn, _ := s.dial(nil)
		_, _ = conn.Write(first.bytes)
		equal(t, "the reason for a bad first message", closeReason(t, conn), first.want)
	}
	for want, later := range map[string][]byte{
		"malformed-message": frame([]byte{0xfe}),
		"message-too-large": frame(make([]byte, 70_000)),
		"too-many-messages": slices.Repeat(encode(wire.Message{Type: wire.Route}), 3000),
	} {
		conn := s.enter()
		_, _ = conn.Write(later)
		equal(t, "the reason", closeReason(t, conn), want)
		s.waitForLog("reason=" + want)
	}
	cutOff := s.enter()
	_, _ = cutOff.Write(frame(make([]byte, 100))[:50])
	cutOff.Close()
	s.waitForLog("reason=connection-lost")
	s.walks(player, player)
}

func TestAClientThatNeverReadsIsCutOffAndTheOthersPlayOn(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("x", 1000)
	s := serve(t, walk(news.FromHost(func(w *World, _ string) {
		for range 500 {
			news.Send(w, text)
		}
	})), server.Config{})
	healthy, heard := s.join(client.Options{}), 0
	client.On(healthy, news, func(string) { heard++ })
	deaf := s.enter()
	for round := 1; round <= 10; round++ {
		_, _ = deaf.Write(encode(wire.Message{Type: wire.Route}))
		_ = server.Send(s.Room(healthy.Code()), news, "")
		s.until("500 more events", func() bool { return heard == 500*round }, healthy)
		s.walks(healthy, healthy)
	}
	s.waitForLog("reason=client-too-slow")
}

func TestOnlyAllowedOriginsMayPlay(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{AllowedOrigins: []string{" HTTPS://Friend.example:443/ "}})
	for origin, allowed := range map[string]bool{
		s.url: true, "https://friend.example": true,
		"https://stranger.example": false, "http://friend.example": false, "https://friend.example.stranger.example": false, "null": false,
	} {
		_, err := s.dial(http.Header{"Origin": {origin}})
		equal(t, "refusing "+origin, errors.Is(err, ws.StatusError(http.StatusForbidden)), !allowed)
		equal(t, "allowing "+origin, err == nil, allowed)
	}
	_, err := server.New(server.Config{AllowedOrigins: []string{"friend.example"}})
	equal(t, "the error", fmt.Sprint(err), `server: "friend.example" is not an origin; write it like https://example.com`)
}

func TestOneAddressCannotTakeEveryConnection(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{MaxPerAddress: 2})
	first, _ := s.join(client.Options{}), s.join(client.Options{})
	_, err := s.dial(nil)
	equal(t, "whether a third is refused", errors.Is(err, ws.StatusError(http.StatusTooManyRequests)), true)
	first.Leave()
	s.until("a place", func() bool {
		_, err := s.dial(nil)
		return err == nil
	})
}

// A faultyUDP can be made to lose everything.
type faultyUDP struct {
	net.PacketConn
	cut atomic.Bool
}

func (c *faultyUDP) WriteTo(data []byte, to net.Addr) (int, error) {
	if c.cut.Load() {
		return len(data), nil
	}
	return c.PacketConn.WriteTo(data, to)
}

func (s *site) serveUDP() *faultyUDP {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	udp, done := &faultyUDP{PacketConn: conn}, make(chan error)
	go func() { done <- s.ServeWebTransport(udp) }()
	s.t.Cleanup(func() {
		equal(s.t, "the error of closing", errors.Join(s.Close(), <-done, conn.Close()), nil)
	})
	return udp
}

func TestPlayMovesToWebTransportAndBack(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{WebTransport: server.WebTransportOn})
	udp := s.serveUDP()
	a, b := s.join(client.Options{Transport: client.WebSocket}), s.join(client.Options{})
	s.until("datagrams", func() bool { return b.Stats().Datagrams }, a, b)
	s.walks(a, b)
	s.walks(b, a)
	equal(t, "datagrams for the player who declined", a.Stats().Datagrams, false)
	udp.cut.Store(true)
	s.walks(a, b)
	s.walks(b, a)
	equal(t, "the fallback", b.Stats().Fallback, "datagrams stopped arriving")
}

func TestAnOperatorCanTurnWebTransportOff(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{WebTransport: server.WebTransportOff})
	s.serveUDP()
	player := s.join(client.Options{Transport: client.WebTransport})
	s.until("the answer", func() bool { return player.Stats().Fallback == "the server does not offer WebTransport" }, player)
}

func TestTheGoClientSaysWhyItCannotConnect(t *testing.T) {
	t.Parallel()
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	listener.Close()
	for url, want := range map[string]string{"http://" + listener.Addr().String(): "refused", "localhost:8080": "is not a server's URL"} {
		if _, err := client.Join(t.Context(), url, walk(), client.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}
