package geom

// Vector is [Vec2] or [Vec3], for code that is written once for both.
type Vector[V any] interface {
	Vec2 | Vec3
	Add(V) V
	Sub(V) V
	Scale(float64) V
	Dot(V) float64
	Len() float64
	Dist(V) float64
	Unit() V
	Limit(float64) V
	Lerp(V, float64) V
	Perp() V
}

// A Shape is a solid with no dents: a Circle or a Rect, a Sphere, a Box or a Capsule, or your own.
type Shape[V any] interface {
	// Clamp returns the point of the shape that is nearest to p: p itself if it is inside.
	Clamp(p V) V
}

// touching is the gap at which a sweep counts as having arrived.
const touching = 1e-9

// Sweep moves a ball in a straight line, and returns how far it gets before it runs into shape.
// A ball that already reaches into the shape is free to move away, unless its centre is inside.
func Sweep[V Vector[V], S Shape[V]](from, to V, radius float64, shape S) (distance float64, hit bool) {
	dir, length := to.Sub(from).Unit(), from.Dist(to)
	// The shape lies wholly behind the plane at its nearest point, so it is safe to jump to that plane.
	for range 64 {
		at := from.Add(dir.Scale(distance))
		toShape := shape.Clamp(at).Sub(at)
		gap := toShape.Len()
		if gap <= touching {
			break
		}
		closing := toShape.Dot(dir) / gap
		if !(closing > touching) || gap-radius > closing*(length-distance) {
			return 0, false
		}
		if gap-radius <= touching {
			break
		}
		distance += (gap - radius) / closing
	}
	return distance, true
}
