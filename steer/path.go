package steer

import "github.com/tickwire/tickwire/geom"

// A Path is points to visit in order, and how far an agent has come. Points is never written to, so
// paths may share it.
type Path[V geom.Vector[V]] struct {
	Points []V
	// Loop goes from the last point back to the first, for ever.
	Loop bool
	// Next is the index of the point that the agent is heading for.
	Next int
}

// Done reports whether the agent has reached the last point of a path that does not loop.
func (p Path[V]) Done() bool { return p.Next >= len(p.Points) }

// Target returns the point to head for from pos, moving on when one is within reach. At the end it
// stays the last point; an empty path gives pos. It is for things that steer in their own way, as a
// tank does.
func (p *Path[V]) Target(pos V, reach float64) V {
	if len(p.Points) == 0 {
		return pos
	}
	if !p.Done() && pos.Dist(p.Points[p.Next]) <= reach {
		p.Next++
	}
	if p.Loop {
		p.Next %= len(p.Points)
	}
	return p.Points[min(p.Next, len(p.Points)-1)]
}

// FollowPath passes within reach of each point in turn, slowing as much as that takes, and stops on the
// last.
func FollowPath[V geom.Vector[V]](a Agent[V], path *Path[V], reach float64) V {
	target := path.Target(a.Pos, reach)
	if path.Done() || !path.Loop && path.Next == len(path.Points)-1 {
		return Arrive(a, target)
	}
	// The straighter the way on, the more speed it may carry through the point.
	heading := target.Sub(a.Pos).Unit()
	onward := path.Points[(path.Next+1)%len(path.Points)].Sub(target).Unit()
	straight := (1 + heading.Dot(onward)) / 2
	return Match(a, approach(a, target).Add(heading.Scale(a.MaxSpeed*straight*straight*straight)))
}
