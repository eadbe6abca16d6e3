package asteroids

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// A body is anything that collides, as it is at the end of a tick's move.
type body struct {
	pos, vel geom.Vec2
	outline  geom.Polygon
	angle    geom.Angle
	radius   float64
}

// contact returns how far through the tick's move, from 0 to 1, b first met other. It works with other
// standing still at the origin, so neither speed nor the world's edge can hide a hit.
func (b body) contact(other body, dt float64) (share float64, met bool) {
	move := b.vel.Sub(other.vel).Scale(dt)
	start := space.Gap(other.pos, b.pos).Sub(move)
	if start.Len() > move.Len()+b.radius+other.radius {
		return 0, false
	}
	var ours, theirs [rockCorners]geom.Vec2
	distance, met := b.outline.Placed(ours[:0], start, b.angle, b.radius).
		Sweep(move, other.outline.Placed(theirs[:0], geom.Vec2{}, other.angle, other.radius))
	if distance == 0 {
		return 0, met
	}
	return distance / move.Len(), met
}

// firstContact returns the first rock or enemy ship that a player's body met in this tick, on that
// player's screen, or else 0. The server and that player's client get the same answer.
func firstContact(w *tickwire.World, p *tickwire.Player, b body) (struck tickwire.ID, share float64) {
	share = 1
	outlines, dt := Map.Get(w).Rocks, w.DT()
	for id, rock := range Rocks.Seen(w, p) {
		if s, met := b.contact(rock.body(outlines), dt); met && s <= share {
			struck, share = id, s
		}
	}
	for id, ship := range Ships.Seen(w, p) {
		if !ship.isVulnerable(w) || Ships.Owner(w, id) == p {
			continue
		}
		if s, met := b.contact(ship.body(), dt); met && s <= share {
			struck, share = id, s
		}
	}
	return struck, share
}

// crash wrecks a ship that has just flown into something, along with that thing. What has been
// destroyed since the pilot saw it does no harm.
func crash(w *tickwire.World, id tickwire.ID, ship Ship) {
	if !ship.isVulnerable(w) {
		return
	}
	pilot := Ships.Owner(w, id)
	struck, _ := firstContact(w, pilot, ship.body())
	if struck == 0 {
		return
	}
	Impacts.Send(w, Impact{Seat: pilot.Seat(), Pos: ship.Pos}) // sparks fly before the server's word arrives
	w.OnServer(func() {
		if splitRock(w, struck, nil) || wreckShip(w, struck, nil) {
			wreckShip(w, id, nil)
		}
	})
}
