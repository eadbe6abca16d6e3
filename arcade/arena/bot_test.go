package arena

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

func TestLegsGetOutFromUnderTheDeckAndUpTheRamps(t *testing.T) {
	for name, c := range map[string]struct {
		from   geom.Vec3
		tour   []geom.Vec2
		height float64
	}{
		"under the deck": {geom.V3(-3.4, 0, -0.5), []geom.Vec2{{X: -25}}, 0},
		"onto the deck":  {geom.V3(26, 0, 8), tours[0], 3},
		"onto the tower": {geom.V3(26, 0, 8), tours[1], 3},
	} {
		t.Run(name, func(t *testing.T) {
			r := emptyRoom(t, 0)
			p := enter(r, c.from)
			legs := Legs{Tour: steer.Path[geom.Vec2]{Points: c.tour}}
			p.OnFrame = func() {
				for _, self := range Fighters.Owned(p.World(), p.Me()) {
					run := legs.roam(p.World(), self)
					p.Input(Input{Right: run.X, Forward: -run.Y})
				}
			}
			started := r.Now()
			r.RunUntil("the tour to end", func() bool { return legs.Tour.Done() })
			if took, y := r.Now()-started, fighterOf(r, p).Pos.Y; took > 12*time.Second || y != c.height {
				t.Errorf("took %v, and ended at height %v", took, y)
			}
		})
	}
}
