// Package squares is the tutorial's game as it ends up: hold the hill for longer than the others.
package squares

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// A Square is one player's piece.
type Square struct {
	Pos geom.Vec2 `net:"step=1/16"`
}

// Input is what a player sends each tick.
type Input struct {
	X, Y int8 `net:"min=-1,max=1"`
}

// Squares move at once on their owner's screen, and are interpolated on the others.
var Squares = tickwire.NewKind[Square]("square").PredictedByOwner()

var arena = geom.Rect{Max: geom.V(800, 600)}.Inset(15)

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "squares",
	Parts:       []tickwire.Part{Squares, Hill, Moved},
	Tick:        tickMatch,
	Match:       match,
	Leaderboard: tickwire.TotalScore,
	Bot:         tickwire.NewBot(think).FillTo(3),
	Join: func(w *tickwire.World, p *tickwire.Player) {
		Squares.Spawn(w, p, Square{Pos: geom.V(100+40*float64(p.Seat()), 300)})
	},
	Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
		move := geom.V(float64(in.X), float64(in.Y)).Unit().Scale(250 * w.DT())
		for _, square := range Squares.EditOwned(w, p) {
			square.Pos = arena.Clamp(square.Pos.Add(move))
		}
	},
}
