package asteroids

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

// A skill is what sets one difficulty apart from another.
type skill struct {
	reaction  time.Duration // between looks round for danger and for a target
	trigger   time.Duration // between shots
	turn      float64       // the share of a ship's turning that it uses
	shake     float64       // how far off its aim may be, in radians
	lead      float64       // how much of a target's motion it allows for
	foresight float64       // how many seconds ahead it sees a crash coming
	temper    float64       // the chance that its next mood is to hunt ships
}

var skills = [...]skill{
	tickwire.Easy:   {reaction: 900 * ms, trigger: 1100 * ms, turn: 0.5, shake: 0.3, lead: 0, foresight: 0.7, temper: 0.1},
	tickwire.Normal: {reaction: 450 * ms, trigger: 650 * ms, turn: 0.7, shake: 0.18, lead: 0.6, foresight: 1, temper: 0.2},
	tickwire.Hard:   {reaction: 150 * ms, trigger: 300 * ms, turn: 1, shake: 0.05, lead: 1, foresight: 1.2, temper: 0.4},
}

const (
	ms          = time.Millisecond
	moodTime    = 4 * time.Second
	firingRange = 480
	standOff    = 300 // it flies at a target until it is this near
	cruiseSpeed = 190
	berth       = 22 // what it wants between itself and anything that passes
)

// A Mind is what a bot remembers. Its times are ticks.
type Mind struct {
	Target                  tickwire.ID
	Escape                  geom.Vec2 // the way out of danger, or zero
	Shake                   geom.Angle
	Hunting                 bool
	LookAt, ShootAt, MoodAt int64
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) Input {
	for id, self := range Ships.Owned(w, me) {
		if self.Wrecked {
			break
		}
		skill := skills[me.Difficulty()]
		if w.Tick() >= mind.LookAt {
			mind.lookRound(w, id, self, skill)
		}
		return mind.fly(w, self, skill)
	}
	return Input{}
}

func (m *Mind) lookRound(w *tickwire.World, selfID tickwire.ID, self Ship, skill skill) {
	if w.Tick() >= m.MoodAt {
		m.MoodAt, m.Hunting = w.After(moodTime), w.Rand().Float64() < skill.temper
	}
	m.LookAt, m.Shake = w.After(skill.reaction), geom.Angle(between(w, -skill.shake, skill.shake))
	m.Target, m.Escape = 0, geom.Vec2{}

	leastEffort, soonest := math.Inf(1), skill.foresight
	consider := func(id tickwire.ID, other body, reluctance float64) {
		gap := space.Gap(self.Pos, other.pos)
		effort := gap.Len() + 90*math.Abs(float64(self.Heading.To(gap.Angle()))) + reluctance
		if effort < leastEffort {
			m.Target, leastEffort = id, effort
		}
		if seconds, way, danger := wayOut(self, other); danger && seconds < soonest {
			m.Escape, soonest = way, seconds
		}
	}
	for id, rock := range Rocks.All(w) {
		consider(id, rock.body(Map.Get(w).Rocks), 0)
	}
	reluctance := math.Inf(1)
	if m.Hunting {
		reluctance = -250
	}
	for id, ship := range Ships.All(w) {
		if id != selfID && ship.isVulnerable(w) {
			consider(id, ship.body(), reluctance)
		}
	}
}

// wayOut says whether other is on course to graze a ship, how soon, and which way to fly to miss it.
func wayOut(self Ship, other body) (seconds float64, way geom.Vec2, danger bool) {
	closing := self.Vel.Sub(other.vel)
	course := geom.Ray{Dir: closing.Unit()}
	gap := space.Gap(self.Pos, other.pos)
	distance, danger := course.HitCircle(geom.Circle{Center: gap, Radius: self.Radius + other.radius + berth})
	aside := course.Dir.Perp()
	if aside.Dot(gap) > 0 {
		aside = aside.Scale(-1)
	}
	return distance / max(closing.Len(), 1), aside.Sub(gap.Unit().Scale(0.5)), danger
}

func (m *Mind) fly(w *tickwire.World, self Ship, skill skill) (in Input) {
	turnTo := func(goal geom.Angle) (off float64) {
		turn := float64(self.Heading.To(goal))
		in.Turn = min(max(turn/(turnRate*w.DT()), -skill.turn), skill.turn)
		return math.Abs(turn)
	}
	if m.Escape != (geom.Vec2{}) {
		if turnTo(m.Escape.Angle()) < 0.8 {
			in.Thrust = 1
		}
		return in
	}
	target, found := locate(w, m.Target)
	if !found {
		return in
	}
	gap := space.Gap(self.Pos, target.pos)
	off := turnTo(steer.Intercept(geom.Vec2{}, missileSpeed, gap, target.vel.Scale(skill.lead)).Angle() + m.Shake)
	if off < 0.5 && gap.Len() > standOff && self.Vel.Dot(gap.Unit()) < cruiseSpeed {
		in.Thrust = 1
	}
	if off < 0.08 && gap.Len() < firingRange && w.Tick() >= m.ShootAt {
		in.Fire, m.ShootAt = true, w.After(skill.trigger)
	}
	return in
}

func locate(w *tickwire.World, id tickwire.ID) (target body, found bool) {
	if rock, found := Rocks.Get(w, id); found {
		return rock.body(Map.Get(w).Rocks), true
	}
	ship, found := Ships.Get(w, id)
	return ship.body(), found && !ship.Wrecked
}
