package steer

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickwire/tickwire/geom"
)

const dt = 1.0 / 30

type (
	vec2 = geom.Vec2
	vec3 = geom.Vec3
)

// at returns a point of a level plane in either space, so that one test serves both.
func at[V geom.Vector[V]](x, y float64) V {
	if depth[V]() == 0 {
		return lower[V](geom.V3(x, y, 0))
	}
	return lower[V](geom.V3(x, 0, y))
}

func walker[V geom.Vector[V]](x, y float64) Agent[V] {
	return Agent[V]{Pos: at[V](x, y), MaxSpeed: 10, MaxForce: 30, Radius: 0.5}
}

func inBoth(t *testing.T, plane, space func(*testing.T)) {
	t.Run("2D", plane)
	t.Run("3D", space)
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func TestArriveStopsWithoutOvershoot(t *testing.T) { inBoth(t, testArrive[vec2], testArrive[vec3]) }

func testArrive[V geom.Vector[V]](t *testing.T) {
	for _, force := range []float64{2, 30, 1000} {
		for _, step := range []float64{0.1, dt, 1.0 / 240} {
			a, target := walker[V](0, 0), at[V](40, 0)
			a.MaxForce = force
			for range int(15 / step) {
				if a.Move(Arrive(a, target), step); a.Pos.Len() > 40+1e-9 {
					t.Fatalf("force %v, step %v: overshot to %v", force, step, a.Pos)
				}
			}
			if a.Pos.Dist(target) > 0.01 || a.Vel.Len() > 0.01 {
				t.Errorf("force %v, step %v: ended as %+v", force, step, a)
			}
		}
	}
}

func TestPursueCatchesSoonerThanSeek(t *testing.T) { inBoth(t, testPursue[vec2], testPursue[vec3]) }

func testPursue[V geom.Vector[V]](t *testing.T) {
	vel := at[V](0, 8)
	ticksToCatch := func(chase func(Agent[V], V) V) (ticks int) {
		for a, prey := walker[V](0, 0), at[V](40, 0); a.Pos.Dist(prey) > 1 && ticks < 1000; ticks++ {
			a.Move(chase(a, prey), dt)
			prey = prey.Add(vel.Scale(dt))
		}
		return ticks
	}
	seek := ticksToCatch(Seek[V])
	pursue := ticksToCatch(func(a Agent[V], prey V) V { return Pursue(a, prey, vel) })
	if seek == 1000 || pursue > seek*3/4 {
		t.Errorf("pursue took %d ticks and seek %d", pursue, seek)
	}
}

func TestInterceptMeetsTheTarget(t *testing.T) {
	target, vel := geom.V3(30, 5, 0), geom.V3(-2, 1, 6)
	aim := Intercept(vec3{}, 20, target, vel)
	if then := target.Add(vel.Scale(aim.Len() / 20)); then.Dist(aim) > 1e-9 {
		t.Errorf("the shot is at %v when the target is at %v", aim, then)
	}
}

func TestEvadeGivesAWiderBerthThanFlee(t *testing.T) { inBoth(t, testEvade[vec2], testEvade[vec3]) }

func testEvade[V geom.Vector[V]](t *testing.T) {
	vel := at[V](25, 0)
	closest := func(escape func(Agent[V], V) V) float64 {
		a, threat, least := walker[V](0, 1), at[V](-30, 0), math.Inf(1)
		for range 150 {
			a.Move(escape(a, threat), dt)
			threat = threat.Add(vel.Scale(dt))
			least = min(least, a.Pos.Dist(threat))
		}
		return least
	}
	flee, evade := closest(Flee[V]), closest(func(a Agent[V], threat V) V { return Evade(a, threat, vel) })
	if flee <= 1 || evade < flee*1.5 {
		t.Errorf("the threat passed at %v with evade, %v with flee, and 1 with neither", evade, flee)
	}
}

func TestFollowerGivesWayAndFallsInBehind(t *testing.T) {
	inBoth(t, testFollow[vec2], testFollow[vec3])
}

func testFollow[V geom.Vector[V]](t *testing.T) {
	a, leader, vel := walker[V](12, 0.5), at[V](0, 0), at[V](5, 0)
	for range 300 {
		a.Move(Follow(a, leader, vel, 4), dt)
		if leader = leader.Add(vel.Scale(dt)); a.Pos.Dist(leader) < 2 {
			t.Fatalf("the follower at %v is in the way of the leader at %v", a.Pos, leader)
		}
	}
	if behind := leader.Sub(at[V](4, 0)); a.Pos.Dist(behind) > 0.3 {
		t.Errorf("the follower is at %v, not %v", a.Pos, behind)
	}
}

func TestWanderRoamsSmoothlyInsideItsArea(t *testing.T) {
	a, area, random := walker[vec2](0, 0), geom.Square(vec2{}, 30), seeded(1)
	var drift Drift[vec2]
	visited := map[vec2]bool{}
	for range 300 * 30 {
		a.Move(Prioritize(a, StayIn(a, area), Wander(a, &drift, random, dt)), dt)
		if !area.Inset(-a.MaxSpeed * dt).Contains(a.Pos) {
			t.Fatalf("left the area, at %v", a.Pos)
		}
		visited[geom.V(math.Floor(a.Pos.X/15), math.Floor(a.Pos.Y/15))] = true
	}
	if len(visited) < 16 {
		t.Errorf("visited %d of 16 squares", len(visited))
	}
}

func TestMixingKeepsToTheLimits(t *testing.T) {
	a := walker[vec2](0, 0)
	for name, c := range map[string]struct{ got, want vec2 }{
		"weights":             {Blend(a, Weigh(2, geom.V(3, 0)), Weigh(0.5, geom.V(0, 8))), geom.V(6, 4)},
		"weights, too strong": {Blend(a, Weigh(10, geom.V(6, 0)), Weigh(10, geom.V(0, 8))), geom.V(18, 24)},
		"priority":            {Prioritize(a, geom.V(20, 0), geom.V(0, 50), geom.V(-9, 0)), geom.V(20, 10)},
	} {
		if c.got.Dist(c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	for _, want := range []float64{3, 6, 9, 10, 10} {
		if a.Move(geom.V(1e6, 0), 0.1); math.Abs(a.Vel.X-want) > 1e-9 {
			t.Errorf("speed %v, want %v", a.Vel.X, want)
		}
	}
}

func TestNothingGivesNaN(t *testing.T) { inBoth(t, testNaN[vec2], testNaN[vec3]) }

func testNaN[V geom.Vector[V]](t *testing.T) {
	var zero V
	spot := []geom.Shape[V]{block[V](0, 0, 0, 0)}
	for _, a := range []Agent[V]{{}, walker[V](0, 0), {Vel: at[V](1, 0)}} {
		twins := []Agent[V]{a, a}
		route, _ := FindPath(Terrain[V, geom.Shape[V]]{Obstacles: spot}, zero, zero)
		forces := []V{
			Match(a, zero), Seek(a, zero), Flee(a, zero), Arrive(a, zero), Pursue(a, zero, zero),
			Evade(a, zero, zero), Follow(a, zero, zero, 0), Wander(a, new(Drift[V]), seeded(1), 0),
			Avoid(a, spot), StayIn(a, spot[0]), FollowPath(a, new(Path[V]), 0), FollowPath(a, &route, 0),
			FollowPath(a, &Path[V]{Loop: true}, 0), FollowPath(a, &Path[V]{Points: []V{zero}, Loop: true}, 0),
			Separate(twins, 0, 1), Cohere(twins, 0, 1), Align(twins, 0, 1), Separate(twins, 0, 0),
			new(Crowd[V]).Flock(twins, Flocking{})[0], Blend(a), Prioritize(a, zero),
		}
		for layout := range Circle + 1 {
			f := Formation[V]{Layout: layout}
			f.Lead(zero, a.Vel, 0)
			forces = append(forces, KeepFormation(a, f, 0, 0))
		}
		for i, force := range forces {
			if !(force.Len() <= a.MaxForce+1e-9) {
				t.Errorf("%+v: force %d is %v", a, i, force)
			}
		}
	}
}
