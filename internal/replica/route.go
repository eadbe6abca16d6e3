package replica

import (
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

// A Transport is a player's wish about datagrams.
type Transport uint8

// The transports.
const (
	Automatic    Transport = iota // datagrams once the ordered channel stalls
	OrderedOnly                   // never
	UseDatagrams                  // as soon as they work
)

const (
	// Two stalls this close together are taken as a lossy link and not as a hiccup.
	stallWindow   = 10 * time.Second
	openPatience  = 3 * time.Second
	echoPatience  = 2 * time.Second
	probeInterval = 500 * time.Millisecond
	reprobe       = 80 * time.Millisecond
	firstHoldOff  = 20 * time.Second
)

type routeState uint8

const (
	ordered routeState = iota
	asking
	opening
	datagrams
)

// A route decides which channel carries inputs and snapshots. Datagrams cost a server more, so
// they are opened only when needed, used only once a probe has come back, and given up when probes
// stop coming back.
type route struct {
	transport Transport
	state     routeState
	urged     bool // by the server's operator
	needed    bool
	stallAt   time.Duration // zero for never
	since     time.Duration
	probeAt   time.Duration
	echoAt    time.Duration
	retryAt   time.Duration
	holdOff   time.Duration
	fallback  string // why datagrams are not in use although they are wanted
}

func (r *route) channel() wire.Channel {
	if r.state == datagrams {
		return wire.Datagram
	}
	return wire.Ordered
}

func (r *route) stalled(at time.Duration) {
	r.needed = r.needed || r.stallAt != 0 && at-r.stallAt < stallWindow
	r.stallAt = at
}

func (r *route) wanted() bool {
	return r.transport == UseDatagrams || r.transport == Automatic && (r.needed || r.urged)
}

// SetTransport changes the player's wish.
func (s *Session) SetTransport(transport Transport) {
	s.route.transport, s.route.needed, s.route.retryAt, s.route.fallback = transport, false, 0, ""
}

func (s *Session) steerRoute(now time.Duration) {
	r := &s.route
	switch wanted := r.wanted() && !s.Game.Quiet; {
	case !wanted && r.state != asking: // an answer on its way must not be taken for a later one
		s.leaveDatagrams(now)
	case r.state == ordered && now >= r.retryAt:
		r.state = asking
		s.sendControl(now, wire.Ordered, wire.Message{Type: wire.Offer})
	case r.state == opening && r.echoAt > r.since:
		r.state, r.fallback = datagrams, ""
		s.sendControl(now, wire.Ordered, wire.Message{Type: wire.Route, On: true})
	case r.state == opening && now-r.since > openPatience:
		s.LoseDatagrams("no datagram came back; UDP may be blocked")
	case r.state == datagrams && now-r.echoAt > echoPatience:
		s.LoseDatagrams("datagrams stopped arriving")
	case r.state >= opening && now-r.probeAt >= reprobe && (r.state == opening || now-r.echoAt >= probeInterval):
		r.probeAt = now
		s.sendControl(now, wire.Datagram, wire.Message{Type: wire.Probe})
	}
}

func (s *Session) offered(offer *wire.Message) {
	r := &s.route
	switch {
	case r.state != asking:
	case offer.Token == "":
		r.state, r.retryAt, r.fallback = ordered, never, "the server does not offer WebTransport"
	default:
		r.state, r.since = opening, max(s.heardAt, s.now)
		s.link.OpenDatagrams(offer)
	}
}

// LoseDatagrams goes back to the ordered channel, and waits longer each time before another try.
func (s *Session) LoseDatagrams(why string) {
	if r := &s.route; r.state >= opening {
		r.holdOff = max(2*r.holdOff, firstHoldOff)
		r.retryAt, r.fallback = s.now+r.holdOff, why
		s.leaveDatagrams(s.now)
	}
}

func (s *Session) leaveDatagrams(now time.Duration) {
	r := &s.route
	if r.state >= opening {
		s.link.CloseDatagrams()
	}
	if r.state == datagrams {
		s.sendControl(now, wire.Ordered, wire.Message{Type: wire.Route})
		for _, v := range &s.Views {
			if v != nil {
				v.inputs.resend()
			}
		}
	}
	r.state = ordered
}
