package steer

import (
	"testing"

	"github.com/tickwire/tickwire/geom"
)

// block returns a rectangle of the plane that [at] uses, or a wall that stands on it.
func block[V geom.Vector[V]](x0, y0, x1, y1 float64) geom.Shape[V] {
	if flat, ok := any(geom.Rect{Min: geom.V(x0, y0), Max: geom.V(x1, y1)}).(geom.Shape[V]); ok {
		return flat
	}
	return any(geom.Box{Min: geom.V3(x0, -6, y0), Max: geom.V3(x1, 6, y1)}).(geom.Shape[V])
}

// travel steers a for 20 seconds, and fails if it comes within half of its radius of an obstacle.
func travel[V geom.Vector[V]](t *testing.T, a Agent[V], obstacles []geom.Shape[V], force func(Agent[V]) V) V {
	t.Helper()
	for range 600 {
		a.Move(Prioritize(a, Avoid(a, obstacles), force(a)), dt)
		for _, obstacle := range obstacles {
			if a.Pos.Dist(obstacle.Clamp(a.Pos)) < a.Radius/2 {
				t.Fatalf("ran into %v at %v", obstacle, a.Pos)
			}
		}
	}
	return a.Pos
}

func TestAvoidGetsPastObstacles(t *testing.T) {
	for seed := range uint64(50) {
		random := seeded(seed)
		discs, balls := []geom.Shape[vec2]{}, []geom.Shape[vec3]{}
		for i := range 5 {
			center := geom.V(10+12*float64(i), float64(random.IntN(5)-2)) // some are dead ahead
			discs = append(discs, geom.Circle{Center: center, Radius: 3})
			balls = append(balls, geom.Sphere{Center: center.AtHeight(float64(random.IntN(3) - 1)), Radius: 3})
		}
		testAvoid(t, discs)
		testAvoid(t, balls)
	}
	testAvoid(t, []geom.Shape[vec2]{block[vec2](20, -2, 22, 2)})
}

func testAvoid[V geom.Vector[V]](t *testing.T, obstacles []geom.Shape[V]) {
	goal := at[V](70, 0)
	if end := travel(t, walker[V](0, 0), obstacles, func(a Agent[V]) V { return Arrive(a, goal) }); end.Dist(goal) > 0.1 {
		t.Errorf("ended at %v among %v", end, obstacles)
	}
}

func TestPathLeadsOutOfAU(t *testing.T) { inBoth(t, testU[vec2], testU[vec3]) }

func testU[V geom.Vector[V]](t *testing.T) {
	walls := []geom.Shape[V]{block[V](5, -6, 6, 6), block[V](-6, 5, 6, 6), block[V](-6, -6, 6, -5)}
	a, goal := walker[V](0, 0), at[V](15, 0)
	if end := travel(t, a, walls, func(a Agent[V]) V { return Arrive(a, goal) }); end.Dist(goal) < 5 {
		t.Fatal("steering alone got out, so this tests nothing")
	}
	terrain := Terrain[V, geom.Shape[V]]{Bounds: block[V](-20, -20, 20, 20), Obstacles: walls, Radius: 1}
	path, found := FindPath(terrain, a.Pos, goal)
	end := travel(t, a, walls, func(a Agent[V]) V { return FollowPath(a, &path, 0.5) })
	if !found || !path.Done() || end.Dist(goal) > 0.1 || len(path.Points) > 6 {
		t.Errorf("ended at %v on %+v, found %v", end, path, found)
	}
}

func TestFoundPathsKeepTheirDistance(t *testing.T) {
	for seed := range uint64(100) {
		random := seeded(seed)
		terrain := Terrain[vec2, geom.Rect]{Bounds: geom.Square(vec2{}, 25), Radius: 0.5}
		for range 25 {
			center := geom.V(random.Float64()*36-18, random.Float64()*36-18)
			terrain.Obstacles = append(terrain.Obstacles, geom.Square(center, 0.1+random.Float64()*3))
		}
		from, to := geom.V(-23, -23), geom.V(23, 23)
		path, found := FindPath(terrain, from, to)
		for _, point := range path.Points {
			for share := 0.0; share <= 1; share += 0.01 {
				for _, wall := range terrain.Obstacles {
					if (geom.Circle{Center: from.Lerp(point, share), Radius: 0.499}).OverlapsRect(wall) {
						t.Fatalf("seed %d: %v to %v scrapes %v", seed, from, point, wall)
					}
				}
			}
			from = point
		}
		if !found || from != to {
			t.Fatalf("seed %d: ended at %v", seed, from)
		}
	}
}

func TestPathsToAwkwardGoals(t *testing.T) {
	wall := []geom.Rect{{Min: geom.V(4, -10), Max: geom.V(5, 10)}}
	fenced := Terrain[vec2, geom.Rect]{Bounds: geom.Square(vec2{}, 10), Obstacles: wall, Radius: 0.9, Step: 1}
	open := Terrain[vec2, geom.Rect]{Obstacles: wall, Radius: 0.9, Step: 1}
	for name, c := range map[string]struct {
		terrain       Terrain[vec2, geom.Rect]
		from, to, end vec2
		found         bool
	}{
		"walled off":               {fenced, vec2{}, geom.V(8, 0), geom.V(3, 0), false},
		"out of bounds":            {fenced, vec2{}, geom.V(-15, 0), geom.V(-10, 0), false},
		"in a wall, and no bounds": {open, vec2{}, geom.V(4.2, 0), geom.V(3, 0), false},
		"no radius and no step":    {Terrain[vec2, geom.Rect]{Obstacles: wall}, vec2{}, geom.V(8, 0), geom.V(8, 0), true},
		"both against the wall":    {open, geom.V(3.8, 0), geom.V(5.2, 0), geom.V(5.2, 0), true},
	} {
		path, found := FindPath(c.terrain, c.from, c.to)
		if found != c.found || path.Points[len(path.Points)-1] != c.end {
			t.Errorf("%s: got %v, %v", name, path.Points, found)
		}
	}
}

func TestASearchAllocatesOnlyItsPath(t *testing.T) {
	terrain := Terrain[vec2, geom.Rect]{Obstacles: []geom.Rect{{Min: geom.V(4, -10), Max: geom.V(5, 10)}}, Radius: 0.5}
	search := func() { FindPath(terrain, vec2{}, geom.V(8, 0)) }
	least := testing.AllocsPerRun(1, search)
	for range 10 { // a pool may drop what it is given
		least = min(least, testing.AllocsPerRun(1, search))
	}
	if least > 4 {
		t.Errorf("%v allocations", least)
	}
}

func TestLoopedPathIsWalkedInOrderForEver(t *testing.T) {
	path := Path[vec2]{Points: []vec2{{X: 20}, {X: 20, Y: 20}, {Y: 20}, {}}, Loop: true}
	a, passed := walker[vec2](0, 0), 0
	for range 60 * 30 {
		a.Move(FollowPath(a, &path, 1), dt)
		if a.Pos.Dist(path.Points[passed%4]) <= 1 {
			passed++
		}
	}
	if passed < 20 || path.Done() {
		t.Errorf("passed %d points in a minute", passed)
	}
}
