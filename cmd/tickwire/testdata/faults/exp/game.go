package exp

import (
	"math"

	"github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"
)

var Game = dot.New("exp", func(d *dot.Dot, in dot.Input) { d.X = math.Exp(in.X) }, nil)
