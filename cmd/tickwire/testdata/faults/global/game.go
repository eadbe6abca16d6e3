package global

import "example.com/games/dot"

var steps int

var Game = dot.New("global", func(d *dot.Dot, _ dot.Input) {
	steps++
	d.Steps = steps
}, nil)
