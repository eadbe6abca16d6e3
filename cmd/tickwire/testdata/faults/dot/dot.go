// Package dot is a small game whose rules the others bend.
package dot

import "github.com/tickwire/tickwire"

type Dot struct {
	Steps int
	X     float64
	Heat  float64 `net:"-"`
}

type Input struct {
	X float64 `net:"min=-1,max=1"`
}

var Dots = tickwire.NewKind[Dot]("dot").PredictedByOwner()

func New(name string, control func(*Dot, Input), tick func(*tickwire.World, *Dot)) tickwire.Game[Input] {
	return tickwire.Game[Input]{
		Name:  name,
		Parts: []tickwire.Part{Dots},
		Join:  func(w *tickwire.World, p *tickwire.Player) { Dots.Spawn(w, p, Dot{}) },
		Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
			for _, dot := range Dots.EditOwned(w, p) {
				if control != nil {
					control(dot, in)
				}
			}
		},
		Tick: func(w *tickwire.World) {
			for _, dot := range Dots.EditAll(w) {
				if tick != nil {
					tick(w, dot)
				}
			}
		},
	}
}
