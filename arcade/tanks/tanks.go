// Package tanks is a free-for-all between tanks, on a field that is larger than the screen.
//
// A player's own tank and bullets are predicted, so they answer the controls at once. Bullets are
// tested against the other tanks as the shooter saw them, so what looks like a hit is one.
package tanks

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Input is what a player sends each tick.
type Input struct {
	Turn, Throttle int8       `net:"min=-1,max=1"`
	Aim            geom.Angle `net:"hold"`
	Fire           bool
}

// A NewName is what a player wants to be called.
type NewName struct {
	Name string `net:"len=24"`
}

// Rename lets players change their names in mid-game.
var Rename = tickwire.NewEvent[NewName]("rename")

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "tanks",
	Leaderboard: tickwire.BestScore,
	Replays:     &tickwire.Replays{OwnerFields: true, NoSecrets: true},
	Parts: []tickwire.Part{
		Map, Crates, Tanks.VisibleIf(isPresent), Bullets.WithStep(fly),
		Shots, Impacts, Smashes, Kills, Rename.FromPlayer(rename),
	},
	Bot:     tickwire.NewBot(think).FillTo(botsFillTo),
	Open:    layOutField,
	Join:    join,
	Control: control,
	Tick:    respawn,
	Drop:    drop,
	Leave:   leave,
}

func join(w *tickwire.World, p *tickwire.Player) {
	tank := freshTank(w)
	tank.Newcomer = true
	Tanks.Spawn(w, p, tank)
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, tank := range Tanks.EditOwned(w, p) {
		if tank.HP == 0 {
			continue
		}
		tank.drive(w, in)
		tank.keepClear(w, p)
		tank.Aim = in.Aim
		tank.Newcomer = tank.Newcomer && in.Throttle == 0 && !in.Fire
		if in.Fire {
			tank.fire(w, p)
		}
	}
}

// drop parks a tank until its player returns. Meanwhile isPresent keeps it off the field.
func drop(w *tickwire.World, p *tickwire.Player) {
	for _, tank := range Tanks.EditOwned(w, p) {
		tank.Speed = 0
	}
	for id := range Bullets.Owned(w, p) {
		Bullets.Remove(w, id)
	}
	record(w, p)
}

// record stores a visit's score. It runs at a drop, so that a closed tab's score is on the board at once.
func record(_ *tickwire.World, p *tickwire.Player) {
	if p.Score() > 0 {
		p.RecordScore()
	}
}

func leave(w *tickwire.World, p *tickwire.Player) {
	if !p.Dropped() {
		record(w, p)
	}
}

func isPresent(w *tickwire.World, _ *tickwire.Player, id tickwire.ID, _ Tank) bool {
	return !Tanks.Owner(w, id).Dropped()
}

func rename(_ *tickwire.World, p *tickwire.Player, to NewName) {
	p.SetName(to.Name)
}
