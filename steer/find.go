package steer

import (
	"math"
	"slices"
	"sync"

	"github.com/tickwire/tickwire/geom"
)

// maxSpots bounds the time and memory of one search.
const maxSpots = 1 << 15

// A Terrain is where [FindPath] may go.
type Terrain[V geom.Vector[V], S geom.Shape[V]] struct {
	// Bounds is the area that a path stays in. Nil means anywhere.
	Bounds geom.Shape[V]
	// Obstacles is what it goes round.
	Obstacles []S
	// Radius is the room that it keeps from them.
	Radius float64
	// Step is how finely it searches. It finds every gap that is wider than two radii and a step.
	// Zero means Radius, or with no radius a sixteenth of the distance to the goal.
	Step float64
}

// FindPath returns a short way from one point to another, with a point at each turn. If there is none,
// or none turns up in 32,768 spots, it returns false and the way to the nearest place that it could reach.
//
// It needs no preparation, so obstacles may change between calls. A search is slow beside a tick
// of steering: keep the path, and search again when the goal has moved.
func FindPath[V geom.Vector[V], S geom.Shape[V]](terrain Terrain[V, S], from, to V) (path Path[V], found bool) {
	if terrain.Step <= 0 {
		terrain.Step = terrain.Radius
	}
	if terrain.Step <= 0 {
		terrain.Step = from.Dist(to) / 16
	}
	s := search[V, S]{Terrain: terrain, from: from, to: to}
	// A goal that stands against a wall can still be walked up to.
	s.lastRadius = min(s.Radius, s.clearance(to)*0.99)
	if s.inBounds(to) && Clear(from, to, s.Radius, s.Obstacles) {
		return Path[V]{Points: []V{to}}, true
	}
	s.lattice = emptyLattice[V]()
	defer lattices.Put(s.lattice)
	last, found := s.run()
	points := s.points[:0]
	if found {
		points = append(points, to)
	}
	for ; last != nil; last = last.previous {
		points = append(points, last.pos)
	}
	slices.Reverse(points)
	s.points = points
	return Path[V]{Points: s.straighten(points)}, found
}

// A search is A* over a lattice that has a spot at from, and is laid out only as it is reached.
type search[V geom.Vector[V], S geom.Shape[V]] struct {
	Terrain[V, S]
	from, to   V
	lastRadius float64
	*lattice[V]
}

// A lattice is a search's working memory, which the next search takes over.
type lattice[V any] struct {
	spots  map[[3]int32]*spot[V]
	made   []*spot[V] // those in spots, and then the spare ones
	open   queue[V]
	points []V
}

var lattices sync.Pool

func emptyLattice[V any]() *lattice[V] {
	l, ok := lattices.Get().(*lattice[V])
	if !ok {
		return &lattice[V]{spots: map[[3]int32]*spot[V]{}}
	}
	clear(l.spots)
	l.open = l.open[:0]
	return l
}

type spot[V any] struct {
	steps     geom.Vec3 // from the start, in whole steps
	pos       V
	clearance float64 // to the nearest obstacle
	cost      float64 // of the best way here so far
	previous  *spot[V]
	closed    bool
}

// run returns the spot from which the goal is in reach, or else the one nearest to it.
func (s *search[V, S]) run() (last *spot[V], found bool) {
	last = s.spotAt(geom.Vec3{})
	last.cost, last.closed = 0, false
	s.open.push(candidate[V]{spot: last})
	for len(s.open) > 0 && len(s.spots) < maxSpots {
		here := s.open.pop()
		if here.closed {
			continue
		}
		here.closed = true
		left := here.pos.Dist(s.to)
		if left <= 2*s.Step+s.Radius && s.inBounds(s.to) && Clear(here.pos, s.to, s.lastRadius, s.Obstacles) {
			return here, true
		}
		if left < last.pos.Dist(s.to) {
			last = here
		}
		for z := -depth[V](); z <= depth[V](); z++ {
			for xy := range 9 {
				s.link(here, s.spotAt(here.steps.Add(geom.V3(float64(xy%3-1), float64(xy/3-1), float64(z)))))
			}
		}
	}
	return last, false
}

func (s *search[V, S]) spotAt(steps geom.Vec3) *spot[V] {
	key := [3]int32{int32(steps.X), int32(steps.Y), int32(steps.Z)}
	found := s.spots[key]
	if found == nil {
		pos := s.from.Add(lower[V](steps).Scale(s.Step))
		clearance := s.clearance(pos)
		blocked := clearance < s.Radius || !s.inBounds(pos)
		if len(s.made) == len(s.spots) {
			s.made = append(s.made, new(spot[V]))
		}
		found = s.made[len(s.spots)]
		*found = spot[V]{steps: steps, pos: pos, clearance: clearance, cost: math.Inf(1), closed: blocked}
		s.spots[key] = found
	}
	return found
}

// link offers a way to next through here.
func (s *search[V, S]) link(here, next *spot[V]) {
	if next.closed {
		return
	}
	length := here.pos.Dist(next.pos)
	if here.cost+length >= next.cost {
		return
	}
	roomy := here.clearance+next.clearance-length > 2*s.Radius
	if roomy || Clear(here.pos, next.pos, s.Radius, s.Obstacles) {
		next.cost, next.previous = here.cost+length, here
		s.open.push(candidate[V]{next, next.cost + next.pos.Dist(s.to)})
	}
}

func (s *search[V, S]) inBounds(p V) bool { return s.Bounds == nil || s.Bounds.Clamp(p) == p }

func (s *search[V, S]) clearance(p V) float64 {
	least := math.Inf(1)
	for _, obstacle := range s.Obstacles {
		least = min(least, p.Dist(obstacle.Clamp(p)))
	}
	return least
}

// straighten drops the start, and each point that can be cut off.
func (s *search[V, S]) straighten(points []V) (turns []V) {
	corner := points[0]
	for i := 1; i < len(points)-1; i++ {
		if !Clear(corner, points[i+1], s.Radius, s.Obstacles) {
			corner = points[i]
			turns = append(turns, corner)
		}
	}
	return append(turns, points[len(points)-1])
}
