package geom

import (
	"math"
	"slices"
	"testing"
)

// polygon is a rectangle, whose edges often line up with another's, or a star with dents.
func (s shapes) polygon() (p Polygon) {
	if s.IntN(4) == 0 {
		return outlineOf(s.rect())
	}
	center, corners := s.point(), 3+s.IntN(8)
	for i := range corners {
		p = append(p, center.Add(Angle(2*math.Pi*float64(i)/float64(corners)).Dir().Scale(s.between(1, 3))))
	}
	if s.IntN(2) == 0 {
		slices.Reverse(p)
	}
	return p
}

func outlineOf(r Rect) Polygon { return Polygon{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} }

// depthOutside is the distance to p's outline, and negative inside, found by adding up angles.
func depthOutside(p Polygon, point Vec2) float64 {
	gap, winding := math.Inf(1), Angle(0)
	for i := range p {
		a, b := p.edge(i)
		along := min(max(point.Sub(a).Dot(b.Sub(a))/b.Sub(a).Dot(b.Sub(a)), 0), 1)
		gap = min(gap, point.Dist(a.Lerp(b, along)))
		winding += a.Sub(point).Angle().To(b.Sub(point).Angle())
	}
	if math.Abs(float64(winding)) > math.Pi {
		return -gap
	}
	return gap
}

// leastDepth is the least depthOutside of some points along each outline, against the other.
func leastDepth(p, o Polygon, pointsOnEdge int) float64 {
	least := math.Inf(1)
	for _, pair := range [][2]Polygon{{p, o}, {o, p}} {
		for i := range pair[0] {
			a, b := pair[0].edge(i)
			for step := range pointsOnEdge {
				least = min(least, depthOutside(pair[1], a.Lerp(b, float64(step)/float64(pointsOnEdge))))
			}
		}
	}
	return least
}

func TestPolygonsContainAndStopRaysByTheirTrueOutline(t *testing.T) {
	s := newShapes()
	for range trials / 4 {
		p, ray := s.polygon(), s.ray()
		if depth := depthOutside(p, ray.From); math.Abs(depth) > tolerance && p.Contains(ray.From) != (depth < 0) {
			t.Fatalf("%v is %v outside %v, and Contains disagrees", ray.From, depth, p)
		}
		distance, ok := ray.HitPolygon(p)
		checkHit(t, ray, p, distance, ok, func(at Vec2) float64 {
			return depthOutside(p, at) + tolerance/2 // a graze may go either way
		})
	}
}

func TestPolygonsMeetWhenTheyShareAPoint(t *testing.T) {
	s := newShapes()
	for range trials / 4 {
		p, o := s.polygon(), s.polygon()
		if depth, meets := leastDepth(p, o, 32), p.Meets(o); depth < -tolerance && !meets || depth > 0.1 && meets {
			t.Fatalf("%v and %v are %v apart, and Meets = %v", p, o, depth, meets)
		}
	}
	bar := outlineOf(Rect{V(-5, -1), V(5, 1)})
	if !bar.Meets(bar.Placed(nil, Vec2{}, math.Pi/2, 1)) {
		t.Error("two bars that cross, with no corner inside, do not meet")
	}
}

func TestPolygonSweepStopsAtTheFirstContactAtAnySpeed(t *testing.T) {
	s, hits := newShapes(), 0
	for range trials / 4 {
		dir, length := s.ray().Dir, s.between(1, 60)
		p, o := s.polygon().Placed(nil, dir.Scale(-12), 0, 1), s.polygon()
		after := func(distance float64) Polygon { return p.Placed(nil, dir.Scale(distance), 0, 1) }
		free := length
		if distance, hit := p.Sweep(dir.Scale(length), o); hit {
			free, hits = distance, hits+1
			if distance > length || distance > 0 && leastDepth(after(distance), o, 1) > tolerance {
				t.Fatalf("%v along %v does not touch %v at %v", p, dir, o, distance)
			}
		}
		for d := 0.0; d < min(free, 25); d += 0.25 {
			if leastDepth(after(d), o, 1) < -tolerance {
				t.Fatalf("%v along %v is in %v at %v, before %v", p, dir, o, d, free)
			}
		}
	}
	if hits < trials/20 {
		t.Errorf("only %d sweeps hit", hits)
	}
}

func TestPlacedScalesTurnsAndMoves(t *testing.T) {
	if got := (Polygon{{1, 2}}).Placed(nil, V(10, 0), math.Pi/2, 3); got[0].Dist(V(4, 3)) > tolerance {
		t.Errorf("got %v", got)
	}
}

func TestEmptyPolygonsAndStillSweepsHitNothing(t *testing.T) {
	box := outlineOf(Square(Vec2{}, 1))
	for _, p := range []Polygon{nil, {{5, 5}}, outlineOf(Square(V(3, 0), 1))} {
		if distance, hit := p.Sweep(Vec2{}, box); hit || distance != 0 || box.Meets(p) {
			t.Errorf("%v meets the box", p)
		}
	}
}

func TestTorusWrapsAndMeasuresTheShortWay(t *testing.T) {
	s, torus := newShapes(), Torus{Width: 4, Height: 3}
	for range trials {
		from, to := s.point(), s.point()
		gap, wrapped := torus.Gap(from, to), torus.Wrap(to)
		if math.Abs(gap.X) > 2 || math.Abs(gap.Y) > 1.5 || !(Rect{Max: V(4, 3)}).Contains(wrapped) {
			t.Fatalf("from %v to %v: the gap is %v, and the end wraps to %v", from, to, gap, wrapped)
		}
		miss := from.Add(gap).Sub(wrapped)
		if V(math.Remainder(miss.X, 4), math.Remainder(miss.Y, 3)).Len() > tolerance {
			t.Fatalf("%v from %v does not lead to %v", gap, from, wrapped)
		}
	}
	if got := (Torus{Width: 4}).Wrap(V(-1, -9)); got != V(3, -9) {
		t.Errorf("a cylinder wraps to %v", got)
	}
}
