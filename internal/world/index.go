package world

import (
	"maps"
	"math"

	"github.com/tickwire/tickwire/geom"
)

// An index sorts one kind's entities into cells about as wide as the view radius. It is updated
// only for edited entities, and hashed, so the world needs no bounds.
type index struct {
	cells  map[uint64]*cell
	radius float64 // that the cells were sized for; zero until the first query
	wrap   geom.Vec3
	axes   [3]axis
	deep   bool // some entity has left the plane
	count  int
}

type axis struct {
	width float64
	cells int32 // round a world that wraps, or else zero
}

type cell struct {
	key     uint64
	entries []entry
}

type entry struct {
	at     geom.Vec3
	entity *Entity
}

// A place is where an entity is in its kind's index.
type place struct {
	cell *cell
	at   int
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

// key may be the same for cells that are very far apart, which costs only a few more distances.
func (x *index) key(cx, cy, cz int32) uint64 {
	const mask = 1<<21 - 1
	return uint64(x.axes[0].wrapped(cx)&mask) | uint64(x.axes[1].wrapped(cy)&mask)<<21 | uint64(x.axes[2].wrapped(cz)&mask)<<42
}

func (x *index) update(e *Entity) {
	if x.radius == 0 {
		return
	}
	var at geom.Vec3
	var key uint64
	if !e.Removed {
		at = e.Kind.Sight.Position(e.Value)
		x.deep = x.deep || at.Z != 0
		key = x.key(x.axes[0].cell(at.X), x.axes[1].cell(at.Y), x.axes[2].cell(at.Z))
	}
	if c := e.place.cell; c != nil {
		if c.key == key && !e.Removed {
			c.entries[e.place.at].at = at
			return
		}
		last := c.entries[len(c.entries)-1]
		c.entries[e.place.at], last.entity.place.at = last, e.place.at
		c.entries, e.place = c.entries[:len(c.entries)-1], place{}
		x.count--
	}
	if !e.Removed {
		c := x.cell(key)
		e.place, c.entries = place{c, len(c.entries)}, append(c.entries, entry{at, e})
		x.count++
	}
}

func (x *index) cell(key uint64) *cell {
	c := x.cells[key]
	if c == nil {
		if len(x.cells) > 2*x.count+4096 { // empty cells are kept for reuse, but not for ever
			maps.DeleteFunc(x.cells, func(_ uint64, c *cell) bool { return len(c.entries) == 0 })
		}
		c = &cell{key: key}
		x.cells[key] = c
	}
	return c
}

func (x *index) rebuild(entities *List, radius float64, wrap geom.Vec3) {
	*x = index{cells: map[uint64]*cell{}, radius: radius, wrap: wrap}
	for i, size := range [3]float64{wrap.X, wrap.Y, wrap.Z} {
		if x.axes[i].width = radius; size > 0 {
			cells := min(max(1, math.Floor(size/radius)), 1<<20)
			x.axes[i] = axis{size / cells, int32(cells)}
		}
	}
	for e := range entities.All {
		e.place = place{}
		x.update(e)
	}
}

func (x *index) near(w *World, k *Kind, center geom.Vec3, see func(*Entity)) {
	radius, wrap := min(k.Sight.Radius(w), 1<<40), w.Settings().Wrap
	if !(radius > 0) {
		return
	}
	if radius > 2*x.radius || radius < x.radius/2 || wrap != x.wrap {
		x.rebuild(w.All(k), radius, wrap)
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
				c := x.cells[x.key(cx, cy, cz)]
				for i := 0; c != nil && i < len(c.entries); i++ {
					if within(center, c.entries[i].at, radius, wrap) {
						see(c.entries[i].entity)
					}
				}
			}
		}
	}
}
