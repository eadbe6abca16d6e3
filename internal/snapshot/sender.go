package snapshot

import (
	"cmp"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	maxOrderedPacket = 256 << 10
	maxDatagrams     = 16 // for one snapshot
)

// A Link takes a sender's packets. It must copy what it keeps.
type Link interface {
	Send(channel wire.Channel, message []byte)
}

// A Sender keeps one client's view of a world up to date.
type Sender struct {
	room       *Room
	world      *world.World
	view, seat int

	blocks  []block
	busy    bitSet    // the blocks that may have a handle that is pending, watched or masked
	handles slotTable // of the kinds that everyone sees

	usual    baselines // the last snapshots that the client is known to have
	ordered  int64     // the tick of the last ordered packet
	repeats  bool      // the last packet was ordered, and each block knows what it held
	loaded   bool      // the first state is through
	resumed  bool
	lookedAt int64
	shifted  bool // something has come into sight or left it since the last Look

	spareSmooth, spareOthers bitSet // the blocks that have a free handle

	flow flow // last, since most ticks use only its start
}

// NewSender returns a sender for a client that knows nothing yet, or if it has resumed, nothing
// that can be relied on. The world must be committed.
func NewSender(room *Room, w *world.World, view, seat int, resumed bool) *Sender {
	s := &Sender{room: room, world: w, view: view, seat: seat, resumed: resumed}
	s.addBlock(true)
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
	for i := range s.busy.all {
		if s.blocks[i].pending != 0 {
			return false
		}
	}
	return true
}

// Send sends this tick's snapshot, within a budget of bytes a second, unless too much of the
// earlier ones is unacknowledged. It reports whether it did.
func (s *Sender) Send(link Link, now time.Duration, prefer wire.Channel, budget int, inputs Progress) bool {
	if !s.flow.open(now) {
		s.world.Need(0)
		return false
	}
	room, tick := s.room, s.world.Tick
	if room.tick != tick {
		room.advance(s.world)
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
	if s.repeats { // the client has everything
		s.world.Need(s.oldest())
	} else {
		s.world.Need(0)
	}
	return true
}

func (s *Sender) oldest() int64 { return cmp.Or(s.usual[2], s.usual[1], s.usual[0]) }

// sendAs sends nothing, and reports it, if the snapshot cannot be cut into datagrams.
func (s *Sender) sendAs(link Link, now time.Duration, h Header, allowance int) bool {
	room := s.room
	packetSize := wire.MaxServerMessage
	if h.Numbered {
		packetSize, allowance = wire.MaxDatagram, min(allowance, maxDatagrams*wire.MaxDatagram)
	}
	if h.Numbered || !same(&s.usual, &room.common) || s.oldest() < room.horizon {
		s.unsettleAll()
	}
	if h.Through = h.Tick; s.writePending(&h, min(packetSize, allowance)) {
		if s.emit(link, now, &h, room.chosen); !h.Numbered {
			s.settle(room.chosen)
		}
		s.loaded = true
		return true
	}
	s.unsettleAll()
	parts, through, ok := s.choose(allowance, packetSize)
	if !ok {
		return false
	}
	for i, part := range parts {
		h.Through, h.Lead, h.repeats = through, i == 0, false
		w, next := s.begin(&h), int32(0)
		for _, handle := range part {
			s.writeRecord(w, place{handle - next, handle == next}, handle)
			next = handle + 1
		}
		s.emit(link, now, &h, part)
	}
	s.loaded = s.loaded || through == h.Tick
	return true
}

// begin starts a packet.
func (s *Sender) begin(h *Header) *bits.Writer {
	w := &s.room.packet
	w.Truncate(0)
	h.Sequence, h.usual = s.flow.sequence+1, s.usual
	h.code(bits.Stream{W: w}, s.ordered, h.Tick, h.Sequence)
	return w
}

func (s *Sender) emit(link Link, now time.Duration, h *Header, handles []int32) {
	packet := s.room.packet.Bytes()
	for _, handle := range handles {
		t := s.track(handle)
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
