package replica

import (
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

// Stats describes a client's link, and how well it is being hidden.
type Stats struct {
	// Connected is false before the first state, while reconnecting and after the end.
	Connected bool
	// Datagrams reports whether inputs and snapshots travel over WebTransport.
	Datagrams bool
	// Fallback says why they do not, if they were wanted.
	Fallback string
	// RoundTrip is the server's latest measurement, without the time that either side held the ping.
	RoundTrip time.Duration
	// Jitter is how far snapshots' transit times stray from the usual, either way.
	Jitter time.Duration
	// Loss is the recent share of snapshots that were lost, or that stalled the ordered channel.
	Loss float64
	// InterpolationDelay is how far behind a usual snapshot's arrival others are drawn.
	InterpolationDelay time.Duration
	// InputLead is how far the client's own entities are ahead of the server.
	InputLead time.Duration
	// ClockOffset is the estimate of the server's clock less the local one.
	ClockOffset time.Duration
	// ServerTime is the time on the server's clock since it welcomed this socket.
	ServerTime time.Duration
	// Corrections counts the snapshots that showed the prediction of an own entity to be wrong.
	Corrections int64
	// Snapshots, Frames and StarvedFrames are totals. A starved frame is past the newest snapshot.
	Snapshots, Frames, StarvedFrames int64
	// BytesDown and BytesUp are totals of the payload, for all players on the connection.
	BytesDown, BytesUp int64
}

// Stats returns the present figures.
func (v *View) Stats() Stats {
	s, t := v.session, &v.timeline
	stats := Stats{
		Connected: s.State == Connected && v.ready && v.Err == nil,
		Datagrams: s.route.channel() == wire.Datagram, Fallback: s.route.fallback,
		RoundTrip: s.clock.roundTrip, Jitter: (t.transit.quantile(0.95) - t.transit.quantile(0.05)) / 2, Loss: t.loss,
		Corrections: v.corrections, Snapshots: v.snapshots, Frames: t.frames, StarvedFrames: t.hungry,
		BytesDown: s.bytesDown, BytesUp: s.bytesUp,
	}
	if !s.clock.synced() || !t.clock.started {
		return stats
	}
	span := func(ticks float64) time.Duration {
		return time.Duration(ticks * float64(time.Second) / float64(v.game.TickRate))
	}
	stats.ClockOffset = s.clock.offset()
	stats.ServerTime = s.now + stats.ClockOffset - s.clock.firstTime
	if !v.game.Quiet && v.Settings.Interpolation != Newest {
		stats.InterpolationDelay = s.now - s.clock.origin - span(t.clock.tick) - t.transit.quantile(0.5)
	}
	if v.inputs.clock.started {
		stats.InputLead = span(v.inputs.clock.tick - v.ServerTick())
	}
	return stats
}
