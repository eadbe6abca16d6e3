package geom

// Sphere is a ball.
type Sphere struct {
	Center Vec3
	Radius float64
}

// Contains reports whether p is inside s or on its surface.
func (s Sphere) Contains(p Vec3) bool {
	gap := p.Sub(s.Center)
	return gap.Dot(gap) <= s.Radius*s.Radius
}

// Clamp returns the point of s that is nearest to p.
func (s Sphere) Clamp(p Vec3) Vec3 {
	if s.Contains(p) {
		return p
	}
	return s.Center.Add(p.Sub(s.Center).Limit(s.Radius))
}

// Overlaps reports whether s reaches into o. Shapes that only touch do not overlap.
func (s Sphere) Overlaps(o Sphere) bool {
	gap, reach := s.Center.Sub(o.Center), s.Radius+o.Radius
	return gap.Dot(gap) < reach*reach
}

// OverlapsBox reports whether s reaches into b. Shapes that only touch do not overlap.
func (s Sphere) OverlapsBox(b Box) bool {
	_, ok := s.OutOfBox(b)
	return ok
}

// OutOf returns the shortest move that takes s out of o, and whether they overlap. Spheres with the
// same centre part along +X.
func (s Sphere) OutOf(o Sphere) (push Vec3, ok bool) {
	if !s.Overlaps(o) {
		return Vec3{}, false
	}
	gap := s.Center.Sub(o.Center)
	away := gap.Unit()
	if away == (Vec3{}) {
		away.X = 1
	}
	return away.Scale(s.Radius + o.Radius - gap.Len()), true
}

// OutOfBox returns the shortest move that takes s out of b, and whether they overlap.
func (s Sphere) OutOfBox(b Box) (push Vec3, ok bool) {
	if b.Contains(s.Center) {
		// From inside, the way out is straight through a face, as it is for the enclosing cube.
		return Cube(s.Center, s.Radius).OutOf(b)
	}
	return s.OutOf(Sphere{Center: b.Clamp(s.Center)})
}
