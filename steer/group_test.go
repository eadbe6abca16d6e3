package steer

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/tickwire/tickwire/geom"
)

func TestFormationHoldsThroughATurnAndClosesRanks(t *testing.T) {
	inBoth(t, testFormation[vec2], testFormation[vec3])
}

func testFormation[V geom.Vector[V]](t *testing.T) {
	for layout := range Circle + 1 {
		f, leader := Formation[V]{Layout: layout, Spacing: 2}, walker[V](0, 0)
		leader.MaxSpeed, leader.MaxForce = 4, 3
		var members []Agent[V]
		for i := range 7 {
			members = append(members, walker[V](-5, float64(i)))
		}
		// march returns the furthest that a member strays from its place.
		march := func(seconds int, vel V) (stray float64) {
			for range seconds * 30 {
				leader.Move(Match(leader, vel), dt)
				f.Lead(leader.Pos, leader.Vel, dt)
				for rank := range members {
					m := &members[rank]
					stray = max(stray, m.Pos.Dist(f.Place(rank, len(members))))
					m.Move(KeepFormation(*m, f, rank, len(members)), dt)
				}
			}
			return stray
		}
		march(6, at[V](4, 0))
		if stray := march(6, at[V](0, 4)); stray > f.Spacing/2 {
			t.Errorf("layout %d: a member strayed %v in the turn", layout, stray)
		}
		members = slices.Delete(members, 1, 2)
		march(5, at[V](0, 4))
		for i := range members {
			if gap := nearestGap(members, i); math.Abs(gap-f.Spacing) > 0.05 {
				t.Errorf("layout %d: after a loss, member %d is %v from the next", layout, i, gap)
			}
		}
	}
}

func TestLayouts(t *testing.T) {
	for layout, want := range map[Layout][]vec2{
		Line:   {{}, {Y: 1}, {Y: -1}, {Y: 2}},
		Column: {{}, {X: -1}, {X: -2}, {X: -3}},
		Wedge:  {{}, {X: -0.71, Y: 0.71}, {X: -0.71, Y: -0.71}, {X: -1.41, Y: 1.41}},
		Circle: {{X: 1}, {Y: 1}, {X: -1}, {Y: -1}},
	} {
		for rank, place := range want {
			if got := (Formation[vec2]{Layout: layout, Spacing: 1}).Place(rank, 4); got.Dist(place) > 0.01 {
				t.Errorf("layout %d, rank %d: at %v, want %v", layout, rank, got, place)
			}
		}
	}
}

func nearestGap[V geom.Vector[V]](group []Agent[V], self int) float64 {
	least := math.Inf(1)
	for i, other := range group {
		if i != self {
			least = min(least, other.Pos.Dist(group[self].Pos))
		}
	}
	return least
}

// scatter returns agents that go every way, in a square or a cube round the origin.
func scatter[V geom.Vector[V]](count int, side float64) []Agent[V] {
	random := seeded(1)
	point := func() V { return lower[V](geom.V3(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5)) }
	agents := make([]Agent[V], count)
	for i := range agents {
		agents[i] = Agent[V]{Pos: point().Scale(side), Vel: point().Unit().Scale(5), MaxSpeed: 5, MaxForce: 15}
	}
	return agents
}

func TestEachFlockingRule(t *testing.T) { inBoth(t, testRules[vec2], testRules[vec3]) }

func testRules[V geom.Vector[V]](t *testing.T) {
	run := func(group []Agent[V], force func(i int) V) {
		for range 300 {
			for i := range group {
				group[i].Move(force(i), dt)
			}
		}
	}
	brake := func(a Agent[V]) Weighted[V] { return Weigh(0.2, Match(a, *new(V))) }

	heap := slices.Repeat([]Agent[V]{walker[V](0, 0)}, 8)
	run(heap, func(i int) V { return Blend(heap[i], Weigh(1, Separate(heap, i, 3)), brake(heap[i])) })
	spread := scatter[V](8, 30)
	run(spread, func(i int) V { return Blend(spread[i], Weigh(1, Cohere(spread, i, 50)), brake(spread[i])) })
	muddle := scatter[V](8, 10)
	run(muddle, func(i int) V { return Align(muddle, i, 50) })

	for i := range 8 {
		if gap := nearestGap(heap, i); gap < 2.5 {
			t.Errorf("separation left a gap of %v", gap)
		}
		if gap := spread[i].Pos.Dist(spread[0].Pos); gap > 8 {
			t.Errorf("cohesion left a gap of %v", gap)
		}
		if muddle[i].Vel.Dist(muddle[0].Vel) > 0.01 || muddle[i].Vel.Len() < 4.9 {
			t.Errorf("alignment left velocities %v and %v", muddle[i].Vel, muddle[0].Vel)
		}
	}
}

var birds = Flocking{Radius: 4, Space: 2, Separation: 3, Cohesion: 1, Alignment: 1}

func TestCrowdAgreesWithAFullSearch(t *testing.T) { inBoth(t, testCrowd[vec2], testCrowd[vec3]) }

func testCrowd[V geom.Vector[V]](t *testing.T) {
	var crowd Crowd[V]
	for _, count := range []int{600, 0, 1, 40} {
		for _, side := range []float64{0, 10, 40, 150} {
			agents := scatter[V](count, side)
			for i, got := range crowd.Flock(agents, birds) {
				if want := flockAmong(agents, i, birds); !(got.Dist(want) < 1e-6) {
					t.Fatalf("%d agents in %v: force %d is %v, want %v", count, side, i, got, want)
				}
			}
		}
	}
	agents := scatter[V](500, 50)
	if n := testing.AllocsPerRun(5, func() { flockTick(&crowd, agents) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func flockTick[V geom.Vector[V]](crowd *Crowd[V], agents []Agent[V]) {
	for i, force := range crowd.Flock(agents, birds) {
		agents[i].Move(force, dt)
	}
}

// BenchmarkFlock times a whole tick, with about ten neighbours in each agent's radius at any count.
func BenchmarkFlock(b *testing.B) {
	for _, count := range []int{5000, 50000} {
		share := float64(count) / 10
		b.Run("2D/"+strconv.Itoa(count), func(b *testing.B) {
			benchmarkFlock(b, scatter[vec2](count, birds.Radius*math.Sqrt(share*math.Pi)))
		})
		b.Run("3D/"+strconv.Itoa(count), func(b *testing.B) {
			benchmarkFlock(b, scatter[vec3](count, birds.Radius*math.Cbrt(share*math.Pi*4/3)))
		})
	}
}

func benchmarkFlock[V geom.Vector[V]](b *testing.B, start []Agent[V]) {
	var crowd Crowd[V]
	agents := slices.Clone(start)
	flockTick(&crowd, agents)
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		if tick%30 == 0 {
			copy(agents, start) // before the density drifts
		}
		flockTick(&crowd, agents)
	}
}
