package tanks

import (
	"math"
	"slices"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	clearance     = tankRadius + 10 // a tank cuts corners
	waypointReach = 50
	fightingRange = 240
)

// A Route gets a bot round the walls and crates.
type Route struct {
	Path     steer.Path[geom.Vec2]
	Goal     geom.Vec2
	ReplanAt int64 // a tick
}

// patrol heads for the nearest enemy on the minimap, or with none for anywhere.
func (r *Route) patrol(w *tickwire.World, me *tickwire.Player, self Tank) geom.Vec2 {
	goal := r.Goal
	if w.Tick() >= r.ReplanAt {
		blip, found := geom.Nearest(enemiesSeenBy(w, me), math.Inf(1), func(_ tickwire.ID, t Tank) (float64, bool) {
			return t.Pos.Dist(self.Pos), !t.Newcomer
		})
		if found {
			goal = blip.Value.Pos
		} else if r.Path.Done() {
			goal, _ = openPlace(w)
		}
	}
	return r.towards(w, self, goal)
}

// towards returns the way to drive to get to a goal.
func (r *Route) towards(w *tickwire.World, self Tank, goal geom.Vec2) geom.Vec2 {
	if w.Tick() >= r.ReplanAt || goal.Dist(r.Goal) > 200 {
		terrain := steer.Terrain[geom.Vec2, geom.Rect]{Bounds: Map.Get(w).Bounds, Obstacles: appendCover(nil, w), Radius: clearance, Step: 60}
		r.Path, _ = steer.FindPath(terrain, self.Pos, goal)
		r.Goal, r.ReplanAt = goal, w.After(1500*time.Millisecond)
	}
	return r.Path.Target(self.Pos, waypointReach).Sub(self.Pos)
}

func appendCover(cover []geom.Rect, w *tickwire.World) []geom.Rect {
	cover = slices.Grow(cover, Crates.Count(w)+len(Map.Get(w).Walls))
	for _, box := range obstacles(w) {
		cover = append(cover, box)
	}
	return cover
}

// agent is a tank as package steer sees it. Its force is that of its tightest turn.
func (t Tank) agent() steer.Agent[geom.Vec2] {
	return steer.Agent[geom.Vec2]{
		Pos: t.Pos, Vel: t.Heading.Dir().Scale(t.Speed),
		MaxSpeed: topSpeed, MaxForce: topSpeed * turnRate, Radius: clearance,
	}
}

// circle steers round an enemy at fighting range.
func circle(body steer.Agent[geom.Vec2], enemy geom.Vec2, side float64) geom.Vec2 {
	out := body.Pos.Sub(enemy).Unit()
	return steer.Seek(body, enemy.Add(out.Add(out.Perp().Scale(0.8*side)).Unit().Scale(fightingRange)))
}

// swerve returns the way to drive to obey a force without hitting anything.
func swerve(w *tickwire.World, body steer.Agent[geom.Vec2], force geom.Vec2, cover []geom.Rect) geom.Vec2 {
	inside := Map.Get(w).Bounds.Inset(clearance)
	body.Move(steer.Prioritize(body, steer.Avoid(body, cover), steer.StayIn(body, inside), force), 0.1)
	return body.Vel
}

// keysFor turns a tank towards a way, and drives once it roughly faces it.
func (t Tank) keysFor(w *tickwire.World, way geom.Vec2) (in Input) {
	off := float64(t.Heading.To(way.Angle()))
	if math.Abs(off) > turnRate*w.DT()/2 {
		in.Turn = int8(math.Copysign(1, off))
	}
	if math.Abs(off) < 0.6 {
		in.Throttle = 1
	}
	return in
}
