package docs_test

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type Ball struct{ Pos, Vel geom.Vec2 }

type Kick struct{ Now bool }

var Balls = tickwire.NewKind[Ball]("ball").PredictedByAll().WithStep(roll)

func roll(w *tickwire.World, _ tickwire.ID, ball *Ball) {
	ball.Pos = ball.Pos.Add(ball.Vel.Scale(w.DT()))
}

func kick(w *tickwire.World, p *tickwire.Player, in Kick) {
	if in.Now {
		for _, ball := range Balls.EditAll(w) {
			ball.Vel.X = [...]float64{1: 300, 2: -300}[p.Team()]
		}
	}
}

func referee(w *tickwire.World) {
	for id, ball := range Balls.All(w) {
		for i, depth := range []float64{ball.Pos.X, -ball.Pos.X} {
			if depth > 400 {
				w.AddTeamScore(i+1, 1)
				*Balls.Teleport(w, id) = Ball{}
			}
		}
	}
}

var Pitch = tickwire.Game[Kick]{
	Name:    "pitch",
	Parts:   []tickwire.Part{Balls},
	Open:    func(w *tickwire.World) { Balls.Spawn(w, nil, Ball{}) },
	Control: kick,
	Tick:    referee,
	Match: &tickwire.Match{
		Teams: 2,
		Start: func(w *tickwire.World) { w.EndMatchAfter(2 * time.Minute) },
	},
}

func TestAKickShowsAtOnceAndItsGoalWinsTheMatch(t *testing.T) {
	room := ticktest.New(t, Pitch, ticktest.Config{})
	room.Join(client.Options{})
	red := room.Join(client.Options{Network: client.Conditions{RoundTrip: 150 * time.Millisecond}})
	room.Do(func(w *tickwire.World) { w.StartMatch() })
	room.Run(5 * time.Second)

	red.Input(Kick{Now: true})
	room.Run(50 * time.Millisecond)
	red.Input(Kick{})
	var drawn, actual Ball
	for ball := range client.Entities(red.Room, Balls) {
		drawn = ball.Value
	}
	for _, ball := range Balls.All(room.World()) {
		actual = ball
	}
	if drawn.Pos.X >= 0 || actual.Pos.X != 0 {
		t.Errorf("the ball is drawn at %v while the server has it at %v", drawn.Pos, actual.Pos)
	}

	room.Run(2 * time.Minute)
	w := red.World()
	if got := w.Standings(); w.TeamScore(2) != 1 || len(got) != 2 || got[0].Team != 2 || got[0].Score != 0 || got[0].Outcome != tickwire.Victory {
		t.Errorf("team 2 has %d, and the results are %+v", w.TeamScore(2), got)
	}
}
