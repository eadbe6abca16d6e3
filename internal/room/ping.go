package room

import (
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	pingInterval      = 500 * time.Millisecond
	quietPingInterval = 2 * time.Second
	// The first pings come quickly, so that a newcomer's clock settles at once.
	earlyPings        = 5
	earlyPingInterval = 100 * time.Millisecond
	maxRoughPongs     = 3
)

// A pinger measures one socket's round trip. Ping, pong and report give both sides all four
// timestamps, with the time that the client held the ping taken out. They also keep a quiet
// connection alive.
type pinger struct {
	nextPing  time.Duration
	awaiting  bool
	reporting bool
	rough     int
	pings     int64
	roundTrip time.Duration // of late, at its worst
	report    wire.Message
	sentAt    [1 << wire.PingBits]time.Duration
}

// Timed reports whether the time that the next messages arrive at needs to be exact.
func (s *Socket) Timed() bool { return s.awaiting }

func (p *pinger) pong(play *wire.Play, arrival Arrival) {
	if play.PingID >= p.pings {
		return
	}
	p.awaiting = play.PingID != (p.pings-1)%int64(len(p.sentAt))
	if p.rough++; arrival.Rough && p.rough <= maxRoughPongs {
		p.nextPing = min(p.nextPing, arrival.At)
		return
	}
	sample := max(0, arrival.At-p.sentAt[play.PingID]-play.Held)
	p.rough, p.roundTrip = 0, max(sample, p.roundTrip-(p.roundTrip-sample)/8)
	p.reporting, p.report = true, wire.Message{Type: wire.Report, ID: play.PingID, Time: arrival.At, Duration: sample}
}

func (r *Room) ping(s *Socket, now time.Duration) {
	if s.reporting {
		r.send(s, s.route, s.report)
		s.reporting = false
	}
	if now < s.nextPing {
		return
	}
	id := s.pings % int64(len(s.sentAt))
	s.sentAt[id], s.awaiting = now, true
	r.send(s, s.route, wire.Message{Type: wire.Ping, ID: id, Time: now, Origin: r.origin, On: r.paused, Received: s.session.received})
	// Half a tick early, or rounding would put off every other ping by a whole one.
	s.nextPing = now - r.Game.Duration(1)/2
	switch s.pings++; {
	case r.Game.Quiet:
		s.nextPing += quietPingInterval
	case s.pings < earlyPings:
		s.nextPing += earlyPingInterval
	default:
		s.nextPing += pingInterval
	}
}
