package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

const (
	trials    = 2000
	tolerance = 1e-9
)

// shapes draws on a coarse lattice half of the time, so that shared edges and centres do occur.
type shapes struct{ *rand.Rand }

func newShapes() shapes { return shapes{rand.New(rand.NewPCG(1, 2))} }

func (s shapes) between(low, high float64) float64 {
	x := low + s.Float64()*(high-low)
	if s.IntN(2) == 0 {
		return math.Round(x)
	}
	return x
}

func (s shapes) point() Vec2    { return V(s.between(-4, 4), s.between(-4, 4)) }
func (s shapes) circle() Circle { return Circle{s.point(), s.between(1, 4)} }

func (s shapes) rect() Rect {
	corner := s.point()
	return Rect{corner, corner.Add(V(s.between(1, 6), s.between(1, 6)))}
}

func (s shapes) ray() Ray {
	if s.IntN(2) == 0 {
		return Ray{s.point(), []Vec2{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[s.IntN(4)]}
	}
	return Ray{s.point(), Angle(s.Float64() * 2 * math.Pi).Dir()}
}

// checkPush tries every direction to confirm that push is the shortest way out.
func checkPush(t *testing.T, a, b any, push Vec2, ok bool, overlapsAfter func(move Vec2) bool) {
	t.Helper()
	if ok != overlapsAfter(Vec2{}) || !ok && push != (Vec2{}) {
		t.Fatalf("%v out of %v = %v, %v, which disagrees with Overlaps", a, b, push, ok)
	}
	if !ok {
		return
	}
	if math.IsNaN(push.Len()) || overlapsAfter(push.Add(push.Unit().Scale(tolerance))) {
		t.Fatalf("%v still overlaps %v after %v", a, b, push)
	}
	for degrees := range 360 {
		shorter := Angle(float64(degrees) * math.Pi / 180).Dir().Scale(push.Len() * 0.999)
		if !overlapsAfter(shorter) {
			t.Fatalf("%v leaves %v by %v, shorter than %v", a, b, shorter, push)
		}
	}
}

func TestOutOfIsTheShortestWayOut(t *testing.T) {
	s := newShapes()
	for range trials {
		c, otherCircle, r, otherRect := s.circle(), s.circle(), s.rect(), s.rect()
		moved := func(move Vec2) Circle { return Circle{c.Center.Add(move), c.Radius} }

		push, ok := c.OutOf(otherCircle)
		checkPush(t, c, otherCircle, push, ok, func(move Vec2) bool { return moved(move).Overlaps(otherCircle) })
		push, ok = c.OutOfRect(r)
		checkPush(t, c, r, push, ok, func(move Vec2) bool { return moved(move).OverlapsRect(r) })
		push, ok = r.OutOf(otherRect)
		checkPush(t, r, otherRect, push, ok, func(move Vec2) bool {
			return Rect{r.Min.Add(move), r.Max.Add(move)}.Overlaps(otherRect)
		})
	}
}

func TestOverlaps(t *testing.T) {
	box, disc := Square(V(0, 0), 1), Circle{V(0, 0), 1}
	for name, c := range map[string]struct{ got, want bool }{
		"touching rects":         {box.Overlaps(Square(V(2, 0), 1)), false},
		"crossing rects":         {box.Overlaps(Square(V(1.9, -1.9), 1)), true},
		"touching circles":       {disc.Overlaps(Circle{V(0, 2), 1}), false},
		"crossing circles":       {disc.Overlaps(Circle{V(0, 1.9), 1}), true},
		"circle touching a side": {Circle{V(2, 0), 1}.OverlapsRect(box), false},
		"circle off a corner":    {Circle{V(1.8, 1.8), 1}.OverlapsRect(box), false},
		"circle over a corner":   {Circle{V(1.7, 1.7), 1}.OverlapsRect(box), true},
		"point in a rect":        {Circle{}.OverlapsRect(box), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: overlap = %v", name, c.got)
		}
	}
}

func TestInsetAndClamp(t *testing.T) {
	r := Rect{V(0, 0), V(10, 4)}
	for d, want := range map[float64]Rect{1: {V(1, 1), V(9, 3)}, 3: {V(3, 2), V(7, 2)}, -1: {V(-1, -1), V(11, 5)}} {
		if got := r.Inset(d); got != want {
			t.Errorf("Inset(%v) = %v, want %v", d, got, want)
		}
	}
	for p, want := range map[Vec2]Vec2{{-3, 9}: {0, 4}, {12, -1}: {10, 0}, {5, 1}: {5, 1}} {
		if got := r.Clamp(p); got != want {
			t.Errorf("Clamp(%v) = %v, want %v", p, got, want)
		}
	}
}

// checkHit walks the ray to confirm that it meets the shape first at distance. outside is how far a
// point is from the shape.
func checkHit(t *testing.T, ray Ray, shape any, distance float64, ok bool, outside func(Vec2) float64) {
	t.Helper()
	at := func(d float64) float64 { return outside(ray.From.Add(ray.Dir.Scale(d))) }
	free := 20.0
	if ok {
		free = distance - tolerance
		if !(distance >= 0 && at(distance) < tolerance) {
			t.Fatalf("%v is not on %v at %v", ray, shape, distance)
		}
	}
	for d := 0.0; d < free; d += 1.0 / 32 {
		if at(d) <= 0 {
			t.Fatalf("%v is in %v at %v, but the hit is %v, %v", ray, shape, d, distance, ok)
		}
	}
}

func TestRaysStopAtTheFirstContact(t *testing.T) {
	s := newShapes()
	for range trials {
		ray, c, r := s.ray(), s.circle(), s.rect()
		distance, ok := ray.HitCircle(c)
		checkHit(t, ray, c, distance, ok, func(p Vec2) float64 { return p.Dist(c.Center) - c.Radius })
		distance, ok = ray.HitRect(r)
		checkHit(t, ray, r, distance, ok, func(p Vec2) float64 { return p.Dist(r.Clamp(p)) })
	}
}

func TestRayWithoutDirectionHitsOnlyWhatItStartsIn(t *testing.T) {
	for from, want := range map[Vec2]bool{{0, 0}: true, {3, 0}: false} {
		if d, ok := (Ray{From: from}).HitCircle(Circle{Radius: 1}); d != 0 || ok != want {
			t.Errorf("HitCircle from %v = %v, %v", from, d, ok)
		}
		if d, ok := (Ray{From: from}).HitRect(Square(Vec2{}, 1)); d != 0 || ok != want {
			t.Errorf("HitRect from %v = %v, %v", from, d, ok)
		}
	}
}
