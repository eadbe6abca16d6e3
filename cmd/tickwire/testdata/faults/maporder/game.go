package maporder

import "github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"

var Game = dot.New("maporder", func(d *dot.Dot, in dot.Input) {
	for _, factor := range map[string]float64{"ice": 2, "mud": 3} {
		d.X = in.X * factor
	}
}, nil)
