package geom

import "math"

// Ray is a half-line. Dir has length 1; a ray whose Dir is zero hits only what it starts in.
type Ray struct{ From, Dir Vec2 }

// At returns the point a distance along the ray.
func (r Ray) At(distance float64) Vec2 { return r.From.Add(r.Dir.Scale(distance)) }

// HitCircle returns how far along the ray first meets c: 0 if it starts inside.
func (r Ray) HitCircle(c Circle) (distance float64, ok bool) {
	if c.Contains(r.From) {
		return 0, true
	}
	toCenter := c.Center.Sub(r.From)
	along := toCenter.Dot(r.Dir)
	aside := toCenter.Sub(r.Dir.Scale(along))
	return enterChord(along, c.Radius*c.Radius-aside.Dot(aside))
}

// enterChord returns where a ray enters a round shape whose centre is level with along.
func enterChord(along, halfChordSquared float64) (distance float64, ok bool) {
	if along <= 0 || halfChordSquared < 0 {
		return 0, false
	}
	return max(along-math.Sqrt(halfChordSquared), 0), true
}

// HitRect returns how far along the ray first meets box: 0 if it starts inside.
func (r Ray) HitRect(box Rect) (distance float64, ok bool) {
	enterX, leaveX := crossing(r.From.X, r.Dir.X, box.Min.X, box.Max.X)
	enterY, leaveY := crossing(r.From.Y, r.Dir.Y, box.Min.Y, box.Max.Y)
	if enter := max(enterX, enterY, 0); enter <= min(leaveX, leaveY) {
		return enter, true
	}
	return 0, false
}

// crossing returns the stretch of a ray that lies between low and high on one axis.
func crossing(from, dir, low, high float64) (enter, leave float64) {
	switch {
	case dir != 0:
		a, b := (low-from)/dir, (high-from)/dir
		return min(a, b), max(a, b)
	case low <= from && from <= high:
		return 0, math.MaxFloat64
	default:
		return 0, -1
	}
}
