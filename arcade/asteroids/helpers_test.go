package asteroids

import (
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

// openSpace is a room with no bots and no rocks, whose next wave never comes.
func openSpace(t *testing.T) *room {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	r.Do(func(w *tickwire.World) {
		for id := range Rocks.All(w) {
			Rocks.Remove(w, id)
		}
		Room.Edit(w).NextWaveAt = w.After(time.Hour)
	})
	return r
}

// enter joins a player whose ship is at rest and unshielded, facing east.
func enter(r *room, at geom.Vec2, roundTrip time.Duration) *player {
	p := r.Join(client.Options{Network: client.Conditions{RoundTrip: roundTrip}})
	change(r, p, func(s *Ship) { s.Pos, s.Heading, s.ShieldedUntil = at, 0, 0 })
	r.Run(time.Second)
	return p
}

func change(r *room, p *player, edit func(*Ship)) {
	r.Do(func(w *tickwire.World) {
		for id := range Ships.Owned(w, onServer(r, p)) {
			edit(Ships.Teleport(w, id))
		}
	})
}

func onServer(r *room, p *player) *tickwire.Player { return r.World().Player(p.Me().ID()) }

func shipOf(r *room, p *player) Ship {
	for _, ship := range Ships.Owned(r.World(), onServer(r, p)) {
		return ship
	}
	return Ship{}
}

func addRock(r *room, size int, pos, vel geom.Vec2) {
	r.Do(func(w *tickwire.World) {
		Rocks.Spawn(w, nil, Rock{Pos: pos, Vel: vel, Size: size, Radius: sizes[size].radius})
	})
}

// shoot fires one missile, and waits until it is gone.
func shoot(r *room, p *player) {
	p.Input(Input{Fire: true})
	r.Run(50 * time.Millisecond)
	p.Input(Input{})
	r.Run(flightTime + 400*time.Millisecond)
}
