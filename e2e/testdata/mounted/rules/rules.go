// Package rules is a game with no page of its own.
package rules

import "github.com/tickwire/tickwire"

// Finish is as far as a runner goes.
const Finish = 40

type Runner struct{ X int }

type Input struct{ Run bool }

type Settings struct {
	Laps int `net:"min=1,max=9"`
}

var Runners = tickwire.NewKind[Runner]("runner").PredictedByOwner()

var Game = tickwire.Game[Input]{
	Name:  "race",
	Parts: []tickwire.Part{Runners, tickwire.NewOptions(Settings{Laps: 3})},
	Join:  func(w *tickwire.World, p *tickwire.Player) { Runners.Spawn(w, p, Runner{}) },

	Leaderboard: tickwire.BestScore,
	Replays:     &tickwire.Replays{},
	Leave:       func(_ *tickwire.World, p *tickwire.Player) { p.RecordScore() },
	Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
		for _, runner := range Runners.EditOwned(w, p) {
			if in.Run {
				runner.X = min(runner.X+1, Finish)
			}
		}
	},
}
