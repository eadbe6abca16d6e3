package geom

import (
	"iter"
	"math"
)

// Grid finds the values near a point without looking at the others. Refill it every tick with Clear
// and Add: once it has grown to fit, it allocates nothing. It is not safe for concurrent use.
type Grid[T any] struct{ space Grid3[T] }

// NewGrid returns an empty grid of square cells over bounds. A cell about as wide as the usual search
// is fastest. Positions outside bounds are still found, more slowly.
func NewGrid[T any](bounds Rect, cell float64) *Grid[T] {
	return &Grid[T]{*NewGrid3[T](Box{bounds.Min.AtHeight(0), bounds.Max.AtHeight(0)}, cell)}
}

// Clear empties the grid, in time proportional to what was added.
func (g *Grid[T]) Clear() { g.space.Clear() }

// Add puts value at pos.
func (g *Grid[T]) Add(pos Vec2, value T) { g.space.Add(pos.AtHeight(0), value) }

// Near yields the values at most radius from center. The order depends only on what was added, so it
// is the same on a server and in a browser. Do not call Clear while ranging over it.
func (g *Grid[T]) Near(center Vec2, radius float64) iter.Seq[T] {
	// Small enough to inline, which keeps the caller's loop body off the heap.
	return func(yield func(T) bool) { g.space.search(Sphere{center.AtHeight(0), radius}, yield) }
}

// Grid3 is a [Grid] in space.
type Grid3[T any] struct {
	origin  Vec3
	cell    float64
	x, y, z int     // cells along each axis
	newest  []int32 // for each cell, 1 + the index of its last entry, or 0
	entries []gridEntry[T]
}

type gridEntry[T any] struct {
	pos      Vec3
	cell     int32
	previous int32 // 1 + the index of the entry before it in its cell, or 0
	value    T
}

// These bound a grid's memory whatever cell size is asked for.
const (
	maxCellsPerSide = 1024
	maxCells        = maxCellsPerSide * maxCellsPerSide
)

// NewGrid3 is [NewGrid] with cubes for cells.
func NewGrid3[T any](bounds Box, cell float64) *Grid3[T] {
	size := bounds.Max.Sub(bounds.Min)
	g := &Grid3[T]{origin: bounds.Min}
	g.cell = max(cell, max(size.X, size.Y, size.Z)/maxCellsPerSide, math.SmallestNonzeroFloat64)
	for ; ; g.cell *= 2 {
		g.x, g.y, g.z = maxCellsPerSide, maxCellsPerSide, maxCellsPerSide
		x, y, z := g.locate(bounds.Max)
		if g.x, g.y, g.z = x+1, y+1, z+1; g.x*g.y*g.z <= maxCells {
			break
		}
	}
	g.newest = make([]int32, g.x*g.y*g.z)
	return g
}

// Clear is [Grid.Clear].
func (g *Grid3[T]) Clear() {
	for i := range g.entries {
		g.newest[g.entries[i].cell] = 0
	}
	clear(g.entries)
	g.entries = g.entries[:0]
}

// Add puts value at pos.
func (g *Grid3[T]) Add(pos Vec3, value T) {
	cell := g.cellAt(g.locate(pos))
	g.entries = append(g.entries, gridEntry[T]{pos, int32(cell), g.newest[cell], value})
	g.newest[cell] = int32(len(g.entries))
}

// Near is [Grid.Near].
func (g *Grid3[T]) Near(center Vec3, radius float64) iter.Seq[T] {
	return func(yield func(T) bool) { g.search(Sphere{center, radius}, yield) }
}

func (g *Grid3[T]) search(area Sphere, yield func(T) bool) {
	if area.Radius < 0 {
		return
	}
	box := Cube(area.Center, area.Radius)
	firstX, firstY, firstZ := g.locate(box.Min)
	lastX, lastY, lastZ := g.locate(box.Max)
	for y := firstY; y <= lastY; y++ {
		for z := firstZ; z <= lastZ; z++ {
			for x := firstX; x <= lastX; x++ {
				for next := g.newest[g.cellAt(x, y, z)]; next != 0; {
					entry := &g.entries[next-1]
					next = entry.previous
					if area.Contains(entry.pos) && !yield(entry.value) {
						return
					}
				}
			}
		}
	}
}

func (g *Grid3[T]) cellAt(x, y, z int) int { return (y*g.z+z)*g.x + x }

func (g *Grid3[T]) locate(pos Vec3) (x, y, z int) {
	offset := pos.Sub(g.origin)
	return g.index(offset.X, g.x), g.index(offset.Y, g.y), g.index(offset.Z, g.z)
}

// index returns which of count cells holds offset. It clamps before it converts, because machines
// disagree on the integer value of NaN and of huge floats.
func (g *Grid3[T]) index(offset float64, count int) int {
	if cells := offset / g.cell; cells > 0 {
		return int(min(cells, float64(count-1)))
	}
	return 0
}
