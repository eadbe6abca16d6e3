// Package lab is a playground for netcode. Each of its toys shows one technique at work: racers are
// predicted, the drone is interpolated and rewound, and everyone predicts the ball.
//
// The switches that turn those off are not here. They belong to the client, and the rules are the
// same whichever way they are set.
package lab

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Input is what a player sends each tick.
type Input struct {
	X, Y int8      `net:"min=-1,max=1"`
	Aim  geom.Vec2 `net:"min=0,max=800,step=1/4"` // the point to shoot at
	Fire bool
}

// A Course is the ground that is raced over.
type Course struct {
	Bounds geom.Rect
	Walls  []geom.Rect `net:"len=16"`
}

// A Rate is a number of snapshots a second, up to one a tick.
type Rate struct {
	PerSecond int `net:"min=1,max=30"`
}

var (
	// Map is sent to each client once.
	Map = tickwire.NewLevel[Course]()
	// SetRate lets any player choose the room's snapshot rate.
	SetRate = tickwire.NewCall[Rate, struct{}]("setRate")
)

var course = Course{
	Bounds: geom.Rect{Max: geom.V(800, 520)},
	Walls: []geom.Rect{
		{Min: geom.V(110, 170), Max: geom.V(142, 380)},
		{Min: geom.V(142, 348), Max: geom.V(260, 380)},
		{Min: geom.V(658, 190), Max: geom.V(690, 400)},
		{Min: geom.V(540, 190), Max: geom.V(658, 222)},
		{Min: geom.V(236, 190), Max: geom.V(286, 240)},
		{Min: geom.V(514, 330), Max: geom.V(564, 380)},
	},
}

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "lab",
	Leaderboard: tickwire.BestScore,
	TickRate:    30,
	MaxPlayers:  8,
	Parts: []tickwire.Part{
		Map, Racers, Goals, Drones, Balls.WithStep(roll), Shots, Verdicts, SetRate.Handle(setRate),
	},
	Bot:     tickwire.NewBot(think).FillTo(botsFillTo),
	Open:    open,
	Join:    join,
	Control: control,
	Tick:    tick,
	Drop:    record,
	Leave:   leave,
}

func open(w *tickwire.World) {
	Map.Set(w, course)
	Goals.Spawn(w, nil, Goal{Pos: geom.V(60, 270)})
	Drones.Spawn(w, nil, Drone{Pos: dronePath(0)})
	Balls.Spawn(w, nil, Ball{Pos: geom.V(400, 300)})
}

func join(w *tickwire.World, p *tickwire.Player) {
	Racers.Spawn(w, p, Racer{Pos: geom.V(400+48*float64(p.Seat()), 460)})
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, racer := range Racers.EditOwned(w, p) {
		racer.move(w, in)
		racer.kick(w)
		if in.Fire {
			racer.shoot(w, p, in.Aim)
		}
	}
}

func tick(w *tickwire.World) {
	flyDrones(w)
	awardGoals(w)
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

func setRate(w *tickwire.World, _ *tickwire.Player, rate Rate) (struct{}, error) {
	w.SetSnapshotRate(rate.PerSecond)
	return struct{}{}, nil
}
