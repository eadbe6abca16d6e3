// Package sound does all that is suspect and harmless: it prints, fills a cache, adds up a map, and
// calls math.Exp where no client does.
package sound

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/cmd/tickwire/testdata/faults/dot"
)

var bonuses map[string]int

var Game = dot.New("sound", func(d *dot.Dot, in dot.Input) {
	if bonuses == nil {
		fmt.Println(json.Unmarshal([]byte(`{"a": 1, "b": 2}`), &bonuses))
	}
	for _, bonus := range bonuses {
		d.Steps += bonus
	}
	d.X = math.Sin(in.X)
}, func(_ *tickwire.World, d *dot.Dot) { d.Heat = math.Exp(d.X) })
