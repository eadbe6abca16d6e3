package lab

import (
	"slices"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/rivalry"
	"github.com/tickwire/tickwire/geom"
)

const (
	RacerHalf  = 15
	racerSpeed = 240 // units a second
	GoalRadius = 18
	goalLeap   = 250 // the least that a goal moves
)

// A Racer is one player's square.
type Racer struct {
	Pos        geom.Vec2 `net:"step=1/16"`
	ReloadedAt int64     `net:"owner"` // a tick
}

// A Goal scores for the first racer to touch it, and then moves.
type Goal struct {
	Pos geom.Vec2 `net:"step=1"`
}

var (
	// Racers are predicted by their players, and interpolated by the others.
	Racers = tickwire.NewKind[Racer]("racer").PredictedByOwner()
	// Goals are not predicted, because only the server can tell who was first.
	Goals = tickwire.NewKind[Goal]("goal")
)

func (r Racer) body() geom.Rect { return geom.Square(r.Pos, RacerHalf) }

func (r *Racer) move(w *tickwire.World, in Input) {
	r.Pos = r.Pos.Add(geom.V(float64(in.X), float64(in.Y)).Unit().Scale(racerSpeed * w.DT()))
	for _, wall := range course.Walls {
		if push, touching := r.body().OutOf(wall); touching {
			r.Pos = r.Pos.Add(push)
		}
	}
	r.Pos = course.Bounds.Inset(RacerHalf).Clamp(r.Pos)
}

func awardGoals(w *tickwire.World) {
	for goalID, goal := range Goals.All(w) {
		for racerID, racer := range Racers.All(w) {
			player := Racers.Owner(w, racerID)
			if !player.Dropped() && (geom.Circle{Center: goal.Pos, Radius: GoalRadius}).OverlapsRect(racer.body()) {
				player.AddScore(1)
				rivalry.KeepClose(w, botsFillTo, closeRace)
				Goals.Teleport(w, goalID).Pos = nextGoal(w, goal.Pos)
				break
			}
		}
	}
}

func nextGoal(w *tickwire.World, last geom.Vec2) geom.Vec2 {
	for {
		pos := geom.V(w.Rand().Float64()*course.Bounds.Max.X, w.Rand().Float64()*course.Bounds.Max.Y)
		room := geom.Circle{Center: pos, Radius: 2 * GoalRadius}
		isOpen := course.Bounds.Inset(room.Radius).Contains(pos) && !slices.ContainsFunc(course.Walls, room.OverlapsRect)
		if isOpen && pos.Dist(last) >= goalLeap {
			return pos
		}
	}
}
