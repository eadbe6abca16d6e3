package arena

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	bodyRadius = 0.45
	bodyHeight = 1.85
	EyeHeight  = 1.6
	headRadius = 0.28
	fullHP     = 100

	respawnDelay = 3 * time.Second
	shieldTime   = 3 * time.Second
	mendDelay    = 5 * time.Second
)

// A Fighter is one player's body. It lasts as long as the player's seat, and is out of play while HP is 0.
type Fighter struct {
	Pos        geom.Vec3  `net:"step=1/64"` // of the feet
	Yaw, Pitch geom.Angle `net:"step=1/256"`
	HP         int
	// ShieldedUntil is the tick until which a newcomer cannot be hurt. Firing ends it.
	ShieldedUntil int64

	Vel                            geom.Vec3 `net:"owner"`
	Grounded                       bool      `net:"owner"`
	ReloadedAt, MendsAt, RespawnAt int64     `net:"owner"` // ticks
}

// Fighters are predicted by their players, and rewound for everyone else's shots.
var Fighters = tickwire.NewKind[Fighter]("fighter").PredictedByOwner().Rewound()

func (f Fighter) eye() geom.Vec3    { return f.Pos.Add(geom.Vec3{Y: EyeHeight}) }
func (f Fighter) chest() geom.Vec3  { return f.Pos.Add(geom.Vec3{Y: 1}) }
func (f Fighter) head() geom.Sphere { return geom.Sphere{Center: f.eye(), Radius: headRadius} }

func (f Fighter) body() geom.Capsule {
	return geom.Capsule{A: f.Pos.Add(geom.Vec3{Y: bodyRadius - 0.1}), B: f.chest(), Radius: bodyRadius}
}

func (f *Fighter) look(in Input) {
	f.Yaw, f.Pitch = in.Yaw, min(max(in.Pitch, -math.Pi/2), math.Pi/2)
}

// mend is part of Control, and so predicted: healing on the server alone would be a correction a tick.
func (f *Fighter) mend(w *tickwire.World) {
	if w.Tick() >= f.MendsAt {
		f.HP = min(f.HP+1, fullHP)
	}
}

// isEnemy reports whether a fighter is in play, on the other team from p.
func isEnemy(w *tickwire.World, p *tickwire.Player, id tickwire.ID, f Fighter) bool {
	owner := Fighters.Owner(w, id)
	return f.HP > 0 && owner != nil && owner.Team() != p.Team()
}

func respawn(w *tickwire.World, p *tickwire.Player) {
	for id := range Fighters.Owned(w, p) {
		*Fighters.Teleport(w, id) = freshFighter(w, p)
	}
}

// freshFighter starts at its team's end, on whichever of a few spots has the most room.
func freshFighter(w *tickwire.World, p *tickwire.Player) Fighter {
	f := Fighter{HP: fullHP, Grounded: true, ShieldedUntil: w.After(shieldTime)}
	most := -1.0
	for range 4 {
		spot := geom.V3(26+2*w.Rand().Float64(), 0, 6+6*w.Rand().Float64())
		if w.Rand().IntN(2) == 0 {
			spot.Z = -spot.Z
		}
		if p.Team() == Blue {
			spot.X = -spot.X
		}
		nearest, _ := geom.Nearest(Fighters.All(w), 100, func(_ tickwire.ID, other Fighter) (float64, bool) {
			return other.Pos.Dist(spot), other.HP > 0
		})
		if nearest.Distance > most {
			f.Pos, most = spot, nearest.Distance
		}
	}
	f.Yaw, _ = f.Pos.Scale(-1).Angles()
	return f
}
