package dots

import "github.com/tickwire/tickwire"

type Input struct {
	X int8 `net:"min=-1,max=1"`
}

var Game = tickwire.Game[Input]{
	Name:    "dots",
	Control: func(*tickwire.World, *tickwire.Player, Input) {},
}
