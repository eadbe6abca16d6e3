package arena

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	boltSpeed  = 14
	boltRadius = 0.2
	boltDamage = 10
	boltRange  = 30
)

// A Bolt is a drone's shot. It is slow enough to dodge.
type Bolt struct {
	Pos       geom.Vec3 `net:"step=1/16"`
	From, Dir geom.Vec3 `net:"-"`
}

// Bolts fly on the server alone.
var Bolts = tickwire.NewKind[Bolt]("bolt")

func shootBolt(w *tickwire.World, from geom.Vec3, at Fighter) {
	aim := steer.Intercept(from, boltSpeed, at.chest(), at.Vel.Ground().AtHeight(0))
	Bolts.Spawn(w, nil, Bolt{Pos: from, From: from, Dir: aim.Sub(from).Unit()})
}

func flyBolt(w *tickwire.World, id tickwire.ID, b *Bolt) {
	ray, step := geom.Ray3{From: b.Pos, Dir: b.Dir}, boltSpeed*w.DT()
	free := Map.Get(w).reach(ray, step)
	b.Pos = ray.At(free)
	trail := geom.Capsule{A: ray.From, B: b.Pos, Radius: boltRadius}
	for victim, f := range Fighters.All(w) {
		if f.HP > 0 && trail.Overlaps(f.body()) {
			hurt(w, victim, boltDamage, nil, b.From)
			Bolts.Remove(w, id)
			return
		}
	}
	if free < step || b.Pos.Dist(b.From) > boltRange {
		Bolts.Remove(w, id)
	}
}
