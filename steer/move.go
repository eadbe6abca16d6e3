package steer

import (
	"math"
	"math/rand/v2"

	"github.com/tickwire/tickwire/geom"
)

// Match steers towards a velocity. The zero velocity brakes.
func Match[V geom.Vector[V]](a Agent[V], vel V) V {
	return vel.Limit(a.MaxSpeed).Sub(a.Vel).Scale(1 / reaction).Limit(a.MaxForce)
}

// Seek heads for a point at full speed, and so overshoots it.
func Seek[V geom.Vector[V]](a Agent[V], target V) V {
	return Match(a, target.Sub(a.Pos).Unit().Scale(a.MaxSpeed))
}

// Flee heads away from a point at full speed.
func Flee[V geom.Vector[V]](a Agent[V], threat V) V {
	return Match(a, direction(a.Pos.Sub(threat)).Scale(a.MaxSpeed))
}

// Arrive heads for a point, and brakes in time to stop on it.
func Arrive[V geom.Vector[V]](a Agent[V], target V) V { return Match(a, approach(a, target)) }

// approach returns the fastest velocity towards target from which the agent can still stop on it.
func approach[V geom.Vector[V]](a Agent[V], target V) V {
	// Solves distance = speed*settle + speed²/(2*brake). A settling time of four reactions is the
	// shortest that does not swing past.
	const settle = 4 * reaction
	brake := 0.9 * max(a.MaxForce, 0)
	speed := math.Sqrt(brake*brake*settle*settle+2*brake*a.Pos.Dist(target)) - brake*settle
	return target.Sub(a.Pos).Unit().Scale(speed)
}

// Intercept returns where something that leaves from at speed can first meet a target that keeps its
// velocity: the point to aim a shot at. If they can never meet, it leads the target by its distance.
func Intercept[V geom.Vector[V]](from V, speed float64, target, targetVel V) V {
	gap := target.Sub(from)
	squared, receding := gap.Dot(gap), gap.Dot(targetVel)
	if root := receding*receding + (speed*speed-targetVel.Dot(targetVel))*squared; root >= 0 {
		if closing := math.Sqrt(root) - receding; closing > 1e-9 {
			return target.Add(targetVel.Scale(squared / closing))
		}
	}
	return target.Add(targetVel.Unit().Scale(gap.Len()))
}

// Pursue heads for where a moving target is going to be.
func Pursue[V geom.Vector[V]](a Agent[V], target, targetVel V) V {
	return Seek(a, Intercept(a.Pos, a.MaxSpeed, target, targetVel))
}

// Evade heads away from where a moving threat is going to be.
func Evade[V geom.Vector[V]](a Agent[V], threat, threatVel V) V {
	// Looking less far ahead than the gap keeps the point on the threat's side of the agent.
	ahead := threatVel.Unit().Scale(a.Pos.Dist(threat) * 0.7)
	return Flee(a, threat.Add(ahead.Limit(threatVel.Len())))
}

// Follow keeps a distance from a leader or a player. It falls in behind one that moves, stops short of
// one that stands, and backs out of the way of one that comes at it.
func Follow[V geom.Vector[V]](a Agent[V], leader, leaderVel V, distance float64) V {
	side := direction(a.Pos.Sub(leader))
	if a.MaxSpeed > 0 {
		// A pull weaker than side swings the place round the leader, never through it.
		side = direction(side.Sub(leaderVel.Scale(1 / a.MaxSpeed).Limit(0.7)))
	}
	return Match(a, leaderVel.Add(approach(a, leader.Add(side.Scale(distance)))))
}

// A Drift is what [Wander] remembers: the way that the agent leans.
type Drift[V geom.Vector[V]] struct{ Lean V }

// Wander roams in smooth random curves. Call it once a tick, with the tick's length.
func Wander[V geom.Vector[V]](a Agent[V], drift *Drift[V], random *rand.Rand, dt float64) V {
	nudge := lower[V](geom.V3(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5))
	// The square root makes a random walk go as far in a second at any tick rate.
	drift.Lean = drift.Lean.Add(nudge.Scale(5 * math.Sqrt(dt))).Unit()
	return Match(a, direction(a.Vel.Unit().Add(drift.Lean.Scale(0.25))).Scale(a.MaxSpeed))
}
