package steer

import (
	"math"

	"github.com/tickwire/tickwire/geom"
)

// Separate steers away from the members of a group within radius, the harder the nearer they are.
//
// Like [Cohere] and [Align], it steers group[self], looks at every other member, and is zero when none
// is near. For more than a few dozen agents, use a [Crowd].
func Separate[V geom.Vector[V]](group []Agent[V], self int, radius float64) V {
	return flockAmong(group, self, Flocking{Space: radius, Separation: 1})
}

// Cohere steers towards the middle of the members within radius.
func Cohere[V geom.Vector[V]](group []Agent[V], self int, radius float64) V {
	return flockAmong(group, self, Flocking{Radius: radius, Cohesion: 1})
}

// Align steers the way that the members within radius are going.
func Align[V geom.Vector[V]](group []Agent[V], self int, radius float64) V {
	return flockAmong(group, self, Flocking{Radius: radius, Alignment: 1})
}

// Flocking is a blend of [Separate], [Cohere] and [Align].
type Flocking struct {
	// Radius is how far an agent looks to cohere and align, and Space to separate.
	Radius, Space float64
	// The weights. 3, 1 and 1 make a fair flock.
	Separation, Cohesion, Alignment float64
}

func flockAmong[V geom.Vector[V]](group []Agent[V], self int, rules Flocking) V {
	near := neighbours{of: memberOf(group, self)}
	for i := range group {
		near.add([]member{memberOf(group, i)}, &rules)
	}
	return flockForce[V](&near, &rules)
}

// A member is what its neighbours need to know of an agent. It is in space whatever V is, because
// arithmetic on a type parameter is not inlined.
type member struct {
	pos, vel           geom.Vec3
	maxSpeed, maxForce float64 // copied, since fetching the agent would miss the cache in a large crowd
	index              int
}

func memberOf[V geom.Vector[V]](group []Agent[V], i int) member {
	return member{lift(group[i].Pos), lift(group[i].Vel), group[i].MaxSpeed, group[i].MaxForce, i}
}

// neighbours sums up those near one member.
type neighbours struct {
	of                member
	count             int
	offset, vel, push geom.Vec3
}

func (n *neighbours) add(others []member, rules *Flocking) {
	pos, radius, space := n.of.pos, rules.Radius*rules.Radius, rules.Space*rules.Space
	reach := max(radius, space)
	for i := range others {
		other := &others[i]
		gap := other.pos.Sub(pos)
		squared := gap.Dot(gap)
		if !(squared < reach) || other.index == n.of.index {
			continue
		}
		if squared < radius {
			n.count++
			n.offset, n.vel = n.offset.Add(gap), n.vel.Add(other.vel)
		}
		switch {
		case squared == 0: // two on one spot must choose opposite ways
			n.push.X += math.Copysign(1, float64(n.of.index-other.index))
		case squared < space:
			n.push = n.push.Add(gap.Scale(1/rules.Space - 1/math.Sqrt(squared)))
		}
	}
}

func flockForce[V geom.Vector[V]](near *neighbours, rules *Flocking) V {
	force := near.push.Limit(1).Scale(near.of.maxForce * rules.Separation)
	if near.count > 0 {
		pull := near.offset.Scale(near.of.maxForce / (float64(near.count) * rules.Radius))
		turn := near.vel.Unit().Scale(near.of.maxSpeed).Sub(near.of.vel).Scale(1 / reaction).Limit(near.of.maxForce)
		force = force.Add(pull.Scale(rules.Cohesion)).Add(turn.Scale(rules.Alignment))
	}
	return lower[V](force.Limit(near.of.maxForce))
}
