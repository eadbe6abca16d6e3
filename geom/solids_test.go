package geom

import (
	"math"
	"slices"
	"testing"
)

func (s shapes) point3() Vec3   { return s.point().AtHeight(s.between(-4, 4)) }
func (s shapes) sphere() Sphere { return Sphere{s.point3(), s.between(1, 4)} }

func (s shapes) box() Box {
	corner := s.point3()
	return Box{corner, corner.Add(V3(s.between(1, 6), s.between(1, 6), s.between(1, 6)))}
}

func (s shapes) direction() Vec3 {
	if s.IntN(3) == 0 {
		return []Vec3{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}}[s.IntN(6)]
	}
	return V3(s.NormFloat64(), s.NormFloat64(), s.NormFloat64()).Unit()
}

func (s shapes) capsule() Capsule {
	a := s.point3()
	return Capsule{a, a.Add(s.direction().Scale(s.between(0, 6))), s.between(1, 2)}
}

// leastAlong returns the least distance to a shape from points along a line, and how much it may be over.
func leastAlong(from, to Vec3, shape Shape[Vec3]) (least, slack float64) {
	const samples = 256
	least = math.Inf(1)
	for i := range samples + 1 {
		p := from.Lerp(to, float64(i)/samples)
		least = min(least, p.Dist(shape.Clamp(p)))
	}
	return least, from.Dist(to)/samples + tolerance
}

func TestClampGivesTheNearestPoint(t *testing.T) {
	type solid interface {
		Shape[Vec3]
		Contains(Vec3) bool
	}
	s := newShapes()
	for range trials / 4 {
		for _, shape := range []solid{s.sphere(), s.box(), s.capsule()} {
			p := s.point3()
			nearest := shape.Clamp(p)
			if shape.Contains(p) && nearest != p || shape.Clamp(nearest).Dist(nearest) > tolerance {
				t.Fatalf("%v clamps %v to %v", shape, p, nearest)
			}
			for range 200 {
				if other := s.point3(); shape.Contains(other) && other.Dist(p) < nearest.Dist(p)-tolerance {
					t.Fatalf("in %v, %v is nearer to %v than %v is", shape, other, p, nearest)
				}
			}
		}
	}
}

// checkPush3 tries many directions to confirm that push is the shortest way out.
func (s shapes) checkPush3(t *testing.T, a, b any, push Vec3, ok bool, overlapsAfter func(move Vec3) bool) {
	t.Helper()
	if ok != overlapsAfter(Vec3{}) || !ok && push != (Vec3{}) {
		t.Fatalf("%v out of %v = %v, %v, which disagrees with Overlaps", a, b, push, ok)
	}
	if math.IsNaN(push.Len()) || ok && overlapsAfter(push.Add(push.Unit().Scale(1e-6))) && push.Len() > 1e-6 {
		t.Fatalf("%v still overlaps %v after %v", a, b, push)
	}
	for i := 0; i < 60 && push.Len() > 1e-6; i++ {
		if shorter := push.Unit().Scale(float64(i % 3)).Add(s.direction()).Unit().Scale(push.Len() * 0.999); !overlapsAfter(shorter) {
			t.Fatalf("%v leaves %v by %v, shorter than %v", a, b, shorter, push)
		}
	}
}

func TestSolidsPartTheShortestWay(t *testing.T) {
	s := newShapes()
	for range trials {
		ball, block, pill := s.sphere(), s.box(), s.capsule()
		sphere, box, capsule := s.sphere(), s.box(), s.capsule()
		movedBall := func(move Vec3) Sphere { return Sphere{ball.Center.Add(move), ball.Radius} }
		movedPill := func(move Vec3) Capsule { return Capsule{pill.A.Add(move), pill.B.Add(move), pill.Radius} }

		push, ok := ball.OutOf(sphere)
		s.checkPush3(t, ball, sphere, push, ok, func(move Vec3) bool { return movedBall(move).Overlaps(sphere) })
		push, ok = ball.OutOfBox(box)
		s.checkPush3(t, ball, box, push, ok, func(move Vec3) bool { return movedBall(move).OverlapsBox(box) })
		push, ok = block.OutOf(box)
		s.checkPush3(t, block, box, push, ok, func(move Vec3) bool {
			return Box{block.Min.Add(move), block.Max.Add(move)}.Overlaps(box)
		})
		push, ok = pill.OutOf(capsule)
		s.checkPush3(t, pill, capsule, push, ok, func(move Vec3) bool { return movedPill(move).Overlaps(capsule) })
		push, ok = pill.OutOfSphere(sphere)
		s.checkPush3(t, pill, sphere, push, ok, func(move Vec3) bool { return movedPill(move).OverlapsSphere(sphere) })
		push, ok = pill.OutOfBox(box)
		s.checkPush3(t, pill, box, push, ok, func(move Vec3) bool { return movedPill(move).OverlapsBox(box) })
	}
}

