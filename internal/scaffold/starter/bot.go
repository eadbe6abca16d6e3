package starter

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// mind is what a bot remembers from one tick to the next.
type mind struct {
	Target tickwire.ID
}

// think makes a bot's input. It sees only what a player in its seat would.
func think(w *tickwire.World, me *tickwire.Player, mind *mind) Input {
	for _, runner := range Runners.Owned(w, me) {
		coin, found := Coins.Get(w, mind.Target)
		if !found {
			mind.Target = nearestCoin(w, runner.Pos)
			break
		}
		effort := float64(me.Difficulty()) / float64(tickwire.Hard)
		way := coin.Pos.Sub(runner.Pos).Unit().Scale(effort)
		return Input{X: way.X, Y: way.Y}
	}
	return Input{}
}

func nearestCoin(w *tickwire.World, from geom.Vec2) tickwire.ID {
	nearest, _ := geom.Nearest(Coins.All(w), Width+Height, func(_ tickwire.ID, coin Coin) (float64, bool) {
		return coin.Pos.Dist(from), true
	})
	return nearest.Key
}
