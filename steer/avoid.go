package steer

import "github.com/tickwire/tickwire/geom"

// lookAhead returns the point that the agent must keep clear to be able to turn or stop in time.
func lookAhead[V geom.Vector[V]](a Agent[V]) V {
	seconds := 2 * reaction
	if a.MaxForce > 0 {
		seconds += a.Vel.Len() / a.MaxForce
	}
	return a.Pos.Add(a.Vel.Scale(seconds))
}

// Avoid swerves round the first obstacle or wall in the agent's way, and is zero while there is none.
// Put it first in [Prioritize]. It cannot get out of a dead end: [FindPath] can.
//
// The obstacles are a slice of any one shape, or a []geom.Shape[V] to mix them.
func Avoid[V geom.Vector[V], S geom.Shape[V]](a Agent[V], obstacles []S) V {
	heading, end := a.Vel.Unit(), lookAhead(a)
	var force, squeeze V
	for _, obstacle := range obstacles {
		// Without this, an agent that is steered at a wall would creep into it each time that it stops.
		if gap := a.Pos.Sub(obstacle.Clamp(a.Pos)); gap.Len() < a.Radius {
			squeeze = squeeze.Add(gap.Unit().Scale(4 * (1 - gap.Len()/a.Radius)))
		}
		distance, hit := geom.Sweep(a.Pos, end, a.Radius, obstacle)
		if !hit {
			continue
		}
		end = a.Pos.Add(heading.Scale(distance))
		// Asking from a little way back gives a direction even to an agent with no radius.
		before := end.Sub(heading.Scale(1e-3))
		away := before.Sub(obstacle.Clamp(before)).Unit()
		if away == *new(V) {
			continue // it is inside, and may as well go on through
		}
		aside := away.Sub(heading.Scale(away.Dot(heading)))
		if aside.Len() < 1e-6 {
			aside = heading.Perp()
		}
		force = away.Add(aside.Unit()).Unit()
	}
	return force.Add(squeeze).Limit(1).Scale(a.MaxForce)
}

// StayIn turns back when the agent's centre is about to leave an area, and is zero until then.
// It may cross the edge by a tick's travel.
func StayIn[V geom.Vector[V], S geom.Shape[V]](a Agent[V], area S) V {
	ahead := lookAhead(a)
	return area.Clamp(ahead).Sub(ahead).Unit().Scale(a.MaxForce)
}

// Clear reports whether a ball can go straight from one point to another. With no radius, it is a
// line of sight.
func Clear[V geom.Vector[V], S geom.Shape[V]](from, to V, radius float64, obstacles []S) bool {
	for _, obstacle := range obstacles {
		if _, hit := geom.Sweep(from, to, radius, obstacle); hit {
			return false
		}
	}
	return true
}
