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

// Turn returns the rotation by an angle about an axis, anticlockwise when the axis points at you.
func Turn(axis Vec3, by Angle) Quat {
	half := (by / 2).Dir()
	v := axis.Unit().Scale(half.Y)
	return Quat{v.X, v.Y, v.Z, half.X}.Unit()
}

// YawPitchRoll returns the rotation that faces as [Facing] does, and is then banked to the left by roll.
// In three.js it is the Euler angles (pitch, yaw, roll) in the order "YXZ".
func YawPitchRoll(yaw, pitch, roll Angle) Quat {
	return Turn(Vec3{Y: 1}, yaw).Mul(Turn(Vec3{X: 1}, pitch)).Mul(Turn(Vec3{Z: 1}, roll))
}

// TurnBetween returns the smallest rotation that takes one direction to another.
func TurnBetween(from, to Vec3) Quat {
	from, to = from.Unit(), to.Unit()
	axis, w := from.Cross(to), 1+from.Dot(to)
	if w < 1e-12 {
		axis, w = from.Perp(), 0 // opposite ways: any half turn will do
	}
	return Quat{axis.X, axis.Y, axis.Z, w}.Unit()
}

// LookAlong returns the rotation that faces along forward, with its top as near to up as that allows.
func LookAlong(forward, up Vec3) Quat {
	yaw, pitch := forward.Angles()
	up = YawPitchRoll(yaw, pitch, 0).Inverse().Rotate(up)
	if math.Abs(up.X)+math.Abs(up.Y) <= 1e-9*math.Abs(up.Z) {
		return YawPitchRoll(yaw, pitch, 0)
	}
	return YawPitchRoll(yaw, pitch, V(up.Y, -up.X).Angle())
}

// Mul returns the rotation that is o and then q.
func (q Quat) Mul(o Quat) Quat {
	q, o = q.Unit(), o.Unit()
	a, b := Vec3{q.X, q.Y, q.Z}, Vec3{o.X, o.Y, o.Z}
	v := b.Scale(q.W).Add(a.Scale(o.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, q.W*o.W - a.Dot(b)}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W}.Unit() }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	q = q.Unit()
	axis := Vec3{q.X, q.Y, q.Z}
	twice := axis.Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(axis.Cross(twice))
}

// Forward returns the way that q faces: where it takes -Z.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: -1}) }

// AngleTo returns the size of the smallest turn from q to o, from 0 to π.
func (q Quat) AngleTo(o Quat) Angle {
	turn := q.Inverse().Mul(o)
	return Angle(2 * math.Atan2(Vec3{turn.X, turn.Y, turn.Z}.Len(), math.Abs(turn.W)))
}

// Towards returns q turned the shortest way to o, by at most limit.
func (q Quat) Towards(o Quat, limit Angle) Quat {
	limit = max(limit, 0)
	if whole := q.AngleTo(o); whole > limit {
		return q.Slerp(o, float64(limit/whole))
	}
	return o.Unit()
}
