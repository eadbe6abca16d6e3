package geom_test

import (
	"fmt"

	"github.com/tickwire/tickwire/geom"
)

func ExampleSweep() {
	wall := geom.Rect{Min: geom.V(50, -100), Max: geom.V(51, 100)}
	fmt.Println(geom.Sweep(geom.V(0, 0), geom.V(500, 0), 2, wall))
	// Output: 48 true
}

func ExampleGrid() {
	grid := geom.NewGrid[string](geom.Rect{Max: geom.V(1000, 1000)}, 100)
	grid.Add(geom.V(10, 10), "well")
	grid.Add(geom.V(900, 900), "mill")
	for name := range grid.Near(geom.V(30, 10), 25) {
		fmt.Println(name)
	}
	// Output: well
}
