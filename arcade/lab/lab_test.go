package lab

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type (
	room   = ticktest.Room[Input]
	player = ticktest.Client[Input]
)

// alone returns a room whose one player is 200 ms away, with the racer at a place.
func alone(t *testing.T, at geom.Vec2) (*room, *player) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	p := r.Join(client.Options{Network: client.Conditions{RoundTrip: 200 * time.Millisecond}})
	place(r, at)
	r.Run(2 * time.Second)
	return r, p
}

func place(r *room, at geom.Vec2) {
	r.Do(func(w *tickwire.World) {
		for id := range Racers.All(w) {
			Racers.Teleport(w, id).Pos = at
		}
	})
}

// actual returns the server's first entity of a kind, and drawn the first on a player's screen.
func actual[T any](r *room, kind *tickwire.Kind[T]) (first T) {
	for _, first = range kind.All(r.World()) {
		break
	}
	return first
}

func drawn[T any](p *player, kind *tickwire.Kind[T]) T {
	return slices.Collect(client.Entities(p.Room, kind))[0].Value
}

func TestAWallStopsARacerWithNoCorrection(t *testing.T) {
	r, p := alone(t, geom.V(300, 300))
	before := p.Stats().Corrections
	p.Input(Input{X: -1})
	r.Run(2 * time.Second)
	if got, want := actual(r, Racers).Pos, geom.V(142+RacerHalf, 300); got != want {
		t.Errorf("the racer is at %v, want %v", got, want)
	}
	if n := p.Stats().Corrections - before; n != 0 {
		t.Errorf("there were %d corrections", n)
	}
}

func TestTouchingTheGoalScoresAndMovesItToOpenGround(t *testing.T) {
	r, p := alone(t, geom.V(400, 460))
	const laps = 50
	for range laps {
		last := actual(r, Goals).Pos
		place(r, last)
		r.Run(100 * time.Millisecond)
		goal := geom.Circle{Center: actual(r, Goals).Pos, Radius: GoalRadius}
		if goal.Center.Dist(last) < goalLeap || slices.ContainsFunc(course.Walls, goal.OverlapsRect) {
			t.Fatalf("the goal went from %v to %v", last, goal.Center)
		}
	}
	r.Run(time.Second)
	if score := p.Me().Score(); score != laps {
		t.Errorf("the score is %d, want %d", score, laps)
	}
}

func TestAKickedBallMovesBeforeTheServerKnowsAndRestsWhereItSays(t *testing.T) {
	r, p := alone(t, geom.V(405, 360))
	start := actual(r, Balls).Pos
	p.Input(Input{Y: -1})
	r.RunUntil("the kick to be drawn", func() bool { return drawn(p, Balls).Pos.Dist(start) > 10 })
	if now := actual(r, Balls).Pos; now != start {
		t.Errorf("the server's ball moved first, to %v", now)
	}
	p.Input(Input{X: 1})
	r.Run(8 * time.Second)
	ball := actual(r, Balls)
	if ball.Vel != (geom.Vec2{}) || !course.Bounds.Contains(ball.Pos) || drawn(p, Balls).Pos.Dist(ball.Pos) > 0.01 {
		t.Errorf("the ball is %+v, and is drawn at %v", ball, drawn(p, Balls).Pos)
	}
}

func TestAShotAtTheDrawnDroneHitsOnlyWithLagCompensation(t *testing.T) {
	for _, compensated := range []bool{true, false} {
		r, p := alone(t, geom.V(400, 460))
		p.Netcode().LagCompensation = compensated
		var verdicts []Verdict
		client.On(p.Room, Verdicts, func(v Verdict) { verdicts = append(verdicts, v) })
		r.RunUntil("the drone to pass overhead", func() bool { return math.Abs(drawn(p, Drones).Pos.X-400) < 10 })
		seen := drawn(p, Drones).Pos
		p.Input(Input{Aim: seen, Fire: true})
		p.Input(Input{})
		r.Run(time.Second)
		if len(verdicts) != 1 || verdicts[0].Hit != compensated || verdicts[0].Rewound.Dist(seen) < 1 != compensated {
			t.Errorf("with compensation %t, a shot at %v got %+v", compensated, seen, verdicts)
		}
	}
}

func TestAWallStopsAShot(t *testing.T) {
	r, p := alone(t, geom.V(600, 250))
	p.OnFrame = func() { p.Input(Input{Aim: geom.V(600, 0), Fire: true}) }
	var last Shot
	client.On(p.Room, Shots, func(shot Shot) { last = shot })
	r.Run(30 * time.Second)
	if last.To != geom.V(600, 222) || p.Me().Score() != 0 {
		t.Errorf("the beam ended at %v, and scored %d", last.To, p.Me().Score())
	}
}

func TestTheSnapshotRateBelongsToTheRoom(t *testing.T) {
	r, p := alone(t, geom.V(400, 460))
	other := r.Join(client.Options{})
	client.Call(p.Room, SetRate, Rate{PerSecond: 5}, nil)
	r.Run(time.Second)
	newcomer := r.Join(client.Options{})
	for _, c := range []*player{p, other, newcomer} {
		before := c.Stats().Snapshots
		r.Run(4 * time.Second)
		if rate, got := c.World().SnapshotRate(), c.Stats().Snapshots-before; rate != 5 || got < 19 || got > 21 {
			t.Errorf("seat %d shows %d a second and got %d in 4 s", c.Me().Seat(), rate, got)
		}
	}
}

func TestARateOutsideOneToTheTickRateIsRefused(t *testing.T) {
	r, p := alone(t, geom.V(400, 460))
	for rate, allowed := range map[int]bool{0: false, 1: true, Game.TickRate: true, Game.TickRate + 1: false} {
		var outcomes []error
		client.Call(p.Room, SetRate, Rate{PerSecond: rate}, func(_ struct{}, err error) { outcomes = append(outcomes, err) })
		r.RunUntil("the reply", func() bool { return len(outcomes) > 0 })
		if (outcomes[0] == nil) != allowed || (r.World().SnapshotRate() == rate) != allowed {
			t.Errorf("asking for %d gave %v, and a rate of %d", rate, outcomes[0], r.World().SnapshotRate())
		}
	}
}
