package arena

import (
	"math"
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

// Yaws.
const (
	north geom.Angle = 0
	east  geom.Angle = -math.Pi / 2
	west  geom.Angle = math.Pi / 2
)

// emptyRoom has no bots, and as many drones as asked for.
func emptyRoom(t *testing.T, drones int) *room {
	return ticktest.New(t, Game, ticktest.Config{NoBots: true, Options: Settings{Seconds: 300, Drones: drones}})
}

// enter joins a player over a 150 ms round trip, waits for play, and stands the fighter at a place.
func enter(r *room, at geom.Vec3) *player {
	p := r.Join(client.Options{Network: client.Conditions{RoundTrip: 150 * time.Millisecond}})
	play(r)
	place(r, p, at)
	return p
}

func play(r *room) {
	r.RunUntil("play to start", func() bool { return r.World().Phase() == tickwire.Playing })
}

func place(r *room, p *player, at geom.Vec3) {
	r.Do(func(w *tickwire.World) {
		for id := range Fighters.Owned(w, w.Player(p.Me().ID())) {
			*Fighters.Teleport(w, id) = Fighter{Pos: at, HP: fullHP, Grounded: true}
		}
	})
	r.Run(time.Second)
}

// fighterOf returns the server's copy of a player's fighter.
func fighterOf(r *room, p *player) Fighter {
	for _, f := range Fighters.Owned(r.World(), r.World().Player(p.Me().ID())) {
		return f
	}
	return Fighter{}
}

// shootAt fires one shot at the point that target gives in the next frame, and waits for the outcome.
func shootAt(r *room, p *player, target func() geom.Vec3) {
	var in Input
	p.OnFrame = func() {
		in.Yaw, in.Pitch = target().Sub(fighterOf(r, p).eye()).Angles()
		p.Input(Input{Yaw: in.Yaw, Pitch: in.Pitch, Fire: true})
		p.OnFrame = func() { p.Input(in) }
	}
	r.Run(300 * time.Millisecond)
	p.OnFrame = nil
}

// drawnOther returns the fighter that is not p's own, as p's screen shows it.
func drawnOther(p *player) Fighter {
	for e := range client.Entities(p.Room, Fighters) {
		if !e.Mine {
			return e.Value
		}
	}
	return Fighter{}
}
