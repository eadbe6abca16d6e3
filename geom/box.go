package geom

// Box is a block along the axes. Min is at or below Max on all three.
type Box struct{ Min, Max Vec3 }

// Cube returns the cube that reaches half from center on each side.
func Cube(center Vec3, half float64) Box {
	reach := Vec3{half, half, half}
	return Box{center.Sub(reach), center.Add(reach)}
}

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Ground returns b seen from above.
func (b Box) Ground() Rect { return Rect{b.Min.Ground(), b.Max.Ground()} }

// Contains reports whether p is inside b or on its surface.
func (b Box) Contains(p Vec3) bool {
	return b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Ground().Contains(p.Ground())
}

// Clamp returns the point of b that is nearest to p.
func (b Box) Clamp(p Vec3) Vec3 {
	return Vec3{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y), min(max(p.Z, b.Min.Z), b.Max.Z)}
}

// Inset returns b with each face moved inwards by d, or outwards if d is negative. Faces that would
// cross stop at the middle.
func (b Box) Inset(d float64) Box {
	ground, mid := b.Ground().Inset(d), b.Center().Y
	return Box{ground.Min.AtHeight(min(b.Min.Y+d, mid)), ground.Max.AtHeight(max(b.Max.Y-d, mid))}
}

// Overlaps reports whether b reaches into o. Shapes that only touch do not overlap.
func (b Box) Overlaps(o Box) bool {
	return b.Min.Y < o.Max.Y && o.Min.Y < b.Max.Y && b.Ground().Overlaps(o.Ground())
}

// OutOf returns the shortest move that takes b out of o, and whether they overlap.
func (b Box) OutOf(o Box) (push Vec3, ok bool) {
	if !b.Overlaps(o) {
		return Vec3{}, false
	}
	level, _ := b.Ground().OutOf(o.Ground())
	if y, length := shorterWay(b.Max.Y-o.Min.Y, o.Max.Y-b.Min.Y); length < level.Len() {
		return Vec3{Y: y}, true
	}
	return level.AtHeight(0), true
}
