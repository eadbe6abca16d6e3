package squares

import (
	"time"

	"github.com/tickwire/tickwire"
)

// A mind is what one bot remembers between ticks.
type mind struct {
	Known     Place
	NoticesAt int64
}

func think(w *tickwire.World, me *tickwire.Player, mind *mind) (in Input) {
	if hill := Hill.Get(w); hill != mind.Known { // it takes a moment to react, as people do
		mind.Known, mind.NoticesAt = hill, w.After(2*time.Second/time.Duration(me.Difficulty()))
	}
	for _, square := range Squares.Owned(w, me) {
		if way := mind.Known.center().Sub(square.Pos); w.Tick() >= mind.NoticesAt {
			in = Input{X: direction(way.X), Y: direction(way.Y)}
		}
	}
	return in
}

func direction(distance float64) int8 { return int8(min(max(distance/30, -1), 1)) }
