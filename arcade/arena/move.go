package arena

import (
	"math"

	"github.com/tickwire/tickwire/geom"
)

const (
	runSpeed   = 7.5 // metres a second
	jumpSpeed  = 8.6
	gravity    = 22 // metres a second, gained each second
	groundGrip = 70
	airGrip    = 22
	stepHeight = 0.45 // what a fighter walks up, or down, without a jump
)

// move runs a fighter for one tick. It is the same code on the server and in the player's browser.
func (f *Fighter) move(level Level, in Input, dt float64) {
	grip := float64(airGrip)
	if f.Grounded {
		grip = groundGrip
	}
	ahead := geom.Facing(in.Yaw, 0)
	wish := ahead.Scale(in.Forward).Add(ahead.Perp().Scale(in.Right)).Limit(1).Scale(runSpeed)
	f.Vel = f.Vel.Add(wish.Sub(f.Vel).Ground().Limit(grip * dt).AtHeight(0))
	if in.Jump && f.Grounded {
		f.Vel.Y, f.Grounded = jumpSpeed, false
	}
	f.slide(level, dt)
	f.fall(level, dt)
}

// blocks reports whether s is a wall to a fighter at feet: too high to step on and too low to walk under.
func (s *Solid) blocks(feet geom.Vec3) bool {
	return s.Min.Y < feet.Y+bodyHeight-0.01 && s.topNear(feet.Ground()) > feet.Y+stepHeight
}

// slide moves along the ground, and along whatever is in the way.
func (f *Fighter) slide(level Level, dt float64) {
	vel := f.Vel.Ground()
	footprint := geom.Circle{Center: f.Pos.Ground().Add(vel.Scale(dt)), Radius: bodyRadius}
	for i := range level.Solids {
		s := &level.Solids[i]
		if !s.blocks(f.Pos) {
			continue
		}
		if push, touching := footprint.OutOfRect(s.Ground()); touching {
			footprint.Center = footprint.Center.Add(push)
			vel = vel.Sub(push.Unit().Scale(min(0, vel.Dot(push.Unit()))))
		}
	}
	f.Pos = level.Floor.Inset(bodyRadius).Clamp(footprint.Center).AtHeight(f.Pos.Y)
	f.Vel = vel.AtHeight(f.Vel.Y)
}

// fall moves up or down, between the floor and the ceiling.
func (f *Fighter) fall(level Level, dt float64) {
	// Narrower than the body, so that a wall which is only touched is not stood on.
	soles := geom.Circle{Center: f.Pos.Ground(), Radius: bodyRadius - 0.05}
	floor, ceiling := 0.0, math.Inf(1)
	for i := range level.Solids {
		s := &level.Solids[i]
		if !soles.OverlapsRect(s.Ground()) {
			continue
		}
		if s.Min.Y > f.Pos.Y+stepHeight {
			ceiling = min(ceiling, s.Min.Y)
		} else if top := s.topNear(soles.Center); top <= f.Pos.Y+2*stepHeight {
			floor = max(floor, top)
		}
	}
	f.Vel.Y -= gravity * dt
	f.Pos.Y += f.Vel.Y * dt
	if f.Pos.Y+bodyHeight > ceiling {
		f.Pos.Y, f.Vel.Y = ceiling-bodyHeight, min(f.Vel.Y, 0)
	}
	// One who was standing keeps to a slope on the way down it.
	if f.Grounded = f.Vel.Y <= 0 && (f.Pos.Y <= floor || f.Grounded && f.Pos.Y <= floor+stepHeight); f.Grounded {
		f.Pos.Y, f.Vel.Y = floor, 0
	}
	f.Pos.Y = max(f.Pos.Y, floor)
}
