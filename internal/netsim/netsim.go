// Package netsim is a bad network on a manual clock. Tests, the load tester and a page's
// ?lag= option all use it, so a fault seen in one can be reproduced in the others.
package netsim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

// Conditions describe a link. The zero value is a perfect one.
type Conditions struct {
	// RoundTrip is the delay there and back, half of it each way.
	RoundTrip time.Duration
	// Jitter is how far a round trip may differ either way. Each direction draws half, uniformly.
	// Datagrams that it brings out of order arrive out of order.
	Jitter time.Duration
	// Loss is the share of messages lost in each direction, from 0 to 1. On the ordered channel, a
	// lost message arrives one round trip and one send interval late, and holds up all behind it.
	Loss float64
	// Burst is the mean number of messages lost in a row. At 1 or below, losses are independent.
	Burst float64
	// Duplicate is the share of datagrams that arrive twice.
	Duplicate float64
	// Reorder is the share of datagrams that are held up for two send intervals.
	Reorder float64
	// Bandwidth is the bytes a second in each direction. Zero means no limit. A datagram that
	// would queue for over half a second is lost.
	Bandwidth int
}

const maxQueueing = 500 * time.Millisecond

// A Pipe is one direction of a link, carrying both channels.
type Pipe struct {
	Conditions Conditions
	// Interval is the usual time between two messages.
	Interval time.Duration

	random    *rand.Rand
	queue     []packet // by arrival
	spare     [][]byte
	losing    bool
	busyUntil time.Duration
	orderedAt time.Duration
}

type packet struct {
	at      time.Duration
	channel wire.Channel
	data    []byte
}

// NewPipe returns a pipe whose luck depends on seed alone.
func NewPipe(conditions Conditions, interval time.Duration, seed uint64) *Pipe {
	return &Pipe{Conditions: conditions, Interval: interval, random: rand.New(rand.NewPCG(seed, 0x7469636b77697265))}
}

// Send copies a message into the pipe.
func (p *Pipe) Send(now time.Duration, channel wire.Channel, message []byte) {
	c := &p.Conditions
	if c.Bandwidth > 0 {
		if channel == wire.Datagram && p.busyUntil-now > maxQueueing {
			return
		}
		p.busyUntil = max(p.busyUntil, now) + time.Duration(len(message))*time.Second/time.Duration(c.Bandwidth)
		now = p.busyUntil
	}
	at, lost := now+p.transit(), p.loses()
	switch {
	case channel == wire.Ordered:
		if lost {
			at += c.RoundTrip + p.Interval
		}
		p.orderedAt = max(p.orderedAt, at)
		p.enqueue(p.orderedAt, channel, message)
	case !lost:
		if p.random.Float64() < c.Reorder {
			at += 2 * p.Interval
		}
		if p.enqueue(at, channel, message); p.random.Float64() < c.Duplicate {
			p.enqueue(now+p.transit(), channel, message)
		}
	}
}

func (p *Pipe) transit() time.Duration {
	jitter := time.Duration((2*p.random.Float64() - 1) * float64(p.Conditions.Jitter))
	return max(0, p.Conditions.RoundTrip+jitter) / 2
}

// loses follows a two-state chain whose long-run share of losses is Loss.
func (p *Pipe) loses() bool {
	chance, burst := p.Conditions.Loss, p.Conditions.Burst
	switch {
	case burst <= 1 || chance <= 0 || chance >= 1:
	case p.losing:
		chance = 1 - 1/burst
	default:
		chance /= burst * (1 - chance)
	}
	p.losing = p.random.Float64() < chance
	return p.losing
}

func (p *Pipe) enqueue(at time.Duration, channel wire.Channel, message []byte) {
	var data []byte
	if n := len(p.spare); n > 0 {
		data, p.spare = p.spare[n-1], p.spare[:n-1]
	}
	i := len(p.queue)
	for i > 0 && p.queue[i-1].at > at {
		i--
	}
	p.queue = slices.Insert(p.queue, i, packet{at, channel, append(data[:0], message...)})
}

// Next returns when the next message arrives, if one is on its way.
func (p *Pipe) Next() (at time.Duration, ok bool) {
	if len(p.queue) == 0 {
		return 0, false
	}
	return p.queue[0].at, true
}

// Deliver hands over each message that has arrived by now. The bytes are valid during the call,
// which may use the pipe.
func (p *Pipe) Deliver(now time.Duration, receive func(channel wire.Channel, message []byte, at time.Duration)) {
	for len(p.queue) > 0 && p.queue[0].at <= now {
		next := p.queue[0]
		p.queue = slices.Delete(p.queue, 0, 1)
		receive(next.channel, next.data, next.at)
		p.spare = append(p.spare, next.data)
	}
}

// Clear loses all that is on its way, as when a socket is cut.
func (p *Pipe) Clear() { p.queue, p.orderedAt, p.busyUntil = p.queue[:0], 0, 0 }
