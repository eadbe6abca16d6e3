package geom

import "math"

// Angle is a direction in radians, from +X towards +Y. A field of this type is interpolated the
// short way round, and clients receive it between -π and π.
type Angle float64

// Dir returns the unit vector that points along a.
func (a Angle) Dir() Vec2 {
	sin, cos := math.Sincos(float64(a))
	return Vec2{cos, sin}
}

// To returns the shortest turn from a to b, between -π and π.
func (a Angle) To(b Angle) Angle {
	return Angle(math.Remainder(float64(b-a), 2*math.Pi))
}
