// Package geom holds the vectors, angles and shapes that rules are written with.
//
// Everything here gives the same answer on a server and in a browser, and a degenerate argument
// (a zero vector, two shapes on one spot) gives a usable answer, never NaN.
package geom

import "math"

// Vec2 is a point or a direction in the plane.
type Vec2 struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec2 { return Vec2{x, y} }

// Add returns v + o.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Y - o.Y} }

// Scale returns v times k.
func (v Vec2) Scale(k float64) Vec2 { return Vec2{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec2) Dot(o Vec2) float64 { return v.X*o.X + v.Y*o.Y }

// Len returns the length.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance to o.
func (v Vec2) Dist(o Vec2) float64 { return v.Sub(o).Len() }

// Unit returns v at length 1, or the zero vector if v is zero.
func (v Vec2) Unit() Vec2 {
	if length := v.Len(); length > 0 {
		return Vec2{v.X / length, v.Y / length}
	}
	return Vec2{}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec2) Limit(length float64) Vec2 {
	if v.Len() > length {
		return v.Unit().Scale(length)
	}
	return v
}

// Angle returns the direction of v.
func (v Vec2) Angle() Angle { return Angle(math.Atan2(v.Y, v.X)) }

// Lerp returns the point a share t of the way from v to o.
func (v Vec2) Lerp(o Vec2, t float64) Vec2 { return v.Add(o.Sub(v).Scale(t)) }

// Perp returns v turned a quarter, from +X towards +Y.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// AtHeight returns the point in space that is y above v, taking v as a place on the ground.
// It undoes [Vec3.Ground].
func (v Vec2) AtHeight(y float64) Vec3 { return Vec3{v.X, y, v.Y} }
