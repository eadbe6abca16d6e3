package tanks

import (
	"iter"
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	tankRadius = 24
	topSpeed   = 300 // units a second
	friction   = 270 // units a second, lost each second
	turnRate   = 3.2 // radians a second
	FullHP     = 30
)

// A Tank is one player's. It lasts as long as the player's seat, as a wreck while HP is 0.
type Tank struct {
	Pos          geom.Vec2  `net:"step=1/16"`
	Heading, Aim geom.Angle `net:"step=1/1024"`
	HP           int
	Newcomer     bool    // has not driven or fired yet, so bots leave it alone
	Speed        float64 `net:"owner"`
	ReloadedAt   int64   `net:"owner"` // a tick
	RespawnAt    int64   `net:"owner"` // a tick
}

// Tanks are predicted by their drivers, and rewound for everyone else's bullets and bumps.
var Tanks = tickwire.NewKind[Tank]("tank").PredictedByOwner().Rewound()

func (t Tank) hull() geom.Circle { return geom.Circle{Center: t.Pos, Radius: tankRadius} }

func (t *Tank) drive(w *tickwire.World, in Input) {
	t.Heading += geom.Angle(float64(in.Turn) * turnRate * w.DT())
	if in.Throttle != 0 {
		t.Speed = float64(in.Throttle) * topSpeed
	} else {
		t.Speed = math.Copysign(max(0, math.Abs(t.Speed)-friction*w.DT()), t.Speed)
	}
	t.Pos = t.Pos.Add(t.Heading.Dir().Scale(t.Speed * w.DT()))
}

// keepClear slides a tank out of whatever it has driven into. Walls come last, so that nothing can
// push a tank into one.
func (t *Tank) keepClear(w *tickwire.World, driver *tickwire.Player) {
	for _, enemy := range enemiesSeenBy(w, driver) {
		if push, touching := t.hull().OutOf(enemy.hull()); touching {
			t.Pos = t.Pos.Add(push)
		}
	}
	for _, box := range obstacles(w) {
		if push, touching := t.hull().OutOfRect(box); touching {
			t.Pos = t.Pos.Add(push)
		}
	}
	t.Pos = Map.Get(w).Bounds.Inset(tankRadius).Clamp(t.Pos)
}

// enemiesSeenBy yields the other living tanks where a player's screen showed them. The server and
// that player's client get the same answer, so a bump or a hit needs no correction.
func enemiesSeenBy(w *tickwire.World, p *tickwire.Player) iter.Seq2[tickwire.ID, Tank] {
	return func(yield func(tickwire.ID, Tank) bool) {
		for id, tank := range Tanks.Seen(w, p) {
			owner := Tanks.Owner(w, id)
			isEnemy := owner != nil && owner.ID() != p.ID() && !owner.Dropped()
			if isEnemy && tank.HP > 0 && !yield(id, tank) {
				return
			}
		}
	}
}
