package steer

import (
	"math"
	"slices"

	"github.com/tickwire/tickwire/geom"
)

// A Crowd flocks any number of agents in time proportional to that number. It is working memory, not
// state: it does not belong in the world, and once it has grown to fit it allocates nothing. The zero
// value is ready. It is not safe for concurrent use, so rooms share crowds through a sync.Pool.
type Crowd[V geom.Vector[V]] struct {
	// Members are sorted into cells, and visited in that order, so that neighbours in the world are
	// neighbours in memory. The cells repeat across the world like tiles, so it needs no bounds.
	side    int     // cells along each axis: a power of two
	cells   []int32 // each agent's
	starts  []int32 // where each cell's members begin
	order   []int32 // of the agents, by cell
	members []member
	forces  []V
}

// Flock returns a force for each agent. The slice is valid until the next call.
func (c *Crowd[V]) Flock(agents []Agent[V], rules Flocking) []V {
	c.sort(agents, max(rules.Radius, rules.Space))
	c.forces = resize(c.forces, len(agents))
	var room [18][]member
	for cell := range len(c.starts) - 1 {
		members := c.span(cell, cell)
		if len(members) == 0 {
			continue
		}
		around := c.around(cell, room[:0])
		for _, m := range members {
			near := neighbours{of: m}
			for _, others := range around {
				near.add(others, &rules)
			}
			c.forces[m.index] = flockForce[V](&near, &rules)
		}
	}
	return c.forces
}

func (c *Crowd[V]) sort(agents []Agent[V], cellSize float64) {
	layers := func() int { return max(1, c.side*depth[V]()) }
	for c.side = 4; c.side*c.side*layers() < len(agents)/2; {
		c.side *= 2
	}
	c.cells, c.members = resize(c.cells, len(agents)), resize(c.members, len(agents))
	c.order = resize(c.order, len(agents))
	c.starts = resize(c.starts, c.side*c.side*layers()+1)
	clear(c.starts)
	for i := range agents {
		p := lift(agents[i].Pos).Scale(1 / cellSize)
		c.cells[i] = int32((c.wrap(p.Z)*c.side+c.wrap(p.Y))*c.side + c.wrap(p.X))
		c.starts[c.cells[i]]++
	}
	for cell := 1; cell < len(c.starts); cell++ {
		c.starts[cell] += c.starts[cell-1]
	}
	for i, cell := range c.cells {
		c.starts[cell]--
		c.order[c.starts[cell]] = int32(i)
	}
	for at, i := range c.order { // scattered reads overlap, where scattered writes of this size would not
		c.members[at] = memberOf(agents, int(i))
	}
}

// wrap returns the cell of a coordinate. Machines disagree on the integer value of NaN and of huge floats.
func (c *Crowd[V]) wrap(x float64) int {
	if math.Abs(x) < 1<<30 {
		return int(math.Floor(x)) & (c.side - 1)
	}
	return 0
}

// around appends the members of a cell and of those that touch it, a row at a time.
func (c *Crowd[V]) around(cell int, rows [][]member) [][]member {
	last, reach := c.side-1, depth[V]()
	x, y, z := cell&last, cell/c.side&last, cell/c.side/c.side
	for dz := -reach; dz <= reach; dz++ {
		for dy := -1; dy <= 1; dy++ {
			row := ((z+dz)&last*c.side + (y+dy)&last) * c.side
			rows = append(rows, c.span(row+max(x-1, 0), row+min(x+1, last)))
			if x == 0 || x == last {
				rows = append(rows, c.span(row+last-x, row+last-x))
			}
		}
	}
	return rows
}

func (c *Crowd[V]) span(first, last int) []member {
	return c.members[c.starts[first]:c.starts[last+1]]
}

func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