func TestCapsuleOverlapsWhatItsLineComesNear(t *testing.T) {
	s := newShapes()
	for range trials {
		c, sphere, box, other := s.capsule(), s.sphere(), s.box(), s.capsule()
		for shape, got := range map[Shape[Vec3]]bool{
			sphere: c.OverlapsSphere(sphere), box: c.OverlapsBox(box), other: c.Overlaps(other),
		} {
			least, slack := leastAlong(c.A, c.B, shape)
			if math.Abs(least-c.Radius) > slack && got != (least < c.Radius) {
				t.Fatalf("%v is %v from %v, but overlap = %v", c, least, shape, got)
			}
		}
	}
}

// checkFirstContact confirms that a ball which goes 20 along a ray first touches the shape at distance.
func checkFirstContact(t *testing.T, ray Ray3, radius float64, shape Shape[Vec3], distance float64, ok bool) {
	t.Helper()
	free := 20.0
	if ok {
		free = distance - 1e-3
		if p := ray.At(distance); !(distance >= 0 && p.Dist(shape.Clamp(p)) < radius+1e-6) {
			t.Fatalf("%v is not on %v at %v", ray, shape, distance)
		}
	}
	if least, _ := leastAlong(ray.From, ray.At(free), shape); free > 0 && (least == 0 || least < radius-1e-6) {
		t.Fatalf("%v is in %v sooner than %v, %v", ray, shape, distance, ok)
	}
}

func TestRaysAndSweepsStopAtTheFirstContact(t *testing.T) {
	s := newShapes()
	for range trials {
		ray, sphere, box, capsule := Ray3{s.point3(), s.direction()}, s.sphere(), s.box(), s.capsule()
		distance, ok := ray.HitSphere(sphere)
		checkFirstContact(t, ray, 0, sphere, distance, ok)
		distance, ok = ray.HitBox(box)
		checkFirstContact(t, ray, 0, box, distance, ok)
		// Exact grazes are left out, since a capsule's slant cannot be held exactly.
		if distance, ok = ray.HitCapsule(capsule); ok {
			checkFirstContact(t, ray, 0, capsule, distance, ok)
		} else {
			checkFirstContact(t, ray, 0, Capsule{capsule.A, capsule.B, capsule.Radius - 1e-6}, 0, false)
		}
		for _, shape := range []Shape[Vec3]{sphere, box, capsule} {
			if radius := s.between(0, 1); ray.From.Dist(shape.Clamp(ray.From)) > radius {
				distance, ok = Sweep(ray.From, ray.At(20), radius, shape)
				checkFirstContact(t, ray, radius, shape, distance, ok)
			}
		}
	}
}

func TestPointsAsSolidsGiveNoNaN(t *testing.T) {
	a, _ := Capsule{Radius: 1}.OutOf(Capsule{Radius: 1})
	b, _ := Capsule{Radius: 1}.OutOfBox(Box{})
	c, _ := Sphere{Radius: 1}.OutOfBox(Box{})
	d, _ := Capsule{}.OutOfBox(Box{})
	hit, _ := Ray3{}.HitCapsule(Capsule{})
	swept, _ := Sweep(Vec3{}, Vec3{}, 0, Sphere{})
	if got := []float64{a.Len(), b.Len(), c.Len(), d.Len(), hit, swept}; !slices.Equal(got, []float64{2, 1, 1, 0, 0, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestNearestFindsTheFirstHitWithoutAllocating(t *testing.T) {
	balls := []Sphere{{V3(9, 0, 0), 1}, {V3(2, 5, 0), 1}, {V3(5, 0, 0), 1}, {V3(5, 0, 0), 1}}
	ray := Ray3{Dir: V3(1, 0, 0)}
	for limit, want := range map[float64]Hit[int, Sphere]{20: {2, balls[2], 4}, 3: {Distance: 3}} {
		allocations := testing.AllocsPerRun(10, func() {
			got, ok := Nearest(slices.All(balls), limit, func(_ int, s Sphere) (float64, bool) { return ray.HitSphere(s) })
			if got != want || ok != (limit == 20) {
				t.Errorf("within %v: got %v, %v", limit, got, ok)
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}
