// Package asteroids is a dogfight among drifting rocks, in a world that wraps round.
//
// A player's own ship and missiles are predicted. Both are tested, by their true outlines, against the
// rocks and ships as that player saw them, so what looks like a hit or a near miss is one.
package asteroids

import "github.com/tickwire/tickwire"

// Input is what a player sends each tick.
type Input struct {
	Turn   float64 `net:"min=-1,max=1,step=1/32"`
	Thrust float64 `net:"min=0,max=1,step=1/16"`
	Fire   bool
}

// Status is how the room stands.
type Status struct {
	Wave       int
	NextWaveAt int64 // a tick, or 0 while there are rocks
	Bots       tickwire.Difficulty
}

// A BotChoice is how well a player wants the room's bots to fly.
type BotChoice struct {
	Difficulty tickwire.Difficulty `net:"min=1,max=3"`
}

var (
	// Room is the room-wide state.
	Room = tickwire.NewState[Status]()
	// ChooseBots lets any player change the bots.
	ChooseBots = tickwire.NewEvent[BotChoice]("chooseBots")
)

const smallestCrowd = 3

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:       "asteroids",
	MaxPlayers: 8,
	Parts: []tickwire.Part{
		Map, Room, Ships, Rocks.WithStep(drift), Missiles.WithStep(fly),
		Impacts, Splits, Wrecks, ChooseBots.FromPlayer(chooseBots),
	},
	Leaderboard: tickwire.BestScore,
	Replays:     &tickwire.Replays{OwnerFields: true, NoSecrets: true},
	Bot:         tickwire.NewBot(think).FillTo(smallestCrowd),
	Open:        open,
	Join:        join,
	Control:     control,
	Tick:        tick,
	Drop:        dock,
	Leave:       endRun,
}

func open(w *tickwire.World) {
	layOutSpace(w)
	chooseBots(w, nil, BotChoice{tickwire.Normal})
	launchWave(w)
}

func join(w *tickwire.World, p *tickwire.Player) {
	Ships.Spawn(w, p, freshShip(w, livesInARun))
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for id, ship := range Ships.EditOwned(w, p) {
		if ship.Wrecked {
			continue
		}
		ship.steer(w, in)
		if in.Fire {
			ship.fire(w, p)
		}
		crash(w, id, *ship)
	}
}

func tick(w *tickwire.World) {
	respawn(w)
	awaitWave(w)
}

func chooseBots(w *tickwire.World, _ *tickwire.Player, choice BotChoice) {
	Room.Edit(w).Bots = choice.Difficulty
	w.FillWithBots(smallestCrowd, choice.Difficulty)
}
