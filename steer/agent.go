// Package steer moves computer-controlled things, in 2D or 3D.
//
// A behaviour looks at an [Agent] and returns a force. Mix forces with [Blend] and [Prioritize], and
// apply the result with [Agent.Move]. A bot, which can only press keys, steers towards the velocity that
// Move gives it.
//
// The package remembers nothing. What a behaviour must keep between ticks is a plain struct ([Drift],
// [Path], [Formation], [Brain]) whose zero value works: put it in a field tagged `net:"-"`, and it is
// saved and replayed with the world. Zero vectors and agents on one spot never give NaN.
package steer

import "github.com/tickwire/tickwire/geom"

// reaction is the time, in seconds, in which an agent tries to reach the velocity that it wants.
// With ticks longer than this it would overcorrect.
const reaction = 0.1

// An Agent is something that steers. V is geom.Vec2 or geom.Vec3. Build one from an entity's fields
// each tick, or keep it as a field.
type Agent[V geom.Vector[V]] struct {
	Pos, Vel V
	// MaxSpeed is in units a second.
	MaxSpeed float64
	// MaxForce is the greatest change of velocity in a second. Agents have no mass.
	MaxForce float64
	// Radius is the room that it keeps from obstacles.
	Radius float64
}

// Move applies a force for dt seconds, at most 0.1, within the agent's limits.
func (a *Agent[V]) Move(force V, dt float64) {
	a.Vel = a.Vel.Add(force.Limit(a.MaxForce).Scale(dt)).Limit(a.MaxSpeed)
	a.Pos = a.Pos.Add(a.Vel.Scale(dt))
}

// A Weighted is a force and how much it counts in a [Blend].
type Weighted[V geom.Vector[V]] struct {
	Force  V
	Weight float64
}

// Weigh returns a force with its weight.
func Weigh[V geom.Vector[V]](weight float64, force V) Weighted[V] { return Weighted[V]{force, weight} }

// Blend adds forces up by weight, within the agent's MaxForce. Opposed forces cancel out, so use
// [Prioritize] for one that must win.
func Blend[V geom.Vector[V]](a Agent[V], forces ...Weighted[V]) V {
	var sum V
	for _, f := range forces {
		sum = sum.Add(f.Force.Scale(f.Weight))
	}
	return sum.Limit(a.MaxForce)
}

// Prioritize spends the agent's MaxForce on forces in order: each gets only what those before it left.
func Prioritize[V geom.Vector[V]](a Agent[V], forces ...V) V {
	var sum V
	left := a.MaxForce
	for _, force := range forces {
		force = force.Limit(left)
		sum, left = sum.Add(force), max(0, left-force.Len())
	}
	return sum
}
