package geom

import "math"

// Vec3 is a point or a direction in space. As in three.js, +Y is up and a thing that has not been
// turned faces -Z.
type Vec3 struct{ X, Y, Z float64 }

// V3 returns the vector (x, y, z).
func V3(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// Facing returns the unit vector that looks along -Z, raised by pitch and then turned left by yaw.
func Facing(yaw, pitch Angle) Vec3 {
	turn, tilt := yaw.Dir(), pitch.Dir()
	return Vec3{-turn.Y * tilt.X, tilt.Y, -turn.X * tilt.X}
}

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times k.
func (v Vec3) Scale(k float64) Vec3 { return Vec3{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the dot product.
func (v Vec3) Dot(o Vec3) float64 { return v.X*o.X + v.Y*o.Y + v.Z*o.Z }

// Len returns the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Cross returns the cross product, which is at right angles to both.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{v.Y*o.Z - v.Z*o.Y, v.Z*o.X - v.X*o.Z, v.X*o.Y - v.Y*o.X}
}

// Dist returns the distance to o.
func (v Vec3) Dist(o Vec3) float64 { return v.Sub(o).Len() }

// Unit returns v at length 1, or the zero vector if v is zero.
func (v Vec3) Unit() Vec3 {
	if length := v.Len(); length > 0 {
		return Vec3{v.X / length, v.Y / length, v.Z / length}
	}
	return Vec3{}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec3) Limit(length float64) Vec3 {
	if v.Len() > length {
		return v.Unit().Scale(length)
	}
	return v
}

// Lerp returns the point a share t of the way from v to o.
func (v Vec3) Lerp(o Vec3, t float64) Vec3 { return v.Add(o.Sub(v).Scale(t)) }

// Perp returns a vector as long as v and at right angles to it: level and to the right of someone who
// faces along v, or along +X if v is upright.
func (v Vec3) Perp() Vec3 {
	right := Vec3{X: -v.Z, Z: v.X}.Unit()
	if right == (Vec3{}) {
		right.X = 1
	}
	return right.Scale(v.Len())
}

// Angles returns the direction of v, as [Facing] takes it.
func (v Vec3) Angles() (yaw, pitch Angle) {
	level := v.Ground().Len()
	if level > 0 {
		yaw = Angle(math.Atan2(-v.X, -v.Z))
	}
	return yaw, Angle(math.Atan2(v.Y, level))
}

// Ground returns v seen from above: its X and Z.
func (v Vec3) Ground() Vec2 { return Vec2{v.X, v.Z} }
