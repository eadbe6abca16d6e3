package replica

import (
	"time"

	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
)

// An Interpolation says how far behind the newest snapshot a view draws.
type Interpolation uint8

// The interpolations.
const (
	Adaptive Interpolation = iota // as little as the link allows
	Fixed                         // by 100 ms
	Newest                        // not at all
)

const (
	fixedDelay    = 100 * time.Millisecond
	delayMargin   = 5 * time.Millisecond
	mostExtraWait = 250 * time.Millisecond
	extrapolation = 100 * time.Millisecond
	stallGap      = 55 * time.Millisecond
	// The windows, in snapshots.
	transitWindow, waitWindow = 31, 150
)

// A timeline decides which moment of the past a view draws.
type timeline struct {
	newest    int64
	through   int64
	arrivedAt time.Duration
	sequence  int64
	loss      float64

	// Both hold local arrival times less the server's time of a tick, so both include the offset.
	transit window // of the snapshot's own tick
	waits   window // of the tick that was due after the one before: what would have had to be waited

	clock  follower
	drawn  float64 // never goes back, and stops where extrapolation does
	frames int64
	hungry int64 // frames that were past the newest snapshot
}

// interval returns the longest regular gap between two snapshots, in ticks.
func (v *View) interval() int64 {
	ticks := int64(v.game.TickRate)
	rate := min(max(int64(v.World.Settings().SnapshotRate), 1), ticks)
	return (ticks + rate - 1) / rate
}

func (v *View) timeOf(tick int64) time.Duration {
	return v.session.clock.origin + v.game.Duration(tick)
}

func (v *View) observe(h *snapshot.Header, channel wire.Channel, at time.Duration) {
	t, s := &v.timeline, v.session
	t.through = max(t.through, h.Through)
	lost := 0.0
	if h.Numbered && h.Sequence > t.sequence {
		lost, t.sequence = float64(h.Sequence-t.sequence-1), h.Sequence
	}
	if h.Tick == t.newest {
		return
	}
	late := at - v.timeOf(h.Tick)
	due := v.timeOf(min(t.newest+v.interval(), h.Tick))
	// A wait while this program itself was not running says nothing of the network.
	if s.noteRunning(at); len(t.transit.values) > 0 && due+t.transit.quantile(0.5) > s.wokeAt {
		t.waits.add(at-due, waitWindow)
		gap := at - t.arrivedAt - v.game.Duration(h.Tick-t.newest)
		if channel == wire.Ordered && gap > stallGap && !v.game.Quiet {
			s.route.stalled(at)
			lost = 1
		}
	}
	const memory = 100 // snapshots
	t.loss += (min(lost, memory/2) - t.loss*(1+min(lost, memory/2))) / memory
	t.transit.add(late, transitWindow)
	t.newest, t.arrivedAt = h.Tick, at
}

// lag returns how far the local time, less the server's time of the moment drawn, should be.
func (v *View) lag() time.Duration {
	t := &v.timeline
	transit, interval := t.transit.quantile(0.5), v.game.Duration(v.interval())
	if v.Settings.Interpolation == Fixed {
		return transit + fixedDelay
	}
	lag := transit
	if len(t.waits.values) > 0 {
		lag = min(max(lag, t.waits.high()), transit+mostExtraWait)
	}
	lag += interval + delayMargin
	if v.game.Rewinds && v.session.clock.synced() {
		// Rather starve now and then than draw a moment that the server will not rewind to.
		lead := v.inputDeadline() - v.session.now
		if limit := v.game.MaxRewind - lead - v.game.Duration(1) - v.session.frame; limit > transit+interval {
			lag = min(lag, limit)
		}
	}
	return lag
}

func (v *View) advanceTimeline(elapsed time.Duration) {
	t, s := &v.timeline, v.session
	t.clock.follow(v.game.Ticks(s.now-v.lag()-s.clock.origin), elapsed.Seconds(), float64(v.game.TickRate))
	if v.game.Quiet || v.Settings.Interpolation == Newest || s.clock.paused {
		t.drawn = float64(t.newest)
		return
	}
	t.drawn = max(t.drawn, min(t.clock.tick, float64(t.newest)+v.Extrapolation()))
	if v.ready {
		if t.frames++; t.clock.tick > float64(t.newest) {
			t.hungry++
		}
	}
}

// Extrapolation implements world.Predictor.
func (v *View) Extrapolation() float64 {
	if !v.Settings.Extrapolation {
		return 0
	}
	return v.game.Ticks(extrapolation)
}

// Tick returns the moment that interpolated entities are drawn at.
func (v *View) Tick() float64 { return v.timeline.drawn }

// ServerTick returns the estimate of the server's tick at this instant.
func (v *View) ServerTick() float64 {
	c := &v.session.clock
	if !c.synced() {
		return float64(v.timeline.newest)
	}
	return v.game.Ticks(v.session.now + c.offset() - c.origin)
}
