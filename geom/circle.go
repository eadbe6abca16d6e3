package geom

// Circle is a disc.
type Circle struct {
	Center Vec2
	Radius float64
}

// Contains reports whether p is inside c or on its edge.
func (c Circle) Contains(p Vec2) bool {
	gap := p.Sub(c.Center)
	return gap.Dot(gap) <= c.Radius*c.Radius
}

// Clamp returns the point of c that is nearest to p.
func (c Circle) Clamp(p Vec2) Vec2 {
	if c.Contains(p) {
		return p
	}
	return c.Center.Add(p.Sub(c.Center).Limit(c.Radius))
}

// Overlaps reports whether c reaches into o. Shapes that only touch do not overlap.
func (c Circle) Overlaps(o Circle) bool {
	gap, reach := c.Center.Sub(o.Center), c.Radius+o.Radius
	return gap.Dot(gap) < reach*reach
}

// OverlapsRect reports whether c reaches into r. Shapes that only touch do not overlap.
func (c Circle) OverlapsRect(r Rect) bool {
	if r.Contains(c.Center) {
		return Square(c.Center, c.Radius).Overlaps(r)
	}
	return c.Overlaps(Circle{Center: r.Clamp(c.Center)})
}

// OutOf returns the shortest move that takes c out of o, and whether they overlap. Circles with the
// same centre part along +X.
func (c Circle) OutOf(o Circle) (push Vec2, ok bool) {
	if !c.Overlaps(o) {
		return Vec2{}, false
	}
	gap := c.Center.Sub(o.Center)
	away := gap.Unit()
	if away == (Vec2{}) {
		away.X = 1
	}
	return away.Scale(c.Radius + o.Radius - gap.Len()), true
}

// OutOfRect returns the shortest move that takes c out of r, and whether they overlap.
func (c Circle) OutOfRect(r Rect) (push Vec2, ok bool) {
	if r.Contains(c.Center) {
		// From inside, the way out is straight through a side, as it is for the enclosing square.
		return Square(c.Center, c.Radius).OutOf(r)
	}
	return c.OutOf(Circle{Center: r.Clamp(c.Center)})
}
