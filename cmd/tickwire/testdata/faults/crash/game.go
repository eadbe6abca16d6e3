package crash

import (
	"example.com/games/dot"
	"github.com/tickwire/tickwire"
)

var Game = dot.New("crash", nil, func(w *tickwire.World, _ *dot.Dot) {
	if w.Tick() == 50 {
		panic("out of dots")
	}
})
