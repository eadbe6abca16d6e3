package world

import (
	"math"
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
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
		return sight.Test != nil && sight.Test(w, nil, e)
	case e.Owner == viewer.Owner:
		return true
	}
	p := viewer.Player()
	if sight.Team && p.Team != 0 {
		if owner := w.Seat(e.Owner); owner != nil && owner.Player().Team == p.Team {
			return true
		}
	}
	if sight.Radius != nil && p.Placed && within(p.Viewpoint, sight.Position(e.Value), sight.Radius(w), w.Settings().Wrap) {
		return true
	}
	return sight.Test != nil && sight.Test(w, viewer, e)
}

// Visible appends the slot of each entity of a restricted kind that a viewer may see, perhaps more than
// once. It costs what is seen, unless the kind has a Test. The world must be committed.
func (w *World) Visible(viewer *Entity, k *Kind, slots []int32) []int32 {
	sight := &k.Sight
	if sight.Test != nil {
		for e := range w.All(k).All {
			if w.Sees(viewer, e) {
				slots = append(slots, int32(e.Slot))
			}
		}
	}
	if sight.Test != nil || viewer == nil {
		return slots
	}
	p := viewer.Player()
	for e := range w.Owned(k, p.Seat).All {
		slots = append(slots, int32(e.Slot))
	}
	if sight.Team && p.Team != 0 {
		for mate := range w.Players().All {
			if mate.Player().Team == p.Team {
				for e := range w.Owned(k, mate.Owner).All {
					slots = append(slots, int32(e.Slot))
				}
			}
		}
	}
	if sight.Radius != nil && p.Placed {
		slots = w.tables[k.Index].index.near(w, k, p.Viewpoint, slots)
	}
	return slots
}

// MaskMessage is mask for a message, which may name what its own tick removed.
func (w *World) MaskMessage(viewer *Entity, t *schema.Type, p unsafe.Pointer) (hid bool) {
	hid, _ = w.mask(viewer, t, p, w.findRecent)
	return hid
}

// mask zeroes each reference, in the value at p, to something that a viewer may not see. It
// reports whether there was one, and whether there was any to what is not seen by everyone.
func (w *World) mask(viewer *Entity, t *schema.Type, p unsafe.Pointer, find func(ID) *Entity) (hid, restricted bool) {
	t.Visit(p, schema.Owner, func(field *schema.Type, p unsafe.Pointer) {
		id := (*ID)(p)
		if field.Class != schema.Ref || *id == 0 {
			return
		}
		e := find(*id)
		if e == nil && *id%2 == publicIDs || e != nil && e.Kind.series() == publicIDs {
			return
		}
		if restricted = true; e == nil || !w.Sees(viewer, e) {
			*id, hid = 0, true
		}
	})
	return hid, restricted
}

func (w *World) findRecent(id ID) *Entity {
	if e := w.Find(id); e != nil {
		return e
	}
	if i := slices.IndexFunc(w.Gone, func(e *Entity) bool { return e.ID == id }); i >= 0 {
		return w.Gone[i]
	}
	return nil
}

// LoadMasked is Load as one viewer may know it. It also returns mask's second result.
func (w *World) LoadMasked(viewer, e *Entity, audience schema.Audience) (row rows.Row, restricted bool) {
	value, masked := e.Value, w.tables[e.Kind.Index].sampled
	e.Kind.Type.Copy(masked, value)
	_, restricted = w.mask(viewer, e.Kind.Type, masked, w.Find)
	e.Value = masked
	row = w.Load(e, audience)
	e.Value = value
	return row, restricted
}

// within reports whether two points are at most radius apart in a world that may wrap round.
func within(a, b geom.Vec3, radius float64, wrap geom.Vec3) bool {
	d := shortestWay(a.Sub(b), wrap)
	return d.Dot(d) <= radius*radius
}

func shortestWay(d, wrap geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: shortest(d.X, wrap.X), Y: shortest(d.Y, wrap.Y), Z: shortest(d.Z, wrap.Z)}
}

func shortest(d, size float64) float64 {
	if size <= 0 {
		return d
	}
	return d - size*math.RoundToEven(d/size)
}
