package gems

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	botsFillTo = 3
	// A stand-in waits so long, so that a player who reloads finds the ball where it was.
	standInWait = 8 * time.Second
)

// A skill is what sets one difficulty apart from another.
type skill struct {
	pace     float64 // its share of the top speed
	reaction float64 // how many seconds a gem must be in its light before it notices
	memory   int     // how many of the places that it has searched it can recall
	whimsy   float64 // how much chance counts in its choice of a way
}

var skills = [...]skill{
	tickwire.Easy:   {pace: 0.55, reaction: 0.8, memory: 3, whimsy: 0.8},
	tickwire.Normal: {pace: 0.78, reaction: 0.45, memory: 14, whimsy: 0.35},
	tickwire.Hard:   {pace: 1, reaction: 0.22, memory: 80, whimsy: 0.1},
}

// A Mind is what a bot remembers. Its world has no gem in it until its own light falls on one.
type Mind struct {
	// Searched is where it has been since a gem was last taken, when the count was Taken.
	Searched []geom.Vec2
	Taken    int
	Heading  geom.Angle
	// Gem is where it saw one, and Watched for how many seconds.
	Gem     geom.Vec2
	Watched float64
	// These are ticks.
	ThoughtAt, StartAt, TurnAt int64
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) (in Input) {
	if isFresh := mind.ThoughtAt == 0 || float64(w.Tick()-mind.ThoughtAt)*w.DT() > 1; isFresh {
		*mind = Mind{Heading: geom.Angle(2 * math.Pi * w.Rand().Float64())}
		if me.Dropped() {
			mind.StartAt = w.After(standInWait)
		}
	}
	if mind.ThoughtAt = w.Tick(); w.Tick() < mind.StartAt {
		return in
	}
	for _, self := range Balls.Owned(w, me) {
		in.Steer = mind.hunt(w, me, self)
	}
	return in
}

func (m *Mind) hunt(w *tickwire.World, me *tickwire.Player, self Ball) geom.Vec2 {
	skill := skills[me.Difficulty()]
	if taken := Hunt.Get(w).Taken; taken != m.Taken {
		m.Taken, m.Searched, m.Watched = taken, nil, 0
	}
	for _, gem := range Gems.All(w) {
		m.Gem, m.Watched = gem.Pos, m.Watched+w.DT()
	}

	// It steers with itself at the origin, where the map's edges are no concern.
	body := steer.Agent[geom.Vec2]{Vel: self.Vel, MaxSpeed: skill.pace * topSpeed, MaxForce: grip * topSpeed, Radius: BallRadius}
	var force geom.Vec2
	if m.Watched > skill.reaction {
		force = steer.Arrive(body, shortWay(w, self.Pos, m.Gem))
	} else {
		force = steer.Seek(body, m.search(w, self.Pos, skill).Dir())
	}
	rivals := make([]geom.Circle, 0, maxPlayers)
	for id, ball := range Balls.All(w) {
		if Balls.Owner(w, id) != me {
			rivals = append(rivals, geom.Circle{Center: shortWay(w, self.Pos, ball.Pos), Radius: BallRadius})
		}
	}
	body.Move(steer.Prioritize(body, steer.Avoid(body, rivals), force), 0.1)
	return body.Vel.Scale(1.0 / topSpeed)
}

// search returns the way to roll: on into the dark, and away from where it has been.
func (m *Mind) search(w *tickwire.World, here geom.Vec2, skill skill) geom.Angle {
	if w.Tick() < m.TurnAt {
		return m.Heading
	}
	m.TurnAt = w.After(400 * time.Millisecond)
	m.Searched = append(m.Searched[max(0, len(m.Searched)+1-skill.memory):], here)

	best, bestAppeal, view := m.Heading, math.Inf(-1), viewDistance(w)
	for _, turn := range [...]float64{0, -0.5, 0.5, -1, 1, -1.6, 1.6} {
		heading := m.Heading + geom.Angle(turn)
		ahead, darkness := here.Add(heading.Dir().Scale(1.8*view)), 1.8
		for _, place := range m.Searched {
			darkness = min(darkness, distance(w, ahead, place)/view)
		}
		if appeal := darkness - 0.2*math.Abs(turn) + skill.whimsy*w.Rand().Float64(); appeal > bestAppeal {
			best, bestAppeal = heading, appeal
		}
	}
	m.Heading = best
	return best
}
