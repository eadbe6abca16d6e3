package snapshot

import (
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	maxOrderedPacket = 256 << 10
	maxDatagrams     = 16 // for one snapshot
)

// A Room holds what the senders of one room share: above all, the bodies already encoded this tick.
type Room struct {
	tick, horizon int64
	shared        [2][]sharedBody // by audience and slot
	bodies        bits.Writer
	packet        bits.Writer
	basis         basis
	chosen        []int32
	// inView is lent to each sender for its Look. One table for each would not stay in the cache.
	inView slotTable
	queue  queue
	parts  [][]int32
}

// A Link takes a sender's packets. It must copy what it keeps.
type Link interface {
	Send(channel wire.Channel, message []byte)
}

// A Sender keeps one client's view of a world up to date.
type Sender struct {
	room       *Room
	world      *world.World
	view, seat int

	tracks  []track
	handles slotTable // of the kinds that everyone sees
	pending handleSet // the client may not have the present state
	watched handleSet // sight must be checked at each snapshot
	masked  handleSet // its references may need masking again
	free    handleSet
	spare   int
	see     func(*world.Entity)

	flow     flow
	usual    baselines // the last snapshots that the client is known to have
	ordered  int64     // the tick of the last ordered packet
	loaded   bool      // the first state is through
	resumed  bool
	lookedAt int64
	shifted  bool // something has come into sight or left it since the last Look
}

// NewSender returns a sender for a client that knows nothing yet, or if it has resumed, nothing
// that can be relied on. The world must be committed.
func NewSender(room *Room, w *world.World, view, seat int, resumed bool) *Sender {
	s := &Sender{room: room, world: w, view: view, seat: seat, resumed: resumed}
	s.see = s.sight
	for _, k := range w.Game.Kinds {
		if !k.Unsent && !k.Sight.Restricted {
			for e := range w.All(k).All {
				s.show(e)
			}
		}
	}
	return s
}

// Progress is what a snapshot says about a client's inputs.
type Progress struct{ Ran, Received int64 }

// Idle reports whether the client is known to have everything.
func (s *Sender) Idle() bool {
	for range s.pending.all {
		return false
	}
	return true
}

// Send sends this tick's snapshot, within a budget of bytes a second, unless too much of the
// earlier ones is unacknowledged. It reports whether it did.
func (s *Sender) Send(link Link, now time.Duration, prefer wire.Channel, budget int, inputs Progress) bool {
	if !s.flow.open(now) {
		return false
	}
	room, tick := s.room, s.world.Tick
	if room.tick != tick {
		room.tick, room.horizon = tick, s.world.Game.Horizon(tick)
		room.bodies.Truncate(0)
	}
	allowance := min(s.flow.allowance(now, budget), maxOrderedPacket)
	if !s.loaded {
		allowance, prefer = maxOrderedPacket, wire.Ordered
	}
	h := Header{View: s.view, Tick: tick, Lead: true, Ran: inputs.Ran, Received: inputs.Received}
	if h.Numbered = prefer == wire.Datagram; !h.Numbered || !s.sendAs(link, now, h, allowance) {
		h.Numbered = false
		s.sendAs(link, now, h, allowance)
	}
	return true
}

// sendAs sends nothing, and reports it, if the snapshot cannot be cut into datagrams.
func (s *Sender) sendAs(link Link, now time.Duration, h Header, allowance int) bool {
	room := s.room
	packetSize := wire.MaxServerMessage
	if h.Numbered {
		packetSize, allowance = wire.MaxDatagram, min(allowance, maxDatagrams*wire.MaxDatagram)
	}
	room.chosen = room.chosen[:0]
	for handle := range s.pending.all {
		room.chosen = append(room.chosen, handle)
	}
	h.Through = h.Tick
	if s.write(&h, room.chosen, min(packetSize, allowance)) {
		s.emit(link, now, &h, room.chosen)
		s.loaded = true
		return true
	}
	parts, through, ok := s.choose(allowance, packetSize)
	if !ok {
		return false
	}
	for i, part := range parts {
		h.Through, h.Lead = through, i == 0
		s.write(&h, part, wire.MaxServerMessage)
		s.emit(link, now, &h, part)
	}
	s.loaded = s.loaded || through == h.Tick
	return true
}

// write builds a packet, and gives up once it is over limit bytes.
func (s *Sender) write(h *Header, handles []int32, limit int) bool {
	w := &s.room.packet
	w.Truncate(0)
	h.Sequence, h.usual = s.flow.sequence+1, s.usual
	h.code(bits.Stream{W: w}, s.ordered, h.Tick, h.Sequence)
	next := int32(0)
	for _, handle := range handles {
		if handle == next {
			w.Bool(true) // what Golomb would write, sooner
		} else {
			w.Golomb(uint64(handle-next), 0)
		}
		if s.writeRecord(w, &s.tracks[handle]); w.Len() > 8*limit {
			return false
		}
		next = handle + 1
	}
	return true
}

func (s *Sender) emit(link Link, now time.Duration, h *Header, handles []int32) {
	packet := s.room.packet.Bytes()
	for _, handle := range handles {
		t := &s.tracks[handle]
		t.sent, t.priority = true, 0
	}
	if !h.Numbered {
		link.Send(wire.Ordered, packet)
		s.flow.sentOrdered(now, len(packet), s.loaded)
		s.ordered = h.Tick
		s.confirmAll(h.Tick, handles)
		return
	}
	// A datagram could overtake ordered packets that it builds on, and make them look stale.
	if len(s.flow.ordered) > 0 {
		link.Send(wire.Ordered, packet)
	} else {
		link.Send(wire.Datagram, packet)
	}
	s.flow.sentNumbered(now, len(packet), h.Tick, handles)
}

func (s *Sender) confirmAll(tick int64, handles []int32) {
	for _, handle := range handles {
		s.confirm(handle, tick)
	}
	if tick > s.usual[0] {
		s.usual = baselines{tick, s.usual[0], s.usual[1]}
	}
}

// Acknowledge takes in a client's acknowledgements. It reports false if they are of ordered
// packets that were never sent.
func (s *Sender) Acknowledge(now time.Duration, play *wire.Play) bool {
	if play.HasAck {
		s.flow.ackNumbered(now, play.Sequence, play.Earlier, s.confirmAll)
	}
	return s.flow.ackOrdered(now, play.Acked)
}
