// Package swarm is the game that the browser is measured with: one predicted ship among 500 moths
// that never rest.
package swarm

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Options let the same page be measured with no moths.
type Options struct {
	Moths int `net:"min=0,max=5000"`
}

// A Flier is a moth or a ship.
type Flier struct {
	Pos     geom.Vec2 `net:"step=1/16"`
	Heading geom.Angle
	Health  int
}

// Input is what a player sends each tick.
type Input struct {
	Turn int8 `net:"min=-1,max=1"`
}

var (
	ships   = tickwire.NewKind[Flier]("ship").PredictedByOwner()
	moths   = tickwire.NewKind[Flier]("moth")
	options = tickwire.NewOptions(Options{Moths: 500})
	field   = geom.Rect{Max: geom.V(800, 600)}
)

func (f *Flier) fly(w *tickwire.World, turn float64) {
	f.Heading += geom.Angle(turn * 2 * w.DT())
	f.Pos = field.Clamp(f.Pos.Add(f.Heading.Dir().Scale(100 * w.DT())))
}

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:  "swarm",
	Parts: []tickwire.Part{ships, moths, options},
	Open: func(w *tickwire.World) {
		for i := range options.Get(w).Moths {
			moths.Spawn(w, nil, Flier{geom.V(100+600*w.Rand().Float64(), 100+400*w.Rand().Float64()), geom.Angle(i), 10})
		}
	},
	Join: func(w *tickwire.World, p *tickwire.Player) { ships.Spawn(w, p, Flier{Pos: geom.V(400, 300)}) },
	Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
		for _, ship := range ships.EditOwned(w, p) {
			ship.fly(w, float64(in.Turn))
		}
	},
	Tick: func(w *tickwire.World) {
		for _, moth := range moths.EditAll(w) {
			moth.fly(w, 1)
		}
	},
}
