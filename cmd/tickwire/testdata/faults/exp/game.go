package exp

import (
	"math"

	"example.com/games/dot"
)

var Game = dot.New("exp", func(d *dot.Dot, in dot.Input) { d.X = math.Exp(in.X) }, nil)
