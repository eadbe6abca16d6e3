//go:build linux

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/geom"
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

func newRig(t testing.TB, game tickwire.Game[skirmish.Input], players, warmUpTicks int) *rig {
	r := &rig{t: t}
	compiled, err := game.Compile()
	if err == nil {
		r.Room, err = room.New(room.Config{Game: compiled, Host: r}, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i := range players {
		s := &seat{player: newPlayer(compiled, i), rig: r}
		s.socket, r.seats = r.Attach(s, wire.Message{Name: fmt.Sprintf("p%07d", i)}, world.Identity{}, 0), append(r.seats, s)
	}
	for range warmUpTicks {
		r.tick()
	}
	r.bytes = 0
	return r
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

func TestASteadyTickAllocatesNothingAndSendsLittle(t *testing.T) {
	const ticks = 900
	r := newRig(t, skirmish.Scenarios["rooms"].Game(), 16, 9000)
	// Buffers grow whenever more bullets are in the air than ever before, which is ever more rare.
	allocations := testing.AllocsPerRun(1, func() {
		for range ticks / 2 {
			r.tick()
		}
	})
	if allocations > 20 && !raceDetector {
		t.Errorf("%d ticks made %v allocations", ticks/2, allocations)
	}
	if perSecond := r.bytes / 16 * 30 / ticks; perSecond > 9400/5 || perSecond < 500 {
		t.Errorf("each player gets %d bytes a second", perSecond)
	}
}

func BenchmarkTick(b *testing.B) {
	for name, players := range map[string]int{"rooms": 16, "crowd": 300} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, skirmish.Scenarios[name].Game(), players, 900)
			b.ReportAllocs()
			for b.Loop() {
				r.tick()
			}
			b.ReportMetric(float64(r.bytes)/float64(players*b.N)*30, "B/player-s")
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(players*b.N)*30, "µs/player-s")
		})
	}
}

// BenchmarkRestingEntities has 16 players watch 100 entities move among others of the same kind.
func BenchmarkRestingEntities(b *testing.B) {
	type Crate struct {
		Pos geom.Vec2 `net:"step=1/16"`
	}
	for _, resting := range []int{0, 50_000, 500_000} {
		b.Run(fmt.Sprint(resting), func(b *testing.B) {
			crates, moving := tickwire.NewKind[Crate]("crate"), []tickwire.ID{}
			r := newRig(b, tickwire.Game[skirmish.Input]{
				Name: "yard", Parts: []tickwire.Part{crates},
				Open: func(w *tickwire.World) {
					for i := range resting + 100 {
						if id := crates.Spawn(w, nil, Crate{geom.V(float64(i), 0)}); i%(resting/100+1) == 0 {
							moving = append(moving, id)
						}
					}
				},
				Tick: func(w *tickwire.World) {
					for _, id := range moving {
						crates.Edit(w, id).Pos.Y += 3.3
					}
				},
			}, 16, 200)
			b.ReportAllocs()
			for b.Loop() {
				r.tick()
			}
			b.ReportMetric(float64(r.bytes)/float64(16*b.N), "B/snapshot")
		})
	}
}
