// Package skirmish is the benchmark's game, written as any author would: docs/performance.md has
// its rules, and ../colyseus has the same game for Colyseus.
package skirmish

import (
	"math"
	"sync"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	turnRate    = 3
	tankSpeed   = 200
	tankRadius  = 20
	fullHP      = 30
	damage      = 10
	bulletSpeed = 500
	reloadTicks = 15
	bulletTicks = 30
)

// A Scenario is one size of the game.
type Scenario struct {
	Side       float64
	RoomSize   int
	ViewRadius float64 // zero for no limit
}

// Scenarios are those that the benchmark runs.
var Scenarios = map[string]Scenario{
	"rooms": {Side: 2000, RoomSize: 16},
	"crowd": {Side: 6000, RoomSize: 10_000, ViewRadius: 700},
}

// Holding returns the scenario with a world in which so many players are as dense as 300 are in it.
func (s Scenario) Holding(players int) Scenario {
	s.Side *= math.Sqrt(float64(players) / 300)
	return s
}

// Input is what a player sends each tick.
type Input struct {
	Turn     int8  `net:"min=-1,max=1"`
	Throttle uint8 `net:"min=0,max=1"`
	Aim      geom.Angle
	Fire     bool
}

// A Tank is one player's.
type Tank struct {
	Pos          geom.Vec2  `net:"step=1/16"`
	Heading, Aim geom.Angle `net:"step=1/1024"`
	HP, Score    int
	Name         string
	ReloadedAt   int64 `net:"-"`
}

// A Bullet is moved by the server alone, and sent as ordinary state.
type Bullet struct {
	Pos       geom.Vec2 `net:"step=1/16"`
	Velocity  geom.Vec2 `net:"-"`
	ExpiresAt int64     `net:"-"`
}

// The kinds.
var (
	Tanks   = tickwire.NewKind[Tank]("tank").PredictedByOwner()
	Bullets = tickwire.NewKind[Bullet]("bullet")
)

type target struct {
	id    tickwire.ID
	owner *tickwire.Player
}

type rules struct {
	Scenario
	field geom.Rect
	grids sync.Pool
}

// Game returns the rules for a scenario.
func (s Scenario) Game() tickwire.Game[Input] {
	r := &rules{Scenario: s, field: geom.Rect{Max: geom.V(s.Side, s.Side)}}
	r.grids.New = func() any { return geom.NewGrid[target](r.field, 125) }
	tanks, bullets := Tanks, Bullets
	if s.ViewRadius > 0 {
		radius := func(*tickwire.World) float64 { return s.ViewRadius }
		tanks = tanks.VisibleWithin(radius, func(t Tank) geom.Vec2 { return t.Pos })
		bullets = bullets.VisibleWithin(radius, func(b Bullet) geom.Vec2 { return b.Pos })
	}
	return tickwire.Game[Input]{
		Name: "skirmish", TickRate: 30, MaxPlayers: s.RoomSize,
		Parts: []tickwire.Part{tanks, bullets, Audit.Handle(r.audit)},
		Join: func(w *tickwire.World, p *tickwire.Player) {
			Tanks.Spawn(w, p, Tank{Pos: r.anywhere(w), HP: fullHP, Name: p.Name()})
		},
		Control: r.control,
		Tick:    r.tick,
	}
}

func (r *rules) anywhere(w *tickwire.World) geom.Vec2 {
	return geom.V(w.Rand().Float64(), w.Rand().Float64()).Scale(r.Side)
}

func (r *rules) control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, tank := range Tanks.EditOwned(w, p) {
		tank.Heading += geom.Angle(float64(in.Turn) * turnRate * w.DT())
		if tank.Aim = in.Aim; in.Throttle > 0 {
			tank.Pos = r.field.Clamp(tank.Pos.Add(tank.Heading.Dir().Scale(tankSpeed * w.DT())))
		}
		w.OnServer(func() {
			if in.Fire && w.Tick() >= tank.ReloadedAt {
				tank.ReloadedAt = w.Tick() + reloadTicks
				Bullets.Spawn(w, p, Bullet{tank.Pos, in.Aim.Dir().Scale(bulletSpeed * w.DT()), w.Tick() + bulletTicks})
			}
		})
	}
}

func (r *rules) tick(w *tickwire.World) {
	grid := r.grids.Get().(*geom.Grid[target])
	defer r.grids.Put(grid)
	grid.Clear()
	for p := range w.Players() {
		for id, tank := range Tanks.Owned(w, p) {
			grid.Add(tank.Pos, target{id, p})
			p.SetViewpoint(tank.Pos)
		}
	}
	for id, bullet := range Bullets.EditAll(w) {
		bullet.Pos = bullet.Pos.Add(bullet.Velocity)
		if w.Tick() >= bullet.ExpiresAt || !r.field.Contains(bullet.Pos) || r.strikes(w, grid, id, bullet.Pos) {
			Bullets.Remove(w, id)
		}
	}
}

func (r *rules) strikes(w *tickwire.World, grid *geom.Grid[target], bullet tickwire.ID, at geom.Vec2) bool {
	for struck := range grid.Near(at, tankRadius) {
		shooter := Bullets.Owner(w, bullet)
		if struck.owner == shooter {
			continue
		}
		victim := Tanks.Edit(w, struck.id)
		if victim.HP -= damage; victim.HP == 0 {
			victim.HP, Tanks.Teleport(w, struck.id).Pos = fullHP, r.anywhere(w)
			struck.owner.SetViewpoint(victim.Pos)
			for _, winner := range Tanks.EditOwned(w, shooter) {
				winner.Score++
			}
		}
		return true
	}
	return false
}
