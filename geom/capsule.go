package geom

import "math"

// Capsule is every point within Radius of the line from A to B: the usual shape of a character.
type Capsule struct {
	A, B   Vec3
	Radius float64
}

// sphereNear returns the one of the spheres that c is made of that is nearest to p.
func (c Capsule) sphereNear(p Vec3) Sphere {
	axis := c.B.Sub(c.A)
	return Sphere{c.A.Lerp(c.B, share(p.Sub(c.A).Dot(axis), axis.Dot(axis))), c.Radius}
}

// share returns part/whole, kept between 0 and 1.
func share(part, whole float64) float64 {
	if whole > 0 {
		return min(max(part/whole, 0), 1)
	}
	return 0
}

// Contains reports whether p is inside c or on its surface.
func (c Capsule) Contains(p Vec3) bool { return c.sphereNear(p).Contains(p) }

// Clamp returns the point of c that is nearest to p.
func (c Capsule) Clamp(p Vec3) Vec3 { return c.sphereNear(p).Clamp(p) }

// Overlaps reports whether c reaches into o. Shapes that only touch do not overlap.
func (c Capsule) Overlaps(o Capsule) bool {
	ours, theirs := c.nearestSpheres(o)
	return ours.Overlaps(theirs)
}

// OverlapsSphere reports whether c reaches into s. Shapes that only touch do not overlap.
func (c Capsule) OverlapsSphere(s Sphere) bool { return c.sphereNear(s.Center).Overlaps(s) }

// OverlapsBox reports whether c reaches into b. Shapes that only touch do not overlap.
func (c Capsule) OverlapsBox(b Box) bool {
	_, ok := c.OutOfBox(b)
	return ok
}

// OutOf returns the shortest move that takes c out of o, and whether they overlap.
func (c Capsule) OutOf(o Capsule) (push Vec3, ok bool) {
	ours, theirs := c.nearestSpheres(o)
	if push, ok = ours.OutOf(theirs); !ok || ours.Center.Dist(theirs.Center) > touching {
		return push, ok
	}
	// The two lines meet, so the way out is at right angles to both.
	a, b := c.B.Sub(c.A).Unit(), o.B.Sub(o.A).Unit()
	for _, away := range [...]Vec3{a.Cross(b), a.Perp(), b.Perp()} {
		if away.Len() > touching {
			return away.Unit().Scale(c.Radius + o.Radius), true
		}
	}
	return push, true
}

// OutOfSphere returns the shortest move that takes c out of s, and whether they overlap.
func (c Capsule) OutOfSphere(s Sphere) (push Vec3, ok bool) {
	return c.OutOf(Capsule{s.Center, s.Center, s.Radius})
}

func (c Capsule) nearestSpheres(o Capsule) (ours, theirs Sphere) {
	// Start from where the endless lines come nearest, and then keep to each one's ends in turn.
	a, b := c.B.Sub(c.A), o.B.Sub(o.A)
	normal := a.Cross(b)
	start := c.A.Lerp(c.B, share(o.A.Sub(c.A).Cross(b).Dot(normal), normal.Dot(normal)))
	ours = c.sphereNear(o.sphereNear(start).Center)
	return ours, o.sphereNear(ours.Center)
}

// OutOfBox returns the shortest move that takes c out of b, and whether they overlap.
func (c Capsule) OutOfBox(b Box) (push Vec3, ok bool) {
	if middle := c.A.Lerp(c.B, 0.5); middle.Dist(b.Clamp(middle)) > c.A.Dist(middle)+c.Radius {
		return Vec3{}, false
	}
	at := c.nearestToBox(b)
	if at.Dist(b.Clamp(at)) > touching {
		return Sphere{at, c.Radius}.OutOfBox(b)
	}
	// The line is in the box. It leaves through a face, or sideways past an edge.
	axis, size, least := c.B.Sub(c.A), b.Max.Sub(b.Min), math.Inf(1)
	offset := c.A.Lerp(c.B, 0.5).Sub(b.Center())
	x, y, z := Vec3{X: 1}, Vec3{Y: 1}, Vec3{Z: 1}
	for _, way := range [...]Vec3{x, y, z, axis.Cross(x).Unit(), axis.Cross(y).Unit(), axis.Cross(z).Unit()} {
		widths := math.Abs(way.X)*size.X + math.Abs(way.Y)*size.Y + math.Abs(way.Z)*size.Z + math.Abs(way.Dot(axis))
		if depth := widths/2 + c.Radius - math.Abs(way.Dot(offset)); way != (Vec3{}) && depth < least {
			least, push = depth, way.Scale(math.Copysign(depth, way.Dot(offset)))
		}
	}
	if least <= 0 {
		return Vec3{}, false
	}
	return push, true
}

// nearestToBox returns the point of c's line that is nearest to b. Along the line, the distance falls
// and then rises, so halving finds the turn.
func (c Capsule) nearestToBox(b Box) Vec3 {
	low, high, axis := c.A, c.B, c.B.Sub(c.A)
	for range 48 {
		middle := low.Lerp(high, 0.5)
		switch slope := middle.Sub(b.Clamp(middle)).Dot(axis); {
		case slope < 0:
			low = middle
		case slope > 0:
			high = middle
		default:
			return middle
		}
	}
	return low
}
