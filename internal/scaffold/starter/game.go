// Package starter is the rules of the game: everyone races for the same coins.
//
// The whole package ships to the browser, so secrets and I/O belong in a package named host.
package starter

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// The page imports exported constants, in camel case.
const (
	Width, Height = 800, 600
	RunnerRadius  = 18
	CoinRadius    = 10
)

const (
	speed     = 260 // units a second
	coinCount = 5
)

// A Runner is one player's piece.
type Runner struct {
	Pos geom.Vec2 `net:"step=1/16"`
}

// A Coin is a point for the first runner to touch it.
type Coin struct {
	Pos geom.Vec2 `net:"step=1"`
}

// Input is what a player sends each tick.
type Input struct {
	X, Y float64 `net:"min=-1,max=1,step=1/16"`
}

var (
	// Runners move at once on their owner's screen, and are interpolated on the others.
	Runners = tickwire.NewKind[Runner]("runner").PredictedByOwner()
	// Coins are the server's alone to place and to award.
	Coins = tickwire.NewKind[Coin]("coin")
)

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:       "starter",
	Parts:      []tickwire.Part{Runners, Coins},
	MaxPlayers: 8,
	Bot:        tickwire.NewBot(think).FillTo(3),
	Join:       join,
	Control:    control,
	Tick:       tick,
}

var field = geom.Rect{Max: geom.V(Width, Height)}.Inset(RunnerRadius)

func join(w *tickwire.World, p *tickwire.Player) {
	Runners.Spawn(w, p, Runner{Pos: anywhere(w)})
}

// control applies one input: on the server, and ahead of it in that player's browser.
func control(w *tickwire.World, p *tickwire.Player, in Input) {
	move := geom.V(in.X, in.Y).Limit(1).Scale(speed * w.DT())
	for _, runner := range Runners.EditOwned(w, p) {
		runner.Pos = field.Clamp(runner.Pos.Add(move))
	}
}

// tick runs on the server alone.
func tick(w *tickwire.World) {
	for coinID, coin := range Coins.All(w) {
		for id, runner := range Runners.All(w) {
			if runner.Pos.Dist(coin.Pos) < RunnerRadius+CoinRadius {
				Runners.Owner(w, id).AddScore(1)
				Coins.Remove(w, coinID)
				break
			}
		}
	}
	for Coins.Count(w) < coinCount {
		Coins.Spawn(w, nil, Coin{Pos: anywhere(w)})
	}
}

func anywhere(w *tickwire.World) geom.Vec2 {
	return field.Clamp(geom.V(w.Rand().Float64()*Width, w.Rand().Float64()*Height))
}
