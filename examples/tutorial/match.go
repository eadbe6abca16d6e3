package squares

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const winningScore = 300

var match = &tickwire.Match{
	MinPlayers: 2,
	Start: func(w *tickwire.World) {
		for id := range Squares.All(w) {
			Squares.Teleport(w, id).Pos = geom.V(100+40*float64(Squares.Owner(w, id).Seat()), 300)
		}
	},
}

func tickMatch(w *tickwire.World) {
	tick(w)
	for p := range w.Players() {
		if p.Score() >= winningScore {
			w.EndMatch()
			return
		}
	}
}
