package geom

// Rect is a rectangle along the axes. Min is at or below Max on both.
type Rect struct{ Min, Max Vec2 }

// Square returns the square that reaches half from center on each side.
func Square(center Vec2, half float64) Rect {
	reach := Vec2{half, half}
	return Rect{center.Sub(reach), center.Add(reach)}
}

// Center returns the middle of r.
func (r Rect) Center() Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Contains reports whether p is inside r or on its edge.
func (r Rect) Contains(p Vec2) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Clamp returns the point of r that is nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	return Vec2{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Inset returns r with each side moved inwards by d, or outwards if d is negative. Sides that would
// cross stop at the middle.
func (r Rect) Inset(d float64) Rect {
	mid := r.Center()
	return Rect{
		Vec2{min(r.Min.X+d, mid.X), min(r.Min.Y+d, mid.Y)},
		Vec2{max(r.Max.X-d, mid.X), max(r.Max.Y-d, mid.Y)},
	}
}

// Overlaps reports whether r reaches into o. Shapes that only touch do not overlap.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
}

// OutOf returns the shortest move that takes r out of o, and whether they overlap.
func (r Rect) OutOf(o Rect) (push Vec2, ok bool) {
	if !r.Overlaps(o) {
		return Vec2{}, false
	}
	x, xLength := shorterWay(r.Max.X-o.Min.X, o.Max.X-r.Min.X)
	y, yLength := shorterWay(r.Max.Y-o.Min.Y, o.Max.Y-r.Min.Y)
	if xLength <= yLength {
		return Vec2{X: x}, true
	}
	return Vec2{Y: y}, true
}

// shorterWay chooses between moving back and moving forward along one axis.
func shorterWay(back, forward float64) (move, length float64) {
	if back < forward {
		return -back, back
	}
	return forward, forward
}
