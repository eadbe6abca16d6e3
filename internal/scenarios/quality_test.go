package scenarios

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed for TestQualityOfPlay")
	seedCount = flag.Uint64("seeds", 2, "how many seeds TestQualityOfPlay runs")
)

// quality is how play felt over some runs. All times are simulated, so it is the same on any machine.
type quality struct {
	slowestInput, delay, clockError time.Duration
	corrections, starved, agreement float64
}

func measureQuality(t *testing.T, options client.Options) (q quality) {
	runs := float64(*seedCount)
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		room, random := ticktest.New(t, field(), ticktest.Config{Seed: seed, Lax: true}), rand.New(rand.NewPCG(seed, 9))
		c := settled(room, options)
		room.Run(10 * time.Second)
		const length = 2 * time.Minute
		before, frames, delays := c.Stats(), 0, time.Duration(0)
		var pressedAt, releaseAt time.Duration
		direction, last := int8(1), 0.0
		c.OnFrame = func() {
			// The runner turns round every second or so, and the turn is timed until it is drawn.
			x, now := mine(c, runners).Value.Pos.X, room.Now()
			if pressedAt != 0 && (x-last)*float64(direction) > 0 {
				q.slowestInput, pressedAt = max(q.slowestInput, now-pressedAt), 0
			}
			switch last = x; {
			case releaseAt == 0 && random.IntN(30) == 0:
				direction, pressedAt, releaseAt = -direction, now, now+700*time.Millisecond
				c.Input(Input{X: direction})
			case releaseAt != 0 && now > releaseAt+300*time.Millisecond:
				releaseAt = 0
			case now > releaseAt:
				c.Input(Input{})
			}
			stats := c.Stats()
			frames, delays = frames+1, delays+stats.InterpolationDelay
			q.clockError = max(q.clockError, (stats.ClockOffset + c.ClockSkew()).Abs())
		}
		room.Run(length)
		after := c.Stats()
		q.delay += delays / time.Duration(frames) / time.Duration(runs)
		q.corrections += float64(after.Corrections-before.Corrections) / float64(length/tick) / runs
		q.starved += float64(after.StarvedFrames-before.StarvedFrames) / float64(after.Frames-before.Frames) / runs

		r := newRange(t, seed)
		shooter := settled(r.Room, options)
		r.Run(10 * time.Second)
		q.agreement += r.agreement(shooter, 500, seed) / runs
	}
	return q
}

// TestQualityOfPlay holds the netcode to its targets. With -v it prints the table in docs/netcode.md.
func TestQualityOfPlay(t *testing.T) {
	far := client.Conditions{RoundTrip: 250 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01}
	var table strings.Builder
	for _, network := range []struct {
		name       string
		conditions client.Conditions
	}{{"lan", ticktest.LAN}, {"home", ticktest.Home}, {"mobile", ticktest.Mobile}, {"far", far}, {"awful", ticktest.Awful}} {
		for _, channel := range []string{"WebSocket", "datagrams"} {
			options := over(network.conditions)
			if channel == "datagrams" {
				options.Transport = client.WebTransport
			}
			q, name := measureQuality(t, options), network.name+", "+channel
			fmt.Fprintf(&table, "\n| %s | %.0f ms | %.2f%% | %.0f ms | %.2f%% | %.1f%% | %.1f ms |", name, q.slowestInput.Seconds()*1000,
				100*q.corrections, q.delay.Seconds()*1000, 100*q.starved, 100*q.agreement, q.clockError.Seconds()*1000)

			between(t, name+": the slowest input", q.slowestInput, 1, tick+frame)
			switch network.name {
			case "lan":
				between(t, name+": corrections", q.corrections, 0, 0)
				between(t, name+": the delay", q.delay, tick, 50*time.Millisecond)
			case "home":
				between(t, name+": corrections", q.corrections, 0, 0)
				between(t, name+": the clock's error", q.clockError, 0, 5*time.Millisecond)
			case "awful":
				continue
			}
			// A stall that long leaves a picture older than the server rewinds to.
			least := map[bool]float64{false: 0.99, true: 0.97}[name == "far, WebSocket"]
			between(t, name+": the agreement", q.agreement, least, 1.0001)
			if name == "mobile, datagrams" {
				between(t, name+": corrections", q.corrections, 0, 0.01)
				between(t, name+": the delay", q.delay, tick, 150*time.Millisecond)
				between(t, name+": starved frames", q.starved, 0, 0.005)
			}
		}
	}
	t.Log("\n| Network | Own input, worst | Corrections | Delay | Starved | Shots agree | Clock error, worst |" + table.String())
}
