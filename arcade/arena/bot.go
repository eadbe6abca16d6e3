package arena

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

// A skill is what sets one difficulty apart from another.
type skill struct {
	reaction float64    // seconds from seeing a target to firing at it
	turnRate geom.Angle // a second
	shake    float64    // how far off its aim may be, in radians
	dodge    float64    // how hard it sidesteps, up to 1
}

var skills = [...]skill{
	tickwire.Easy:   {reaction: 0.9, turnRate: 2.5, shake: 0.14, dodge: 0.3},
	tickwire.Normal: {reaction: 0.6, turnRate: 4, shake: 0.085, dodge: 0.7},
	tickwire.Hard:   {reaction: 0.25, turnRate: 8, shake: 0.03, dodge: 1},
}

var botTemper = steer.Temper{Notice: 45, Reach: 24, Memory: 2, FleeBelow: 26, RecoverAt: 60}

// A Mind is what a bot remembers.
type Mind struct {
	Brain steer.Brain
	// Target is where it last saw something to shoot, and Watched for how many seconds on end.
	Target  geom.Vec3
	Watched float64
	// Shake and Sidestep are its whims, which last until the tick WhimUntil.
	Shake     geom.Vec3
	Sidestep  float64
	WhimUntil int64
	Legs      Legs
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) Input {
	for _, self := range Fighters.Owned(w, me) {
		if self.HP > 0 {
			return mind.play(w, me, self)
		}
	}
	*mind = Mind{}
	return Input{}
}

func (m *Mind) play(w *tickwire.World, me *tickwire.Player, self Fighter) Input {
	skill := skills[me.Difficulty()]
	target, sees := spot(w, me, self)
	if m.Watched += w.DT(); sees {
		m.Target = target
	} else {
		m.Watched = 0
	}
	if random := w.Rand(); w.Tick() >= m.WhimUntil {
		m.WhimUntil = w.After(time.Duration(300+random.IntN(600)) * time.Millisecond)
		m.Shake = geom.V3(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * skill.shake)
		m.Sidestep = float64(random.IntN(2)*2-1) * skill.dodge
	}

	var run geom.Vec2
	toTarget := m.Target.Sub(self.eye())
	senses := steer.Senses{Sees: sees, Distance: toTarget.Len(), Health: float64(self.HP)}
	switch m.Brain.Think(botTemper, senses, w.DT()) {
	case steer.Patrolling:
		run = m.Legs.roam(w, self)
	case steer.Chasing:
		run = m.Legs.runTo(w, self, m.Target.Ground())
	case steer.Attacking:
		closer := min(max(toTarget.Len()/10-1, -0.6), 0.6)
		towards := toTarget.Ground().Unit()
		run = towards.Scale(closer).Add(towards.Perp().Scale(m.Sidestep))
	case steer.Fleeing:
		run = m.Legs.runTo(w, self, shelter(me))
	}

	gaze := run.AtHeight(0)
	if sees || gaze.Len() < 0.1 {
		gaze = toTarget.Unit().Add(m.Shake)
	}
	yaw, pitch := gaze.Angles()
	most := skill.turnRate * geom.Angle(w.DT())
	in := Input{
		Yaw:   self.Yaw + min(max(self.Yaw.To(yaw), -most), most),
		Pitch: self.Pitch + min(max(self.Pitch.To(pitch), -most), most),
		Jump:  m.Legs.isStuck(w, self, run),
	}
	ahead := geom.Facing(in.Yaw, 0).Ground()
	in.Forward, in.Right = run.Dot(ahead), run.Dot(ahead.Perp())
	in.Fire = m.Watched > skill.reaction && geom.Facing(in.Yaw, in.Pitch).Dist(gaze.Unit()) < 0.1
	return in
}

// spot returns the nearest enemy that a person in the bot's place would notice, or else a drone that
// is attacking close by.
func spot(w *tickwire.World, me *tickwire.Player, self Fighter) (geom.Vec3, bool) {
	level, ahead, wounded := Map.Get(w), geom.Facing(self.Yaw, 0), w.Tick() < self.MendsAt
	enemy, found := geom.Nearest(Fighters.Seen(w, me), botTemper.Notice, func(id tickwire.ID, f Fighter) (float64, bool) {
		gap := f.chest().Sub(self.eye())
		noticed := wounded || gap.Len() < 6 || gap.Unit().Dot(ahead) > 0.3
		return gap.Len(), noticed && isEnemy(w, me, id, f) && w.Tick() >= f.ShieldedUntil && level.inSight(self.eye(), f.chest())
	})
	if found {
		return enemy.Value.chest(), true
	}
	drone, found := geom.Nearest(Drones.Seen(w, me), droneTemper.Notice, func(_ tickwire.ID, d Drone) (float64, bool) {
		return d.Pos.Dist(self.eye()), d.Mode == steer.Attacking && level.inSight(self.eye(), d.Pos)
	})
	return drone.Value.Pos, found
}
