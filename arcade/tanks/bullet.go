package tanks

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/rivalry"
	"github.com/tickwire/tickwire/geom"
)

const (
	barrelLength = 34
	bulletRadius = 4
	bulletSpeed  = 500 // units a second
	BulletDamage = 10
	flightTime   = 2 * time.Second
	reloadTime   = 500 * time.Millisecond
	respawnTime  = 3 * time.Second
)

// A Bullet flies straight until it hits something or is spent.
type Bullet struct {
	Pos     geom.Vec2  `net:"step=1/4"`
	Heading geom.Angle `net:"step=1/256"`
	SpentAt int64      `net:"owner"` // a tick
}

// A Blast is a place for the page to make a flash and a noise.
type Blast struct {
	Pos geom.Vec2
}

// A Shot is a bullet leaving a barrel.
type Shot struct {
	Seat int
	Pos  geom.Vec2
	Aim  geom.Angle
}

// A Kill names two players by their seats.
type Kill struct {
	Killer, Victim int
	Pos            geom.Vec2
}

var (
	// Bullets leave the barrel at once on the shooter's screen.
	Bullets = tickwire.NewKind[Bullet]("bullet").PredictedByOwner()

	// Shots and Impacts are sent from predicted code, so the shooter has them with no delay.
	Shots   = tickwire.NewEvent[Shot]("shot")
	Impacts = tickwire.NewEvent[Blast]("impact")

	// Smashes, of crates, and Kills wait for the server's word.
	Smashes = tickwire.NewEvent[Blast]("smash")
	Kills   = tickwire.NewEvent[Kill]("kill")
)

func (t *Tank) fire(w *tickwire.World, gunner *tickwire.Player) {
	if w.Tick() < t.ReloadedAt {
		return
	}
	t.ReloadedAt = w.After(reloadTime)
	muzzle := t.Pos.Add(t.Aim.Dir().Scale(barrelLength))
	Bullets.Spawn(w, gunner, Bullet{Pos: muzzle, Heading: t.Aim, SpentAt: w.After(flightTime)})
	Shots.Send(w, Shot{Seat: gunner.Seat(), Pos: muzzle, Aim: t.Aim})
}

func fly(w *tickwire.World, id tickwire.ID, bullet *Bullet) {
	gunner := Bullets.Owner(w, id)
	path := geom.Ray{From: bullet.Pos, Dir: bullet.Heading.Dir()}
	distance, struck, stopped := firstHit(w, gunner, path, bulletSpeed*w.DT())
	bullet.Pos = path.At(distance)
	if !stopped && w.Tick() < bullet.SpentAt && Map.Get(w).Bounds.Contains(bullet.Pos) {
		return
	}
	Impacts.Send(w, Blast{Pos: bullet.Pos})
	Bullets.Remove(w, id)
	w.OnServer(func() {
		damageTank(w, struck, gunner)
		damageCrate(w, struck)
	})
}

// firstHit returns how far a bullet gets, up to reach, and the tank or crate that stops it, if any.
func firstHit(
	w *tickwire.World, gunner *tickwire.Player, path geom.Ray, reach float64,
) (distance float64, struck tickwire.ID, stopped bool) {
	distance = reach
	for id, box := range obstacles(w) {
		if d, hit := path.HitRect(box); hit && d <= distance {
			distance, struck, stopped = d, id, true
		}
	}
	for id, enemy := range enemiesSeenBy(w, gunner) {
		target := geom.Circle{Center: enemy.Pos, Radius: tankRadius + bulletRadius}
		if d, hit := path.HitCircle(target); hit && d <= distance {
			distance, struck, stopped = d, id, true
		}
	}
	return distance, struck, stopped
}

func damageTank(w *tickwire.World, id tickwire.ID, gunner *tickwire.Player) {
	tank := Tanks.Edit(w, id)
	if tank == nil || tank.HP == 0 {
		return
	}
	if tank.HP = max(0, tank.HP-BulletDamage); tank.HP > 0 {
		return
	}
	tank.Speed, tank.RespawnAt = 0, w.After(respawnTime)
	gunner.AddScore(1)
	rivalry.KeepClose(w, botsFillTo, closeMatch)
	Kills.Send(w, Kill{Killer: gunner.Seat(), Victim: Tanks.Owner(w, id).Seat(), Pos: tank.Pos})
}

func damageCrate(w *tickwire.World, id tickwire.ID) {
	crate := Crates.Edit(w, id)
	if crate == nil {
		return
	}
	if crate.HP -= BulletDamage; crate.HP <= 0 {
		Smashes.Send(w, Blast{Pos: crate.Pos})
		Crates.Remove(w, id)
	}
}
