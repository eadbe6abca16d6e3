package lab

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	BallRadius   = 13
	kickSpeed    = 420 // units a second
	ballFriction = 170 // units a second, lost each second
)

// A Ball is kicked by running into it.
type Ball struct {
	Pos, Vel geom.Vec2
}

// Balls are predicted by everyone, so a kick moves one at once. Another player's kick is news to
// this client, and arrives as a correction.
var Balls = tickwire.NewKind[Ball]("ball").PredictedByAll()

func (b Ball) body() geom.Circle { return geom.Circle{Center: b.Pos, Radius: BallRadius} }

func (r Racer) kick(w *tickwire.World) {
	for id, ball := range Balls.All(w) {
		if push, touching := ball.body().OutOfRect(r.body()); touching {
			pos := ball.Pos.Add(push)
			*Balls.Edit(w, id) = Ball{Pos: pos, Vel: pos.Sub(r.Pos).Unit().Scale(kickSpeed)}
		}
	}
}

func roll(w *tickwire.World, _ tickwire.ID, ball *Ball) {
	ball.Vel = ball.Vel.Limit(max(0, ball.Vel.Len()-ballFriction*w.DT()))
	ball.Pos = ball.Pos.Add(ball.Vel.Scale(w.DT()))
	for _, wall := range course.Walls {
		if push, touching := ball.body().OutOfRect(wall); touching {
			ball.bounce(push)
		}
	}
	ball.bounce(course.Bounds.Inset(BallRadius).Clamp(ball.Pos).Sub(ball.Pos))
}

// bounce moves the ball out of a surface, and turns back the part of its speed that went into it.
func (b *Ball) bounce(push geom.Vec2) {
	normal := push.Unit()
	b.Pos = b.Pos.Add(push)
	b.Vel = b.Vel.Sub(normal.Scale(2 * min(0, b.Vel.Dot(normal))))
}
