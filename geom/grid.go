package geom

import "iter"

// maxCellsPerSide bounds a grid's memory whatever cell size is asked for.
const maxCellsPerSide = 1024

// Grid finds the values near a point without looking at the others. Refill it every tick with Clear
// and Add: once it has grown to fit, it allocates nothing. It is not safe for concurrent use.
type Grid[T any] struct {
	origin        Vec2
	cell          float64
	columns, rows int
	newest        []int32 // for each cell, 1 + the index of its last entry, or 0
	entries       []gridEntry[T]
}

type gridEntry[T any] struct {
	pos      Vec2
	cell     int32
	previous int32 // 1 + the index of the entry before it in its cell, or 0
	value    T
}

// NewGrid returns an empty grid of square cells over bounds. A cell about as wide as the usual search
// is fastest. Positions outside bounds are still found, more slowly.
func NewGrid[T any](bounds Rect, cell float64) *Grid[T] {
	size := bounds.Max.Sub(bounds.Min)
	g := &Grid[T]{origin: bounds.Min, cell: max(cell, size.X/maxCellsPerSide, size.Y/maxCellsPerSide)}
	g.columns = g.index(size.X, maxCellsPerSide) + 1
	g.rows = g.index(size.Y, maxCellsPerSide) + 1
	g.newest = make([]int32, g.columns*g.rows)
	return g
}

// Clear empties the grid, in time proportional to what was added.
func (g *Grid[T]) Clear() {
	for i := range g.entries {
		g.newest[g.entries[i].cell] = 0
	}
	clear(g.entries)
	g.entries = g.entries[:0]
}

// Add puts value at pos.
func (g *Grid[T]) Add(pos Vec2, value T) {
	column, row := g.locate(pos)
	cell := row*g.columns + column
	g.entries = append(g.entries, gridEntry[T]{pos, int32(cell), g.newest[cell], value})
	g.newest[cell] = int32(len(g.entries))
}

// Near yields the values at most radius from center. The order depends only on what was added, so it
// is the same on a server and in a browser. Do not call Clear while ranging over it.
func (g *Grid[T]) Near(center Vec2, radius float64) iter.Seq[T] {
	// Small enough to inline, which keeps the caller's loop body off the heap.
	return func(yield func(T) bool) { g.search(Circle{center, radius}, yield) }
}

func (g *Grid[T]) search(area Circle, yield func(T) bool) {
	if area.Radius < 0 {
		return
	}
	box := Square(area.Center, area.Radius)
	firstColumn, firstRow := g.locate(box.Min)
	lastColumn, lastRow := g.locate(box.Max)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			for next := g.newest[row*g.columns+column]; next != 0; {
				entry := &g.entries[next-1]
				next = entry.previous
				if area.Contains(entry.pos) && !yield(entry.value) {
					return
				}
			}
		}
	}
}

func (g *Grid[T]) locate(pos Vec2) (column, row int) {
	return g.index(pos.X-g.origin.X, g.columns), g.index(pos.Y-g.origin.Y, g.rows)
}

// index returns which of count cells holds offset. It clamps before it converts, because machines
// disagree on the integer value of NaN and of huge floats.
func (g *Grid[T]) index(offset float64, count int) int {
	if cells := offset / g.cell; cells > 0 {
		return int(min(cells, float64(count-1)))
	}
	return 0
}
