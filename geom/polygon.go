package geom

import "math"

// Polygon is an outline through its corners, in either direction. It may have dents, but must not cross
// itself.
type Polygon []Vec2

// Placed returns p scaled and turned about the origin, and then moved to at. The corners are appended
// to buffer, which may be nil.
func (p Polygon) Placed(buffer Polygon, at Vec2, turn Angle, scale float64) Polygon {
	x := turn.Dir().Scale(scale)
	for _, corner := range p {
		buffer = append(buffer, at.Add(x.Scale(corner.X)).Add(x.Perp().Scale(corner.Y)))
	}
	return buffer
}

func (p Polygon) edge(i int) (from, to Vec2) { return p[i], p[(i+1)%len(p)] }

// side is positive if point is on the Perp side of the line from a along dir, and zero if it is on it.
func side(a, dir, point Vec2) float64 { return dir.Perp().Dot(point.Sub(a)) }

// Contains reports whether point is inside p or on its edge.
func (p Polygon) Contains(point Vec2) (inside bool) {
	for i := range p {
		a, b := p.edge(i)
		aside := side(a, b.Sub(a), point)
		if aside == 0 && a.Sub(point).Dot(b.Sub(point)) <= 0 {
			return true
		}
		if (a.Y > point.Y) != (b.Y > point.Y) && (aside > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// HitPolygon returns how far along the ray first meets p: 0 if it starts inside.
func (r Ray) HitPolygon(p Polygon) (distance float64, ok bool) {
	if p.Contains(r.From) {
		return 0, true
	}
	if distance = r.toOutline(p); math.IsInf(distance, 1) {
		return 0, false
	}
	return distance, true
}

// toOutline returns how far along the ray first meets an edge of p, or infinity.
func (r Ray) toOutline(p Polygon) float64 {
	nearest := math.Inf(1)
	for i := range p {
		a, b := p.edge(i)
		// Two edges judge their shared corner by the same number, so no ray slips between them.
		sideA, sideB := side(r.From, r.Dir, a), side(r.From, r.Dir, b)
		if sideA == sideB || min(sideA, sideB) > 0 || max(sideA, sideB) < 0 {
			continue
		}
		if along := a.Lerp(b, sideA/(sideA-sideB)).Sub(r.From).Dot(r.Dir); along >= 0 {
			nearest = min(nearest, along)
		}
	}
	return nearest
}

// Meets reports whether p and o have a point in common.
func (p Polygon) Meets(o Polygon) bool {
	for i := range p {
		a, b := p.edge(i)
		if distance, ok := (Ray{a, b.Sub(a).Unit()}).HitPolygon(o); ok && distance <= a.Dist(b) {
			return true
		}
	}
	return len(o) > 0 && p.Contains(o[0])
}

// Sweep slides p by move, and returns how far it gets before it meets o: 0 if it does already. However
// long the move, it cannot skip over o. If both are moving, give p's move less o's.
func (p Polygon) Sweep(move Vec2, o Polygon) (distance float64, hit bool) {
	if p.Meets(o) {
		return 0, true
	}
	// The first contact is always between a corner of one and an edge of the other.
	dir, nearest := move.Unit(), math.Inf(1)
	for _, corner := range p {
		nearest = min(nearest, Ray{corner, dir}.toOutline(o))
	}
	for _, corner := range o {
		nearest = min(nearest, Ray{corner, dir.Scale(-1)}.toOutline(p))
	}
	if nearest > move.Len() {
		return 0, false
	}
	return nearest, true
}
