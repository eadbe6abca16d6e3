package arena

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwire/tickwire/geom"
)

func TestMovementIsPredictedWithNoCorrection(t *testing.T) {
	for name, c := range map[string]struct {
		from, to geom.Vec3
		input    Input
		held     time.Duration
	}{
		"a run":                    {geom.V3(-26, 0, 10), geom.V3(-26, 0, 2.5), Input{Yaw: north, Forward: 1}, time.Second},
		"a sidestep":               {geom.V3(-26, 0, 10), geom.V3(-18.5, 0, 10), Input{Yaw: north, Right: 1}, time.Second},
		"into a wall":              {geom.V3(-26, 0, 0), geom.V3(-23.45, 0, 0), Input{Yaw: east, Forward: 1}, time.Second},
		"up a ramp":                {geom.V3(-15, 0, 0), geom.V3(0, 3, 0), Input{Yaw: east, Forward: 1}, 2 * time.Second},
		"down a ramp":              {geom.V3(0, 3, 0), geom.V3(-15, 0, 0), Input{Yaw: west, Forward: 1}, 2 * time.Second},
		"into the side of a ramp":  {geom.V3(-7, 0, 5), geom.V3(-7, 0, 2.45), Input{Yaw: north, Forward: 1}, time.Second},
		"under the deck":           {geom.V3(-7.5, 0, 3), geom.V3(7.5, 0, 3), Input{Yaw: east, Forward: 1}, 2 * time.Second},
		"off the deck":             {geom.V3(0, 3, 3), geom.V3(-8.3, 0, 3), Input{Yaw: west, Forward: 1}, time.Second},
		"into a platform":          {geom.V3(-22, 0, 14), geom.V3(-20.45, 0, 14), Input{Yaw: east, Forward: 1}, time.Second},
		"a jump onto the platform": {geom.V3(-22, 0, 14), geom.V3(-17.8, 1.5, 14), Input{Yaw: east, Forward: 1, Jump: true}, time.Second / 2},
	} {
		t.Run(name, func(t *testing.T) {
			r := emptyRoom(t, 0)
			p := enter(r, c.from)
			before := p.Stats().Corrections
			p.Input(c.input)
			r.Run(c.held)
			p.Input(Input{Yaw: c.input.Yaw})
			r.Run(2 * time.Second)
			if f := fighterOf(r, p); f.Pos.Dist(c.to) > 0.4 || math.Abs(f.Pos.Y-c.to.Y) > 0.001 || !f.Grounded {
				t.Errorf("ended at %.2f, want %v", f.Pos, c.to)
			}
			if corrections := p.Stats().Corrections - before; corrections != 0 {
				t.Errorf("%d corrections", corrections)
			}
		})
	}
}

func TestNoRunOrJumpEndsInsideTheLevel(t *testing.T) {
	level, random := buildLevel(), rand.New(rand.NewPCG(1, 2))
	f, highest := Fighter{Pos: geom.V3(-15, 0, 0)}, 0.0
	var in Input
	for tick := range 100_000 {
		if tick%20 == 0 {
			in = Input{Forward: 1, Yaw: geom.Angle(random.Float64() * 7), Jump: random.IntN(2) == 0}
		}
		before := f.Pos
		f.move(level, in, 1.0/30)
		highest = max(highest, f.Pos.Y)
		if !level.inSight(before.Add(geom.Vec3{Y: 0.5}), f.chest()) || !level.inSight(f.chest(), f.head().Center) || f.Pos.Dist(before) > 1 {
			t.Fatalf("went from %v to %v", before, f.Pos)
		}
	}
	if highest < 4.2 {
		t.Errorf("never got above %v", highest)
	}
}
