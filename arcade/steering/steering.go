// Package steering is the Lab's playground for package steer: a scene for each behaviour, in which
// the page draws every force. The room runs inside the page, so a choice of scene disturbs nobody.
package steering

import (
	"errors"
	"math"
	"slices"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Input is where the player points.
type Input struct {
	At       geom.Vec2 `net:"min=0,max=720,step=1/4"`
	Pointing bool
}

// A Programme is what the page needs to offer the scenes.
type Programme struct {
	Bounds geom.Rect
	Scenes []Exhibit `net:"len=32"`
}

// An Exhibit is a scene's words and scenery.
type Exhibit struct {
	Group, Name, About string
	// Forces names each of an agent's Forces.
	Forces []string `net:"len=4"`
	// Action, if set, says what a Poke does.
	Action string
	// HasLure is whether there is a ring to move.
	HasLure bool
	// In a Race each agent is named after the force of its rank, and with ShowsMode after that of its mode.
	Race, ShowsMode bool
	Rocks           []geom.Circle `net:"len=8"`
	Walls           []geom.Rect   `net:"len=8"`
}

// A Choice is a scene, by its place in the programme.
type Choice struct {
	Scene int `net:"min=0,max=31"`
}

// The game's parts.
var (
	Catalogue = tickwire.NewLevel[Programme]()
	Show      = tickwire.NewCall[Choice, struct{}]("show")
	Poke      = tickwire.NewEvent[struct{}]("poke")
)

var bounds = geom.Rect{Max: geom.V(720, 480)}

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:       "steering",
	TickRate:   60,
	MaxPlayers: 1,
	Parts:      []tickwire.Part{Catalogue, Stages, Agents, Lures, Show.Handle(show), Poke.FromPlayer(poke)},
	Open:       open,
	Control:    control,
	Tick:       tick,
}

func open(w *tickwire.World) {
	programme := Programme{Bounds: bounds}
	for _, s := range scenes {
		s.HasLure = s.tour != nil
		programme.Scenes = append(programme.Scenes, s.Exhibit)
	}
	Catalogue.Set(w, programme)
	setStage(w, 0)
}

func show(w *tickwire.World, _ *tickwire.Player, choice Choice) (struct{}, error) {
	if choice.Scene >= len(scenes) {
		return struct{}{}, errors.New("there is no such scene")
	}
	setStage(w, choice.Scene)
	return struct{}{}, nil
}

func poke(w *tickwire.World, _ *tickwire.Player, _ struct{}) {
	if act := scenes[Stages.Get(w).Scene].poke; act != nil {
		act(w)
	}
}

func control(w *tickwire.World, _ *tickwire.Player, in Input) {
	w.OnServer(func() { Stages.Edit(w).Pointer = in })
}

func setStage(w *tickwire.World, index int) {
	s := scenes[index]
	*Stages.Edit(w) = Stage{Scene: index, Route: slices.Clone(s.route), Since: w.Tick()}
	for id := range Agents.All(w) {
		Agents.Remove(w, id)
	}
	for id := range Lures.All(w) {
		Lures.Remove(w, id)
	}
	if s.tour != nil {
		Lures.Spawn(w, nil, Lure{Pos: s.tour(0)})
	}
	for range s.agents {
		spawnAgent(w, s.cast)
	}
}

func spawnAgent(w *tickwire.World, c cast) {
	anyWay := func() geom.Vec2 { return geom.Angle(2 * math.Pi * w.Rand().Float64()).Dir() }
	pos := bounds.Center().Add(c.offset).Add(anyWay().Scale(c.scatter * math.Sqrt(w.Rand().Float64())))
	Agents.Spawn(w, nil, Agent{Pos: pos, Vel: anyWay().Scale(c.speed / 2), Health: fullHealth})
}
