package crash

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"
)

var Game = dot.New("crash", nil, func(w *tickwire.World, _ *dot.Dot) {
	if w.Tick() == 50 {
		panic("out of dots")
	}
})
