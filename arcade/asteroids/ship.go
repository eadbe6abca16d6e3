package asteroids

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	shipRadius    = 22
	growth        = 4 // for each kill
	largestRadius = 54
	turnRate      = 4.2  // radians a second
	acceleration  = 460  // units a second, each second
	drag          = 0.45 // the share of its speed that a ship loses each second
	topSpeed      = 460
	livesInARun   = 3
	killPoints    = 100 // times a bot's difficulty; a person counts as a hard one
	respawnTime   = 2 * time.Second
	newRunTime    = 4 * time.Second
	shieldTime    = 3 * time.Second
)

// A Ship is one player's. It lasts as long as the player's seat, out of sight while it is wrecked.
type Ship struct {
	Pos           geom.Vec2  `net:"step=1/16,wrap"`
	Vel           geom.Vec2  `net:"step=2"`
	Heading       geom.Angle `net:"step=1/1024"`
	Radius        float64    `net:"step=1/4"`
	Thrust        float64    `net:"step=1/8"`
	Wrecked       bool
	ShieldedUntil int64 // a tick
	Lives         int   `net:"owner"`
	ReloadedAt    int64 `net:"owner"` // a tick
	RespawnAt     int64 `net:"owner"` // a tick
}

// A Wreck is a ship exploding. It names players by their seats.
type Wreck struct {
	Victim, Killer int // Killer is -1 after a crash
	Pos, Vel       geom.Vec2
	Points         int // what the killer won
	Score          int // the victim's
	LivesLeft      int
}

var (
	// Ships are predicted by their pilots, and rewound for everyone else.
	Ships = tickwire.NewKind[Ship]("ship").PredictedByOwner().Rewound()
	// Wrecks wait for the server's word.
	Wrecks = tickwire.NewEvent[Wreck]("wreck")
)

func freshShip(w *tickwire.World, lives int) Ship {
	return Ship{
		Pos: emptiestPlace(w, wholeSpace().Inset(180)), Heading: anyAngle(w), Radius: shipRadius,
		ShieldedUntil: w.After(shieldTime), Lives: lives,
	}
}

func (s Ship) body() body {
	return body{pos: s.Pos, vel: s.Vel, outline: hull, angle: s.Heading, radius: s.Radius}
}

func (s Ship) isVulnerable(w *tickwire.World) bool { return !s.Wrecked && w.Tick() >= s.ShieldedUntil }

func (s *Ship) steer(w *tickwire.World, in Input) {
	s.Heading += geom.Angle(in.Turn * turnRate * w.DT())
	s.Thrust = in.Thrust
	push := s.Heading.Dir().Scale(in.Thrust * acceleration * w.DT())
	s.Vel = s.Vel.Scale(1 - drag*w.DT()).Add(push).Limit(topSpeed)
	s.Pos = space.Wrap(s.Pos.Add(s.Vel.Scale(w.DT())))
}

// wreckShip reports whether id was a ship that could be wrecked. The killer may be nil.
func wreckShip(w *tickwire.World, id tickwire.ID, killer *tickwire.Player) bool {
	ship := Ships.Edit(w, id)
	if ship == nil || !ship.isVulnerable(w) {
		return false
	}
	victim := Ships.Owner(w, id)
	ship.Lives--
	wreck := Wreck{
		Victim: victim.Seat(), Killer: -1, Pos: ship.Pos, Vel: ship.Vel, Score: victim.Score(), LivesLeft: ship.Lives,
	}
	if killer != nil {
		wreck.Killer, wreck.Points = killer.Seat(), reward(w, killer, victim)
	}
	Wrecks.Send(w, wreck)

	ship.Wrecked, ship.RespawnAt = true, w.After(respawnTime)
	if ship.Lives == 0 {
		ship.RespawnAt = w.After(newRunTime)
		endRun(w, victim)
	}
	return true
}

func reward(w *tickwire.World, killer, victim *tickwire.Player) (points int) {
	points = killPoints * int(tickwire.Hard)
	if victim.IsBot() {
		points = killPoints * int(victim.Difficulty())
	}
	score(w, killer, points)
	for _, ship := range Ships.EditOwned(w, killer) {
		ship.Radius = min(ship.Radius+growth, largestRadius)
	}
	return points
}

// score gives nothing for a missile that outlives its run.
func score(w *tickwire.World, p *tickwire.Player, points int) {
	for _, ship := range Ships.Owned(w, p) {
		if ship.Lives > 0 {
			p.AddScore(points)
		}
	}
}

func endRun(_ *tickwire.World, p *tickwire.Player) {
	if p.Score() > 0 {
		p.RecordScore()
		p.SetScore(0)
	}
}

// dock takes a dropped player's ship out of harm's way, at no cost in lives.
func dock(w *tickwire.World, p *tickwire.Player) {
	for _, ship := range Ships.EditOwned(w, p) {
		if !ship.Wrecked {
			ship.Wrecked, ship.RespawnAt = true, w.After(respawnTime)
		}
	}
	for id := range Missiles.Owned(w, p) {
		Missiles.Remove(w, id)
	}
}

func respawn(w *tickwire.World) {
	for id, ship := range Ships.All(w) {
		if !ship.Wrecked || w.Tick() < ship.RespawnAt || Ships.Owner(w, id).Dropped() {
			continue
		}
		if ship.Lives == 0 {
			ship.Lives = livesInARun
		}
		*Ships.Teleport(w, id) = freshShip(w, ship.Lives)
	}
}
