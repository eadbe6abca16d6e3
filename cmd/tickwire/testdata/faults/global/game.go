package global

import "github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"

var steps int

var Game = dot.New("global", func(d *dot.Dot, _ dot.Input) {
	steps++
	d.Steps = steps
}, nil)
