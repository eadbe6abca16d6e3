package arena

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	rifleRange  = 90
	rifleDamage = 25 // twice that to the head
	reloadTime  = 260 * time.Millisecond

	fighterPoints = 2
	dronePoints   = 1
	// DroneSeat stands for a drone in an event.
	DroneSeat = -1
)

// A Shot is one firing of a rifle, from wherever its fighter is drawn.
type Shot struct {
	Seat      int
	To        geom.Vec3 `net:"step=1/16"`
	Hit, Head bool
}

// A Wound tells a player where harm came from.
type Wound struct {
	From geom.Vec3 `net:"step=1/4"`
}

// A Kill is the end of a fighter or a drone.
type Kill struct {
	Killer, Victim int       // seats, or DroneSeat
	At             geom.Vec3 `net:"step=1/16"`
}

// The events of a fight. A shot is predicted, so its own player sees it at once.
var (
	Shots  = tickwire.NewEvent[Shot]("shot")
	Wounds = tickwire.NewEvent[Wound]("wound")
	Kills  = tickwire.NewEvent[Kill]("kill")
)

func (f *Fighter) fire(w *tickwire.World, p *tickwire.Player) {
	if w.Tick() < f.ReloadedAt {
		return
	}
	f.ReloadedAt, f.ShieldedUntil = w.After(reloadTime), 0

	ray := geom.Ray3{From: f.eye(), Dir: geom.Facing(f.Yaw, f.Pitch)}
	wall := Map.Get(w).reach(ray, rifleRange)
	enemy, hitEnemy := geom.Nearest(Fighters.Seen(w, p), wall, func(id tickwire.ID, other Fighter) (float64, bool) {
		distance, hit := ray.HitCapsule(other.body())
		if !hit {
			distance, hit = ray.HitSphere(other.head())
		}
		return distance, hit && isEnemy(w, p, id, other) && w.Tick() >= other.ShieldedUntil
	})
	drone, hitDrone := geom.Nearest(Drones.Seen(w, p), enemy.Distance, func(_ tickwire.ID, d Drone) (float64, bool) {
		return ray.HitSphere(d.hull())
	})
	_, throughHead := ray.HitSphere(enemy.Value.head())
	shot := Shot{Seat: p.Seat(), To: ray.At(drone.Distance), Hit: hitEnemy || hitDrone, Head: hitEnemy && !hitDrone && throughHead}
	Shots.Send(w, shot)

	w.OnServer(func() {
		switch {
		case hitDrone:
			hurtDrone(w, drone.Key, p, ray.From)
		case shot.Head:
			hurt(w, enemy.Key, 2*rifleDamage, p, ray.From)
		case hitEnemy:
			hurt(w, enemy.Key, rifleDamage, p, ray.From)
		}
	})
}

// hurt wounds a fighter. The attacker is nil for a drone.
func hurt(w *tickwire.World, id tickwire.ID, damage int, attacker *tickwire.Player, from geom.Vec3) {
	f, victim := Fighters.Edit(w, id), Fighters.Owner(w, id)
	if f == nil || f.HP == 0 || w.Tick() < f.ShieldedUntil {
		return
	}
	f.HP, f.MendsAt = max(0, f.HP-damage), w.After(mendDelay)
	Wounds.SendTo(w, victim, Wound{From: from})
	if f.HP > 0 {
		return
	}
	f.RespawnAt = w.After(respawnDelay)
	kill := Kill{Killer: DroneSeat, Victim: victim.Seat(), At: f.chest()}
	if attacker != nil {
		kill.Killer = attacker.Seat()
		attacker.AddScore(fighterPoints)
	}
	Kills.Send(w, kill)
}
