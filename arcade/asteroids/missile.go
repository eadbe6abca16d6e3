package asteroids

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	missileSpeed  = 680 // units a second, on top of the ship's own along its heading
	missileRadius = 4
	flightTime    = 850 * time.Millisecond
	reloadTime    = 233 * time.Millisecond
)

// A Missile flies straight until it hits something or is spent.
type Missile struct {
	Pos     geom.Vec2 `net:"step=1/4,wrap"`
	Vel     geom.Vec2 `net:"step=2"`
	SpentAt int64     `net:"owner"` // a tick
}

// An Impact is a missile or a ship striking something.
type Impact struct {
	Seat int
	Pos  geom.Vec2
}

var (
	// Missiles leave the ship at once on the pilot's screen.
	Missiles = tickwire.NewKind[Missile]("missile").PredictedByOwner()
	// Impacts are sent from predicted code, so the pilot has them with no delay.
	Impacts = tickwire.NewEvent[Impact]("impact")
)

func (s *Ship) fire(w *tickwire.World, pilot *tickwire.Player) {
	if w.Tick() < s.ReloadedAt {
		return
	}
	s.ReloadedAt = w.After(reloadTime)
	ahead := s.Heading.Dir()
	vel := ahead.Scale(missileSpeed + max(0, s.Vel.Dot(ahead)))
	// It starts one step short of the nose, since it takes its first in this tick.
	start := s.Pos.Add(ahead.Scale(s.Radius)).Sub(vel.Scale(w.DT()))
	Missiles.Spawn(w, pilot, Missile{Pos: space.Wrap(start), Vel: vel, SpentAt: w.After(flightTime)})
}

func (m Missile) body() body {
	return body{pos: m.Pos, vel: m.Vel, outline: hull, angle: m.Vel.Angle(), radius: missileRadius}
}

func fly(w *tickwire.World, id tickwire.ID, missile *Missile) {
	pilot, from, move := Missiles.Owner(w, id), missile.Pos, missile.Vel.Scale(w.DT())
	missile.Pos = space.Wrap(from.Add(move))
	struck, share := firstContact(w, pilot, missile.body())
	if struck != 0 {
		Impacts.Send(w, Impact{Seat: pilot.Seat(), Pos: space.Wrap(from.Add(move.Scale(share)))})
		w.OnServer(func() {
			splitRock(w, struck, pilot)
			wreckShip(w, struck, pilot)
		})
	}
	if struck != 0 || w.Tick() >= missile.SpentAt {
		Missiles.Remove(w, id)
	}
}
