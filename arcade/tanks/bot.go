package tanks

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	botsFillTo = 4
	closeMatch = 3   // kills: with a wider gap, the bots change their difficulty
	eyesight   = 480 // about what a screen shows
	// Tanks do not heal, so a hurt bot flees only until its nerve is back.
	nervePerSecond = 4
)

// A skill is what sets one difficulty apart from another.
type skill struct {
	reaction float64    // seconds from seeing an enemy to firing at it
	swivel   geom.Angle // how fast it turns the turret, a second
	shake    float64    // how far off its aim may be, in radians
	lead     float64    // how much of a target's movement it allows for, up to 1
	dawdle   float64    // the share of the time that its foot is off the throttle
	hesitate float64    // the share of the time that its finger is off the trigger
}

var skills = [...]skill{
	tickwire.Easy:   {reaction: 1, swivel: 2.5, shake: 0.26, lead: 0, dawdle: 0.6, hesitate: 0.55},
	tickwire.Normal: {reaction: 0.6, swivel: 4, shake: 0.16, lead: 0.6, dawdle: 0.35, hesitate: 0.3},
	tickwire.Hard:   {reaction: 0.3, swivel: 8, shake: 0.05, lead: 0.9, dawdle: 0.05},
}

var botTemper = steer.Temper{Notice: eyesight, Reach: 300, Memory: 2, FleeBelow: BulletDamage + 1, RecoverAt: 2 * BulletDamage}

// A Mind is what a bot remembers.
type Mind struct {
	Brain  steer.Brain
	Quarry Quarry
	Whim   Whim
	Route  Route
	// HP is what it had at the last tick, and Calm the seconds since that fell.
	HP   int
	Calm float64
}

// A Quarry is the enemy that a bot saw last.
type Quarry struct {
	ID       tickwire.ID
	Pos, Vel geom.Vec2
	Watched  float64 // seconds on end
}

// A Whim is a bot's errors and fancies, which last for a moment.
type Whim struct {
	Shake              geom.Angle
	Circling           float64 // which way round an enemy: 1 or -1
	Dawdles, Hesitates bool
	Until              int64 // a tick
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) Input {
	for _, self := range Tanks.Owned(w, me) {
		if self.HP > 0 {
			return mind.play(w, me, self)
		}
	}
	*mind = Mind{}
	return Input{}
}

func (m *Mind) play(w *tickwire.World, me *tickwire.Player, self Tank) Input {
	skill, cover := skills[me.Difficulty()], appendCover(make([]geom.Rect, 0, 64), w)
	sees := m.Quarry.watch(w, me, self, cover)
	if quarry, _ := Tanks.Get(w, m.Quarry.ID); quarry.HP == 0 && m.Brain.Mode != steer.Fleeing {
		m.Brain = steer.Brain{} // a wreck is not worth chasing
	}
	m.Whim.renew(w, skill)
	if m.Calm += w.DT(); self.HP != m.HP {
		m.HP, m.Calm = self.HP, 0
	}

	var way geom.Vec2
	body := self.agent()
	senses := steer.Senses{Sees: sees, Distance: self.Pos.Dist(m.Quarry.Pos), Health: float64(self.HP) + nervePerSecond*m.Calm}
	switch m.Brain.Think(botTemper, senses, w.DT()) {
	case steer.Patrolling:
		way = m.Route.patrol(w, me, self)
	case steer.Chasing:
		way = m.Route.towards(w, self, m.Quarry.Pos)
	case steer.Attacking:
		way = swerve(w, body, circle(body, m.Quarry.Pos, m.Whim.Circling), cover)
	case steer.Fleeing:
		way = swerve(w, body, steer.Evade(body, m.Quarry.Pos, m.Quarry.Vel), cover)
	}

	in := self.keysFor(w, way)
	if m.Whim.Dawdles && m.Brain.Mode != steer.Fleeing {
		in.Throttle = 0
	}
	aim := self.Heading
	if m.Brain.Mode != steer.Patrolling {
		mark := steer.Intercept(self.Pos, bulletSpeed, m.Quarry.Pos, m.Quarry.Vel.Scale(skill.lead))
		aim = mark.Sub(self.Pos).Angle() + m.Whim.Shake
	}
	most := skill.swivel * geom.Angle(w.DT())
	in.Aim = self.Aim + min(max(self.Aim.To(aim), -most), most)
	in.Fire = m.Quarry.Watched > skill.reaction && !m.Whim.Hesitates && math.Abs(float64(in.Aim.To(aim))) < 0.1
	return in
}

// watch looks for the nearest enemy in plain sight, and reports whether there is one.
func (q *Quarry) watch(w *tickwire.World, me *tickwire.Player, self Tank, cover []geom.Rect) bool {
	const loyalty = 0.7 // the enemy that it is fighting seems nearer, so that it does not dither
	enemy, sees := geom.Nearest(enemiesSeenBy(w, me), eyesight, func(id tickwire.ID, t Tank) (float64, bool) {
		gap := t.Pos.Dist(self.Pos)
		inSight := !t.Newcomer && gap < eyesight && steer.Clear(self.Pos, t.Pos, bulletRadius, cover)
		if id == q.ID {
			gap *= loyalty
		}
		return gap, inSight
	})
	switch {
	case !sees:
		q.Vel, q.Watched = geom.Vec2{}, 0
	case enemy.Key != q.ID || q.Watched == 0:
		*q = Quarry{ID: enemy.Key, Pos: enemy.Value.Pos, Watched: w.DT()}
	default:
		// It takes a moment to notice a change of course, so a swerve spoils its aim.
		vel := enemy.Value.Pos.Sub(q.Pos).Scale(1 / w.DT()).Limit(topSpeed)
		q.Pos, q.Vel, q.Watched = enemy.Value.Pos, q.Vel.Lerp(vel, 5*w.DT()), q.Watched+w.DT()
	}
	return sees
}

func (whim *Whim) renew(w *tickwire.World, skill skill) {
	if w.Tick() < whim.Until {
		return
	}
	random := w.Rand()
	whim.Until = w.After(time.Duration(400+random.IntN(600)) * time.Millisecond)
	whim.Shake = geom.Angle((2*random.Float64() - 1) * skill.shake)
	whim.Dawdles, whim.Hesitates = random.Float64() < skill.dawdle, random.Float64() < skill.hesitate
	if whim.Circling == 0 || random.IntN(4) == 0 {
		whim.Circling = float64(2*random.IntN(2) - 1)
	}
}
