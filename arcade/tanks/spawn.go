package tanks

import (
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	elbowRoom = 60  // between a new tank's centre and any obstacle
	runway    = 450 // of open ground ahead of it
	idealGap  = 560 // to the nearest tank: out of sight or nearly, and not a long drive
)

func respawn(w *tickwire.World) {
	for id, tank := range Tanks.All(w) {
		if tank.HP == 0 && w.Tick() >= tank.RespawnAt {
			*Tanks.Teleport(w, id) = freshTank(w)
		}
	}
}

// freshTank returns a whole tank, in the best of a few dozen open places.
func freshTank(w *tickwire.World) Tank {
	best, leastMiss := Tank{}, math.Inf(1)
	for range 40 {
		pos, heading := openPlace(w)
		if miss := math.Abs(gapToNearestTank(w, pos) - idealGap); miss < leastMiss {
			best, leastMiss = Tank{Pos: pos, Heading: heading, Aim: heading, HP: FullHP}, miss
		}
	}
	return best
}

func openPlace(w *tickwire.World) (geom.Vec2, geom.Angle) {
	for {
		pos := geom.V(w.Rand().Float64()*fieldWidth, w.Rand().Float64()*fieldHeight)
		heading := geom.Angle((w.Rand().Float64()*2 - 1) * math.Pi)
		if isOpen(w, geom.Ray{From: pos, Dir: heading.Dir()}) {
			return pos, heading
		}
	}
}

func isOpen(w *tickwire.World, ahead geom.Ray) bool {
	for _, box := range obstacles(w) {
		if distance, hit := ahead.HitRect(box.Inset(-elbowRoom)); hit && distance < runway {
			return false
		}
	}
	inside := Map.Get(w).Bounds.Inset(2 * elbowRoom)
	return inside.Contains(ahead.From) && inside.Contains(ahead.At(runway))
}

func gapToNearestTank(w *tickwire.World, pos geom.Vec2) float64 {
	gap := float64(fieldWidth)
	for _, tank := range Tanks.All(w) {
		gap = min(gap, tank.Pos.Dist(pos))
	}
	return gap
}
