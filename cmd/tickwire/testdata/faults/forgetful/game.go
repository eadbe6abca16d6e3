// Package forgetful has a global variable that only the server uses, and that matters late.
package forgetful

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"
)

var heat float64

var Game = dot.New("forgetful", nil, func(w *tickwire.World, d *dot.Dot) {
	switch w.Tick() {
	case 100:
		heat = 7
	case 200:
		d.Heat = heat
	}
})
