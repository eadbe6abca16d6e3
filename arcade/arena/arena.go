// Package arena is a 3D shooter for two teams, with flying drones that attack both.
//
// A player's own running and jumping are predicted against the level. Shots are tested against the
// others as the shooter saw them. Lengths are in metres, and +Y is up.
package arena

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// The teams. Blue starts in the west.
const (
	Blue = 1
	Red  = 2
)

// Input is what a player sends each tick.
type Input struct {
	Forward, Right float64 `net:"min=-1,max=1,step=1/8"`
	Yaw, Pitch     geom.Angle
	Jump, Fire     bool
}

// Settings is what the creator of a room chooses.
type Settings struct {
	Seconds int `net:"min=10,max=900"`
	Drones  int `net:"min=0,max=9"`
	// Lobby makes the first match wait for the host, so that friends can gather.
	Lobby bool
}

// A Round is the match that is being played.
type Round struct {
	Patrol Patrol `net:"-"`
}

// The room's settings and its round.
var (
	Options = tickwire.NewOptions(Settings{Seconds: 180, Drones: 5})
	State   = tickwire.NewState[Round]()
)

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "arena",
	Leaderboard: tickwire.TotalScore,
	Replays:     &tickwire.Replays{OwnerFields: true},
	Parts:       []tickwire.Part{Options, State, Map, Fighters, Drones, Bolts.WithStep(flyBolt), Shots, Wounds, Kills},
	Match:       &tickwire.Match{Teams: 2, LateJoin: true, Rematch: 30 * time.Second, Start: start},
	Bot:         tickwire.NewBot(think).FillTo(8).StandingIn(),
	Open:        func(w *tickwire.World) { Map.Set(w, buildLevel()) },
	Join:        join,
	Control:     control,
	Tick:        tick,
}

func join(w *tickwire.World, p *tickwire.Player) {
	Fighters.Spawn(w, p, freshFighter(w, p))
	if w.Phase() == tickwire.Waiting && !Options.Get(w).Lobby {
		w.StartMatch()
	}
}

func start(w *tickwire.World) {
	w.EndMatchAfter(time.Duration(Options.Get(w).Seconds) * time.Second)
	*State.Edit(w) = Round{}
	for p := range w.Players() {
		respawn(w, p)
	}
	launchPatrol(w)
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, f := range Fighters.EditOwned(w, p) {
		if f.HP == 0 {
			continue
		}
		f.look(in)
		if in.Fire {
			f.fire(w, p)
		}
		f.move(Map.Get(w), in, w.DT())
		f.mend(w)
	}
}

func tick(w *tickwire.World) {
	for id, f := range Fighters.All(w) {
		if f.HP == 0 && w.Tick() >= f.RespawnAt {
			respawn(w, Fighters.Owner(w, id))
		}
	}
	flyPatrol(w)
}
