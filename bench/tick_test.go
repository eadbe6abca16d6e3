//go:build linux

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/geom"
)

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
	if perSecond := r.bytes / 16 * 30 / ticks; perSecond > 9400/6 || perSecond < 500 {
		t.Errorf("each player gets %d bytes a second", perSecond)
	}
}

func BenchmarkTick(b *testing.B) {
	rooms, crowd := skirmish.Scenarios["rooms"], skirmish.Scenarios["crowd"]
	run := func(name string, setUp func(*testing.B) *rig) {
		b.Run(name, func(b *testing.B) { measureTicks(b, setUp(b)) })
	}
	run("rooms", func(b *testing.B) *rig { return newRig(b, rooms.Game(), 16, 900) })
	run("crowd", func(b *testing.B) *rig { return newRig(b, crowd.Game(), 300, 900) })
	for _, rate := range []int{60, 128} {
		run(fmt.Sprint(rate, " Hz"), func(b *testing.B) *rig {
			game := rooms.Game()
			game.TickRate = rate
			return newRig(b, game, 16, 900)
		})
	}
	run("ten times the entities", func(b *testing.B) *rig {
		return newRig(b, skirmish.Scenario{Side: 6325, RoomSize: 160}.Game(), 160, 300)
	})
	run("ten times the crowd", func(b *testing.B) *rig { return newRig(b, crowd.Holding(3000).Game(), 3000, 100) })
	run("1,000 spectators", func(b *testing.B) *rig {
		r := newRig(b, rooms.Game(), 16, 300)
		for range 1000 {
			r.join(true).play.Count = 0
		}
		r.warmUp(100)
		return r
	})
	b.Run("2,000 rooms of two", func(b *testing.B) {
		duels := make([]*rig, 2000)
		for i := range duels {
			duels[i] = newRig(b, rooms.Game(), 2, 150)
		}
		measureTicks(b, duels...)
	})
}

// BenchmarkJoins times the second in which 1,000 players enter one room.
func BenchmarkJoins(b *testing.B) {
	var worst time.Duration
	for b.Loop() {
		r := newRig(b, skirmish.Scenarios["crowd"].Holding(1000).Game(), 0, 1)
		for tick := 1; tick <= 30; tick++ {
			start := time.Now()
			for len(r.seats) < 1000*tick/30 {
				r.join(false)
			}
			r.tick()
			worst = max(worst, time.Since(start))
		}
	}
	b.ReportMetric(worst.Seconds()*1000, "ms/worst-tick")
}

// newYard has 16 players watch 100 entities move, scattered among others of the same kind.
func newYard(t testing.TB, resting int) *rig {
	type Crate struct {
		Pos geom.Vec2 `net:"step=1/16"`
	}
	crates, moving := tickwire.NewKind[Crate]("crate"), []tickwire.ID{}
	return newRig(t, tickwire.Game[skirmish.Input]{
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
}

func TestEntitiesAtRestCostNoBytes(t *testing.T) {
	alone, scattered := newYard(t, 0), newYard(t, 5000)
	for range 30 {
		alone.tick()
		scattered.tick()
	}
	if scattered.bytes != alone.bytes || alone.bytes == 0 {
		t.Errorf("100 moving entities took %d bytes alone, and %d among others", alone.bytes, scattered.bytes)
	}
}

func BenchmarkRestingEntities(b *testing.B) {
	for _, resting := range []int{0, 50_000, 500_000} {
		b.Run(fmt.Sprint(resting), func(b *testing.B) { measureTicks(b, newYard(b, resting)) })
	}
}
