package replay_test

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/arena"
	"github.com/tickwire/tickwire/arcade/asteroids"
	"github.com/tickwire/tickwire/arcade/gems"
	"github.com/tickwire/tickwire/arcade/tanks"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/world"
)

// BenchmarkRecording has bots play the arcade's games. An operation is a tick with its recording.
func BenchmarkRecording(b *testing.B) {
	for _, c := range []struct {
		name string
		game tickwire.AnyGame
		bots int
	}{
		{"gems-6", gems.Game, 6}, {"tanks-4", tanks.Game, 4}, {"tanks-16", tanks.Game, 16},
		{"asteroids-4", asteroids.Game, 4}, {"arena-8", arena.Game, 8},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newStudio(b, c.game, room.Config{NoBots: true})
			s.do(func(w *World) {
				for range c.bots {
					w.AddBot(tickwire.Normal)
				}
			})
			w := s.room.World()
			for b.Loop() {
				if phase := w.Match().Phase; phase == world.Waiting || phase == world.Results {
					s.room.Do(w.StartMatch)
				}
				s.run(1)
			}
			equal(b, "the count of players", w.Players().Len(), c.bots)
			s.recorder.Flush()
			var bytes, ticks int64
			for _, f := range s.footage {
				bytes, ticks = bytes+int64(len(f.Segment)), ticks+f.Last-f.First+1
			}
			b.ReportMetric(float64(s.recording/time.Duration(ticks)), "recording-ns/tick")
			b.ReportMetric(float64(bytes)/1000/w.Game.Duration(ticks).Minutes(), "kB/minute")
		})
	}
}
