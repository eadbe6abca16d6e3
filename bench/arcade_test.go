//go:build linux

package main

import (
	"testing"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/arena"
	"github.com/tickwire/tickwire/arcade/asteroids"
	"github.com/tickwire/tickwire/arcade/gems"
	"github.com/tickwire/tickwire/arcade/lab"
	"github.com/tickwire/tickwire/arcade/tanks"
	"github.com/tickwire/tickwire/arcade/targets"
	"github.com/tickwire/tickwire/internal/world"
)

// BenchmarkArcade fills a room of each game with clients that its bot plays, whose thinking is timed too.
func BenchmarkArcade(b *testing.B) {
	for _, game := range []tickwire.AnyGame{tanks.Game, lab.Game, targets.Game, gems.Game, asteroids.Game, arena.Game} {
		compiled, _ := game.Compile() // the rig reports a failure
		b.Run(compiled.Name, func(b *testing.B) {
			r := newRig(b, game, 0, 1)
			w := r.World()
			for seat := range r.Game.MaxPlayers {
				mind := r.Game.Bot.Mind.Type.New()
				r.join(false).script = func(input unsafe.Pointer) {
					if me := w.Seat(seat); me != nil && w.Playing(w.Tick+1) {
						w.Think(me, w.Tick+1, mind, input)
					}
				}
			}
			if r.Game.Match != nil {
				r.Watch(func() { keepPlaying(r) })
			}
			r.warmUp(30 * r.Game.TickRate)
			measureTicks(b, r)
			b.ReportMetric(float64(len(r.seats)), "clients")
		})
	}
}

// keepPlaying starts a match as soon as the last is over, and has every page loaded at once.
func keepPlaying(r *rig) {
	if w := r.World(); w.Match().Phase != world.Playing {
		r.Do(func() {
			w.StartMatch()
			for player := range w.Players().All {
				(*world.Player)(w.Edit(player)).Ready = true
			}
		})
	}
}
