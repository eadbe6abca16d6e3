package steering

import (
	"slices"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	panicRadius = 150
	flockRadius = 110
	elbowRoom   = 55
)

func (t turn) stayIn() geom.Vec2 { return steer.StayIn(t.body, bounds.Inset(2*agentRadius)) }
func (t turn) roam() geom.Vec2   { return steer.Wander(t.body, &t.agent.Drift, t.w.Rand(), t.w.DT()) }

func seek(t turn) geom.Vec2   { return t.prioritize(steer.Seek(t.body, t.lure.Pos)) }
func arrive(t turn) geom.Vec2 { return t.prioritize(steer.Arrive(t.body, t.lure.Pos)) }
func wander(t turn) geom.Vec2 { return t.prioritize(t.stayIn(), t.roam()) }
func flee(t turn) geom.Vec2   { return t.escape(steer.Flee(t.body, t.lure.Pos)) }
func evade(t turn) geom.Vec2  { return t.escape(steer.Evade(t.body, t.lure.Pos, t.lure.Vel)) }

// escape obeys a force while the lure is near, and otherwise wanders.
func (t turn) escape(away geom.Vec2) geom.Vec2 {
	if t.body.Pos.Dist(t.lure.Pos) < panicRadius {
		return t.prioritize(t.stayIn(), away, geom.Vec2{})
	}
	return t.prioritize(t.stayIn(), geom.Vec2{}, t.roam().Scale(0.5))
}

// pursue races a pursuer against a seeker.
func pursue(t turn) geom.Vec2 {
	if t.rank == 0 {
		return t.prioritize(steer.Pursue(t.body, t.lure.Pos, t.lure.Vel), geom.Vec2{})
	}
	return t.prioritize(geom.Vec2{}, steer.Seek(t.body, t.lure.Pos))
}

func (t turn) followRoute() geom.Vec2 {
	t.agent.Path.Points, t.agent.Path.Loop = t.scene.route, true
	return steer.FollowPath(t.body, &t.agent.Path, 20)
}

func followPath(t turn) geom.Vec2 { return t.prioritize(t.followRoute()) }

func followLeader(t turn) geom.Vec2 {
	return t.prioritize(steer.Separate(t.group, t.rank, elbowRoom), steer.Follow(t.body, t.lure.Pos, t.lure.Vel, 70))
}

func avoidRocks(t turn) geom.Vec2 {
	return t.prioritize(steer.Avoid(t.body, t.scene.Rocks), steer.Arrive(t.body, t.lure.Pos))
}

func avoidWalls(t turn) geom.Vec2 {
	return t.prioritize(steer.Avoid(t.body, t.scene.Walls), t.stayIn(), t.roam())
}

func separate(t turn) geom.Vec2 {
	return t.blend(steer.Weigh(3, steer.Separate(t.group, t.rank, elbowRoom)), steer.Weigh(0.7, steer.Arrive(t.body, t.lure.Pos)))
}

func cohere(t turn) geom.Vec2 {
	return t.prioritize(t.stayIn(), steer.Cohere(t.group, t.rank, 1.5*flockRadius), t.roam().Scale(0.4))
}

func align(t turn) geom.Vec2 {
	return t.prioritize(steer.Align(t.group, t.rank, flockRadius).Scale(0.25), t.roam().Scale(0.1))
}

func flock(t turn) geom.Vec2 {
	return t.blend(
		steer.Weigh(3, steer.Separate(t.group, t.rank, elbowRoom)),
		steer.Weigh(1, steer.Cohere(t.group, t.rank, flockRadius)),
		steer.Weigh(0.3, steer.Align(t.group, t.rank, flockRadius)),
		steer.Weigh(0.8, steer.Seek(t.body, t.lure.Pos)),
	)
}

func keepFormation(layout steer.Layout) func(turn) geom.Vec2 {
	return func(t turn) geom.Vec2 {
		formation := &t.stage.Formation
		if t.rank == 0 {
			formation.Layout, formation.Spacing = layout, 40
			formation.Lead(t.lure.Pos, t.lure.Vel, t.w.DT())
			t.stage.Places = nil
		}
		t.stage.Places = append(t.stage.Places, formation.Place(t.rank, len(t.group)))
		return t.prioritize(steer.KeepFormation(t.body, *formation, t.rank, len(t.group)))
	}
}

// loseMember takes the second, which leaves a gap to close. With too few left, it brings them all back.
func loseMember(w *tickwire.World) {
	var members []tickwire.ID
	for id := range Agents.All(w) {
		members = append(members, id)
	}
	if len(members) > 3 {
		Agents.Remove(w, members[1])
		return
	}
	for range squad.agents - len(members) {
		spawnAgent(w, squad)
	}
}

// findPath races an agent that plans against one that only steers.
func findPath(t turn) geom.Vec2 {
	if t.rank > 0 {
		return t.prioritize(geom.Vec2{}, steer.Avoid(t.body, t.scene.Walls), steer.Arrive(t.body, t.lure.Pos))
	}
	if a := t.agent; a.Goal.Dist(t.lure.Pos) > 5 {
		terrain := steer.Terrain[geom.Vec2, geom.Rect]{Bounds: bounds, Obstacles: t.scene.Walls, Radius: 2 * agentRadius}
		a.Path, _ = steer.FindPath(terrain, a.Pos, t.lure.Pos)
		a.Goal, t.stage.Route = t.lure.Pos, slices.Concat([]geom.Vec2{a.Pos}, a.Path.Points)
	}
	return t.prioritize(steer.FollowPath(t.body, &t.agent.Path, agentRadius))
}

var guardTemper = steer.Temper{Notice: 170, Reach: 70, Memory: 1, FleeBelow: 30, RecoverAt: 80}

func guard(t turn) geom.Vec2 {
	const healing = 20 // a second
	a := t.agent
	a.Health = min(fullHealth, a.Health+healing*t.w.DT())
	a.Mode = a.Brain.Think(guardTemper, steer.Senses{Sees: true, Distance: a.Pos.Dist(t.lure.Pos), Health: a.Health}, t.w.DT())
	var forces [4]geom.Vec2
	switch a.Mode {
	case steer.Patrolling:
		forces[a.Mode] = t.followRoute()
	case steer.Chasing:
		forces[a.Mode] = steer.Pursue(t.body, t.lure.Pos, t.lure.Vel)
	case steer.Attacking:
		forces[a.Mode] = steer.Follow(t.body, t.lure.Pos, t.lure.Vel, 45)
	case steer.Fleeing:
		forces[a.Mode] = steer.Prioritize(t.body, t.stayIn(), steer.Evade(t.body, t.lure.Pos, t.lure.Vel))
	}
	return t.prioritize(forces[:]...)
}

func hurt(w *tickwire.World) {
	for _, agent := range Agents.EditAll(w) {
		agent.Health = 0
	}
}
