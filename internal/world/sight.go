package world

import (
	"math"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
)

// A Sight says who sees the entities of a kind. The zero value is everyone. Otherwise an entity
// is seen by its owner, and by anyone for whom one of the set reasons holds.
type Sight struct {
	Restricted bool
	Team       bool
	// Radius, if set, gives the distance within which a viewpoint sees an entity at Position.
	Radius   func(*World) float64
	Position func(value unsafe.Pointer) geom.Vec3
	Test     func(w *World, viewer, e *Entity) bool
}

// Sees reports whether a player, or a spectator if viewer is nil, may see an entity.
func (w *World) Sees(viewer, e *Entity) bool {
	sight := &e.Kind.Sight
	switch {
	case e.Kind.Unsent:
		return false
	case !sight.Restricted:
		return true
	case viewer == nil:
		return false
	case e.Owner == viewer.Owner:
		return true
	}
	p := viewer.Player()
	if sight.Team && p.Team != 0 {
		if owner := w.Seat(e.Owner); owner != nil && owner.Player().Team == p.Team {
			return true
		}
	}
	if sight.Radius != nil && p.Placed && Within(p.Viewpoint, sight.Position(e.Value), sight.Radius(w), w.Settings().Wrap) {
		return true
	}
	return sight.Test != nil && sight.Test(w, viewer, e)
}

// Within reports whether two points are at most radius apart in a world that may wrap round.
func Within(a, b geom.Vec3, radius float64, wrap geom.Vec3) bool {
	d := a.Sub(b)
	if wrap != (geom.Vec3{}) {
		d = geom.Vec3{X: shortest(d.X, wrap.X), Y: shortest(d.Y, wrap.Y), Z: shortest(d.Z, wrap.Z)}
	}
	return d.Dot(d) <= radius*radius
}

func shortest(d, size float64) float64 {
	if size <= 0 {
		return d
	}
	return d - size*math.RoundToEven(d/size)
}
