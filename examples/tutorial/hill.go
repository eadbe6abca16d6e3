package squares

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// HillRadius is in the page too, as hillRadius.
const HillRadius = 70

// A Place is where the hill is, and until which tick.
type Place struct {
	X, Y  int
	Until int64
}

var (
	// Hill is the room-wide struct, which every client receives.
	Hill = tickwire.NewState[Place]()
	// Moved tells the pages that the hill has moved.
	Moved = tickwire.NewEvent[struct{}]("moved")
)

func (p Place) center() geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }

// tick runs on the server alone, so no page can give itself a point.
func tick(w *tickwire.World) {
	if w.Tick() >= Hill.Get(w).Until {
		*Hill.Edit(w) = Place{100 + w.Rand().IntN(600), 100 + w.Rand().IntN(400), w.After(5 * time.Second)}
		Moved.Send(w, struct{}{})
	}
	for id, square := range Squares.All(w) {
		if square.Pos.Dist(Hill.Get(w).center()) < HillRadius {
			Squares.Owner(w, id).AddScore(1)
		}
	}
}
