package world

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tickwire/tickwire/geom"
)

// An index sorts one kind's entities into cells about as wide as the view radius. It is updated
// only for edited entities, and hashed, so the world needs no bounds.
type index struct {
	buckets [][]entry // cells that share one cost only a few more distances
	shift   int
	radius  float64 // that the cells were sized for; zero until the first query
	wrap    geom.Vec3
	axes    [3]axis
	deep    bool // some entity has left the plane
}

type axis struct {
	width float64
	cells int32 // round a world that wraps, or else zero
}

type entry struct {
	at   geom.Vec3
	slot int32
}

// A place is where an entity is in its kind's index.
type place struct {
	listed     bool
	bucket, at int32
}

func (a axis) cell(v float64) int32 {
	if math.IsNaN(v) {
		return 0
	}
	return int32(min(max(math.Floor(v/a.width), -1<<29), 1<<29))
}

func (a axis) wrapped(cell int32) int32 {
	if a.cells == 0 {
		return cell
	}
	return (cell%a.cells + a.cells) % a.cells
}

// span returns the cells that reach from v - radius to v + radius, each of them once.
func (a axis) span(v, radius float64) (first, last int32) {
	first, last = a.cell(v-radius), a.cell(v+radius)
	if a.cells > 0 {
		last = min(last, first+a.cells-1)
	}
	return first, last
}

func (x *index) bucket(cx, cy, cz int32) int32 {
	hash := uint64(x.axes[0].wrapped(cx))*0x9e3779b97f4a7c15 + uint64(x.axes[1].wrapped(cy))*0xc13fa9a902a6328f +
		uint64(x.axes[2].wrapped(cz))*0x91e10da5c79e7b1d
	return int32(hash >> (x.shift & 63))
}

func (x *index) update(w *World, e *Entity) {
	if x.radius == 0 {
		return
	}
	var at geom.Vec3
	var bucket int32
	if !e.Removed {
		at = e.Kind.Sight.Position(e.Value)
		x.deep = x.deep || at.Z != 0
		bucket = x.bucket(x.axes[0].cell(at.X), x.axes[1].cell(at.Y), x.axes[2].cell(at.Z))
	}
	if old := e.place; old.listed {
		entries := x.buckets[old.bucket]
		if old.bucket == bucket && !e.Removed {
			entries[old.at].at = at
			return
		}
		last := entries[len(entries)-1]
		entries[old.at], w.Slots[last.slot].Entity.place.at = last, old.at
		x.buckets[old.bucket], e.place = entries[:len(entries)-1], place{}
	}
	if !e.Removed {
		e.place = place{true, bucket, int32(len(x.buckets[bucket]))}
		x.buckets[bucket] = append(x.buckets[bucket], entry{at, int32(e.Slot)})
	}
}

func (x *index) rebuild(w *World, entities *List, radius float64, wrap geom.Vec3) {
	order := bits.Len(uint(entities.Len()) | 31)
	*x = index{buckets: make([][]entry, 2<<order), shift: 63 - order, radius: radius, wrap: wrap}
	for i, size := range [3]float64{wrap.X, wrap.Y, wrap.Z} {
		if x.axes[i].width = radius; size > 0 {
			cells := min(max(1, math.Floor(size/radius)), 1<<20)
			x.axes[i] = axis{size / cells, int32(cells)}
		}
	}
	for e := range entities.All {
		e.place = place{}
		x.update(w, e)
	}
}

// near appends the slots of the entities within the kind's radius of a point.
func (x *index) near(w *World, k *Kind, center geom.Vec3, slots []int32) []int32 {
	radius, wrap := min(k.Sight.Radius(w), 1<<40), w.Settings().Wrap
	if !(radius > 0) {
		return slots
	}
	if all := w.All(k); radius > 2*x.radius || radius < x.radius/2 || wrap != x.wrap || all.Len() > len(x.buckets) {
		x.rebuild(w, all, radius, wrap)
	}
	x0, x1 := x.axes[0].span(center.X, radius)
	y0, y1 := x.axes[1].span(center.Y, radius)
	var z0, z1 int32
	if x.deep {
		z0, z1 = x.axes[2].span(center.Z, radius)
	}
	for cz := z0; cz <= z1; cz++ {
		for cy := y0; cy <= y1; cy++ {
			for cx := x0; cx <= x1; cx++ {
				slots = x.sift(x.buckets[x.bucket(cx, cy, cz)], center, radius, slots)
			}
		}
	}
	return slots
}

// sift writes every slot and keeps only those within reach, since no processor could guess which.
func (x *index) sift(entries []entry, center geom.Vec3, radius float64, slots []int32) []int32 {
	n, wraps := len(slots), x.wrap != (geom.Vec3{})
	slots = slices.Grow(slots, len(entries))
	slots = slots[:cap(slots)]
	for i := range entries {
		d := center.Sub(entries[i].at)
		if wraps {
			d = shortestWay(d, x.wrap)
		}
		near := 0
		if d.Dot(d) <= radius*radius {
			near = 1
		}
		slots[n] = entries[i].slot
		n += near
	}
	return slots[:n]
}
