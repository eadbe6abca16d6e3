package arena

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// A Level is the arena's geometry. The rules collide with it, and the page draws it.
type Level struct {
	// Floor is where fighters can be, at height 0.
	Floor  geom.Rect
	Solids []Solid
}

// Map holds the level.
var Map = tickwire.NewLevel[Level]()

// A Solid is a block, or a ramp that fills the lower half of one.
type Solid struct {
	geom.Box
	// Uphill is the way along the ground that a ramp rises, or zero for a block.
	Uphill geom.Vec2
	// Look tells the page how to paint it.
	Look string
}

// buildLevel lays out the west half, and turns it round to make the east, so that neither team is favoured.
func buildLevel() Level {
	block := func(look string, x0, x1, z0, z1, bottom, top float64) Solid {
		return Solid{Box: geom.Box{Min: geom.V3(x0, bottom, z0), Max: geom.V3(x1, top, z1)}, Look: look}
	}
	ramp := func(x0, x1, z0, z1, uphillX float64) Solid {
		s := block("ramp", x0, x1, z0, z1, 0, 3)
		s.Uphill.X = uphillX
		return s
	}
	west := []Solid{
		block("wall", -31, -30, -21, 21, 0, 4.5),
		block("wall", -30, 30, -21, -20, 0, 4.5),

		// The deck in the middle is reached by a ramp, or by two jumps.
		ramp(-13, -5, -2, 2, 1),
		block("wall", -5, -4, -5, -4, 0, 2.6),
		block("wall", -5, -4, 4, 5, 0, 2.6),
		block("deck", -3, 3, 5, 9, 0, 1.5),
		block("crate", -3.6, -2.4, -4.6, -2.2, 3, 4.2),

		block("deck", -24, -16, -20, -14, 0, 3),
		ramp(-16, -8, -20, -16, -1),
		block("team", -20, -16, -14.5, -14, 3, 4.1),

		block("team", -23, -22, -4, 4, 0, 3.4),
		block("deck", -20, -14, 12, 17, 0, 1.5),
		block("team", -11, -10, 7, 13, 0, 3.4),
		block("wall", -6, 0, -13.5, -12.5, 0, 2.6),
		block("crate", -17, -15, -8, -6, 0, 1.2),
		block("crate", -11, -9, -10, -8, 0, 2),
		block("crate", -18, -16, 4, 6, 0, 1.2),
		block("crate", -6, -4, 15, 17, 0, 1.2),
	}
	level := Level{
		Floor:  geom.Rect{Min: geom.V(-30, -20), Max: geom.V(30, 20)},
		Solids: []Solid{block("floor", -31, 31, -21, 21, -1, 0), block("deck", -5, 5, -5, 5, 2.6, 3)},
	}
	for _, s := range west {
		east := block(s.Look, -s.Max.X, -s.Min.X, -s.Max.Z, -s.Min.Z, s.Min.Y, s.Max.Y)
		east.Uphill = s.Uphill.Scale(-1)
		level.Solids = append(level.Solids, s, east)
	}
	return level
}

// gradient returns how much the top rises for each metre along X and Z.
func (s *Solid) gradient() geom.Vec2 {
	size := s.Max.Sub(s.Min)
	return geom.V(s.Uphill.X*size.Y/size.X, s.Uphill.Y*size.Y/size.Z)
}

// topNear returns the height of the part of the top that is nearest to a place on the ground.
func (s *Solid) topNear(place geom.Vec2) float64 {
	if s.Uphill == (geom.Vec2{}) {
		return s.Max.Y
	}
	middle := s.Center()
	return middle.Y + s.gradient().Dot(s.Ground().Clamp(place).Sub(middle.Ground()))
}

func (s *Solid) hitBy(ray geom.Ray3) (distance float64, ok bool) {
	if distance, ok = ray.HitBox(s.Box); !ok || s.Uphill == (geom.Vec2{}) {
		return distance, ok
	}
	entry := ray.At(distance)
	above := entry.Y - s.topNear(entry.Ground())
	if above <= 0 {
		return distance, true
	}
	// It came in over the slope, and must come down to it before it leaves.
	descent := s.gradient().Dot(ray.Dir.Ground()) - ray.Dir.Y
	if descent <= 0 {
		return 0, false
	}
	distance += above / descent
	return distance, s.Contains(ray.At(distance))
}

// reach returns how far a ray gets, up to limit.
func (l Level) reach(ray geom.Ray3, limit float64) float64 {
	for i := range l.Solids {
		if distance, ok := l.Solids[i].hitBy(ray); ok {
			limit = min(limit, distance)
		}
	}
	return limit
}

func (l Level) inSight(from, to geom.Vec3) bool {
	distance := from.Dist(to)
	return l.reach(geom.Ray3{From: from, Dir: to.Sub(from).Unit()}, distance) == distance
}
