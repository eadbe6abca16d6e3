//go:build linux

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A rig is a room and its players with no sockets between them.
type rig struct {
	*room.Room
	t     testing.TB
	now   time.Duration
	seats []*seat
	bytes int
}

type seat struct {
	*player
	rig    *rig
	socket *room.Socket
}

func (r *rig) Warn(problem string)                    { r.t.Error(problem) }
func (r *rig) Panicked(_ string, v any, stack []byte) { r.t.Fatalf("%v\n%s", v, stack) }
func (r *rig) Overloaded(time.Duration)               {}
func (r *rig) Ask(world.ID, *world.Message, []byte)   {}

func (r *rig) Record(world.Result)         {}
func (r *rig) SaveProgress(world.Progress) {}

func (s *seat) Offer() wire.Message   { return wire.Message{} }
func (s *seat) Close(why *wire.Error) { s.rig.t.Error(why) }

func (s *seat) Send(_ wire.Channel, message []byte) {
	s.rig.bytes += len(message)
	s.receive(message, s.rig.now)
}

func newRig(t testing.TB, game tickwire.AnyGame, players, warmUpTicks int) *rig {
	r := &rig{t: t}
	compiled, err := game.Compile()
	config := room.Config{Game: compiled, Host: r}
	if err == nil {
		config.Options, err = compiled.ParseOptions(nil)
	}
	if err == nil {
		r.Room, err = room.New(config, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	for range players {
		r.join(false)
	}
	r.warmUp(warmUpTicks)
	return r
}

func (r *rig) join(spectate bool) *seat {
	s := &seat{player: newPlayer(r.Game, len(r.seats)), rig: r}
	hello := wire.Message{Name: fmt.Sprintf("p%07d", len(r.seats)), Spectate: spectate}
	s.socket, r.seats = r.Attach(s, hello, world.Identity{}, r.now), append(r.seats, s)
	return s
}

func (r *rig) warmUp(ticks int) {
	for range ticks {
		r.tick()
	}
	r.bytes = 0
}

// measureTicks times a tick of every room, and reports what each client costs.
func measureTicks(b *testing.B, rooms ...*rig) {
	b.ReportAllocs()
	for b.Loop() {
		for _, r := range rooms {
			r.tick()
		}
	}
	var bytes, clientSeconds float64
	for _, r := range rooms {
		bytes, clientSeconds = bytes+float64(r.bytes), clientSeconds+float64(len(r.seats)*b.N)/float64(r.Game.TickRate)
	}
	b.ReportMetric(bytes/clientSeconds, "B/client-s")
	b.ReportMetric(float64(b.Elapsed().Microseconds())/clientSeconds, "µs/client-s")
}

func (r *rig) tick() {
	r.now = r.Wake()
	for _, s := range r.seats {
		if message := s.tick(r.now); message != nil {
			r.Receive(s.socket, message, room.Arrival{At: r.now})
		}
	}
	r.Step(r.now)
	r.Flush(r.now)
}
