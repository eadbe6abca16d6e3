package server_test

import (
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/server"
)

func TestAServerWhoseTicksRunLateRefusesNewcomersUntilItRecovers(t *testing.T) {
	t.Parallel()
	var slow atomic.Bool
	game := walk()
	game.Tick = func(*World) {
		if slow.Load() {
			time.Sleep(70 * time.Millisecond)
		}
	}
	s := serve(t, game, server.Config{})
	player := s.join(client.Options{})
	var crowd []net.Conn
	for range 100 {
		crowd = append(crowd, s.enter())
	}
	full := func() bool {
		for _, conn := range crowd { // or it would time out
			_, _ = conn.Write(encode(wire.Message{Type: wire.Route}))
		}
		time.Sleep(50 * time.Millisecond)
		return s.Operator().Counts().Full
	}
	s.until("a server with places", func() bool { return !full() }, player)

	slow.Store(true)
	s.until("the overload", full, player)
	s.waitForLog("rooms are running late, so new players are refused")
	for _, options := range []client.Options{{}, {Create: true}, {Room: player.Code(), Spectate: true}} {
		_, err := s.tryJoin(options)
		equal(t, "the refusal", reasonOf(err), "server-full")
	}
	equal(t, "why it is not ready", s.Operator().Ready(), nil)

	slow.Store(false)
	s.until("the recovery", func() bool { return !full() }, player)
	s.walks(player, player)
	s.join(client.Options{})
}

func TestAFullServersMatchGoesOnThroughARushOfJoins(t *testing.T) {
	t.Parallel()
	s := serve(t, walk(), server.Config{MaxConnections: 2})
	a, b := s.join(client.Options{}), s.join(client.Options{})
	var rush []net.Conn
	for range 200 {
		conn, err := s.dial(nil)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = conn.Write(encode(s.hello()))
		rush = append(rush, conn)
	}
	s.walks(a, b)
	for _, conn := range rush {
		equal(t, "the refusal", closeReason(t, conn), "server-full")
	}
	counts := s.Operator().Counts()
	equal(t, "rooms and connections", [2]int{counts.Rooms, counts.Connections}, [2]int{1, 2})
}
