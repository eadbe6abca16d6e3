package lab

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/rivalry"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	botsFillTo = 2
	closeRace  = 3 // points: with a wider gap, the bot changes its difficulty
	// A bot that is this far ahead waits, since its rival is probably reading the tour.
	sportingLead = 6
)

// A skill is what sets one difficulty apart from another.
type skill struct {
	reaction time.Duration // from a goal's move to setting off
	pace     float64       // the share of the time that it holds its keys down
	shotGap  time.Duration
	shake    float64 // how far from the drone its aim may be
}

var skills = [...]skill{
	tickwire.Easy:   {reaction: 1100 * time.Millisecond, pace: 0.6, shotGap: 6 * time.Second, shake: 70},
	tickwire.Normal: {reaction: 600 * time.Millisecond, pace: 0.85, shotGap: 4 * time.Second, shake: 45},
	tickwire.Hard:   {reaction: 280 * time.Millisecond, pace: 1, shotGap: 1500 * time.Millisecond, shake: 26},
}

// A Mind is what a bot remembers.
type Mind struct {
	Goal geom.Vec2
	Path steer.Path[geom.Vec2]
	// Keys are held until the tick KeysUntil, as a hand cannot change them at every tick.
	Keys              Input
	KeysUntil         int64
	ReplanAt, ShootAt int64 // ticks
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) (in Input) {
	if rivalry.Lead(w) <= -sportingLead {
		return in
	}
	skill := skills[me.Difficulty()]
	for _, self := range Racers.Owned(w, me) {
		in = mind.race(w, self, skill)
		in.Aim, in.Fire = mind.snipe(w, self, skill)
	}
	return in
}

func (m *Mind) race(w *tickwire.World, self Racer, skill skill) Input {
	for _, goal := range Goals.All(w) {
		if goal.Pos != m.Goal {
			m.Goal, m.Path, m.KeysUntil = goal.Pos, steer.Path[geom.Vec2]{}, w.After(skill.reaction)
			m.Keys = Input{}
		}
	}
	if w.Tick() < m.KeysUntil {
		return m.Keys
	}
	if m.Path.Done() || w.Tick() >= m.ReplanAt { // a cut corner can leave it on the wrong side of a wall
		m.ReplanAt = w.After(time.Second)
		terrain := steer.Terrain[geom.Vec2, geom.Rect]{Bounds: course.Bounds, Obstacles: course.Walls, Radius: RacerHalf + 7}
		m.Path, _ = steer.FindPath(terrain, self.Pos, m.Goal)
	}
	m.Keys, m.KeysUntil = Input{}, w.After(100*time.Millisecond)
	if way := m.Path.Target(self.Pos, RacerHalf+5).Sub(self.Pos).Unit(); w.Rand().Float64() < skill.pace {
		const eightWays = 1.3 // rounds a direction to the nearest that four keys can give
		m.Keys = Input{X: int8(math.Round(eightWays * way.X)), Y: int8(math.Round(eightWays * way.Y))}
	}
	return m.Keys
}

// snipe takes a shot at the drone now and then, when no wall is in the way.
func (m *Mind) snipe(w *tickwire.World, self Racer, skill skill) (aim geom.Vec2, fire bool) {
	if m.ShootAt == 0 {
		m.ShootAt = w.After(skill.shotGap)
	}
	for _, drone := range Drones.All(w) {
		if w.Tick() >= m.ShootAt && steer.Clear(self.Pos, drone.Pos, 0, course.Walls) {
			m.ShootAt = w.After(skill.shotGap)
			across := drone.Pos.Sub(self.Pos).Unit().Perp()
			return drone.Pos.Add(across.Scale((2*w.Rand().Float64() - 1) * skill.shake)), true
		}
	}
	return aim, false
}
