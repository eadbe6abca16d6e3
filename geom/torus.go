package geom

import "math"

// Torus is a plane that wraps round, from 0 to its size on each axis where that is not 0.
type Torus struct{ Width, Height float64 }

// Wrap brings a place that is off one edge back in at the other.
func (t Torus) Wrap(p Vec2) Vec2 {
	return Vec2{wrapFrom(0, p.X, t.Width), wrapFrom(0, p.Y, t.Height)}
}

// Gap returns the shortest move between two places, which may cross an edge. To test two shapes, put
// one at the origin and the other at the gap.
func (t Torus) Gap(from, to Vec2) Vec2 {
	return Vec2{wrapFrom(-t.Width/2, to.X-from.X, t.Width), wrapFrom(-t.Height/2, to.Y-from.Y, t.Height)}
}

func wrapFrom(low, x, size float64) float64 {
	if size == 0 {
		return x
	}
	return x - size*math.Floor((x-low)/size)
}
