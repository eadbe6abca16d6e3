package geom

import "math"

// Quat is a rotation in space. The zero value counts as no rotation. A field of this type is sent
// as its three smallest parts, and interpolated on the sphere.
type Quat struct{ X, Y, Z, W float64 }

func (q Quat) dot(o Quat) float64 { return q.X*o.X + q.Y*o.Y + q.Z*o.Z + q.W*o.W }

// Unit returns q at length 1.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.dot(q))
	if !(length > 0) || math.IsInf(length, 0) {
		return Quat{W: 1}
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Slerp returns the rotation a share t of the shortest way from q to o, at a steady pace.
func (q Quat) Slerp(o Quat, t float64) Quat {
	q, o = q.Unit(), o.Unit()
	cos, a, b := q.dot(o), 1-t, t
	if sin := math.Sqrt(max(0, 1-cos*cos)); sin > 1e-6 {
		arc := math.Atan2(sin, math.Abs(cos))
		a, b = math.Sin(a*arc), math.Sin(b*arc)
	}
	if cos < 0 {
		b = -b
	}
	return Quat{a*q.X + b*o.X, a*q.Y + b*o.Y, a*q.Z + b*o.Z, a*q.W + b*o.W}.Unit()
}
