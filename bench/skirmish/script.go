package skirmish

import (
	"math/rand/v2"

	"github.com/tickwire/tickwire/geom"
)

// Script returns the function that gives one player's input for each tick in turn.
func Script(player int) func() Input {
	random := rand.New(rand.NewPCG(1000+uint64(player), 0))
	var in Input
	var ticksLeft int
	var aimSpeed float64
	return func() Input {
		if ticksLeft--; ticksLeft < 0 {
			ticksLeft, aimSpeed = 14+random.IntN(31), random.Float64()*4-2
			in.Turn, in.Throttle, in.Fire = int8(random.IntN(3)-1), 0, random.Float64() < 0.5
			if random.Float64() < 0.8 {
				in.Throttle = 1
			}
		}
		in.Aim += geom.Angle(aimSpeed / 30)
		return in
	}
}
