package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A Use says what some bits of a packet are for.
type Use uint8

// The uses.
const (
	ForPacket  Use = iota // its header and padding
	ForRecord             // naming an entity that changed, and its baselines
	ForField              // a change to one field
	ForArrival            // a whole entity that is new to the client
	ForRemoval
)

// An Expense is what a Meter adds bits up by.
type Expense struct {
	Use  Use
	Kind *world.Kind // nil for ForPacket
	Leaf *rows.Leaf  // set for ForField
}

// A Meter finds where the bytes of one seat's snapshots go. It makes them a second time, as for a
// client on a clean WebSocket, and reads them back, so the real senders do nothing for it.
type Meter struct {
	world    *world.World
	seat     int
	room     Room
	sender   *Sender
	receiver *Receiver
	spent    map[Expense]int
	loaded   bool // the first state is through

	left    int // unread bits, as of the last charge
	counted int // of this packet
	kind    *world.Kind
	layout  *rows.Layout
}

// NewMeter starts to meter a seat, or a spectator for world.Nobody. The world must be committed.
func NewMeter(w *world.World, seat int) *Meter {
	m := &Meter{world: w, seat: seat, receiver: NewReceiver(w.Game, seat)}
	m.sender, m.receiver.meter = NewSender(&m.room, w, 0, seat, false), m
	return m
}

// Note must follow each later commit.
func (m *Meter) Note() { m.sender.Note() }

// Measure makes this tick's snapshot and adds its bits to spent. The first state is left out.
func (m *Meter) Measure(spent map[Expense]int) {
	w, budget := m.world, m.world.Game.Budget
	if player := w.Seat(m.seat); player != nil {
		budget = player.Player().Budget
	}
	m.room.Begin(w)
	defer m.room.End()
	if w.Game.Hides {
		m.sender.Look()
	}
	if w.Game.Quiet && m.sender.Idle() {
		return
	}
	m.spent, m.loaded = spent, m.sender.loaded
	now := w.Game.Duration(w.Tick)
	m.sender.Send(m, now, wire.Ordered, budget, Progress{Ran: w.Tick, Received: w.Tick})
	var play wire.Play
	m.receiver.Acknowledge(&play, wire.Ordered)
	m.sender.Acknowledge(now, &play)
}

// Send implements Link.
func (m *Meter) Send(_ wire.Channel, packet []byte) {
	m.counted = 0
	_, _ = m.receiver.Receive(packet, meterSink{m}) // what cannot be read counts as header
	m.add(Expense{Use: ForPacket}, 8*len(packet)-m.counted)
}

func (m *Meter) add(expense Expense, size int) {
	if m.counted += size; m.loaded {
		m.spent[expense] += size
	}
}

// A receiver calls the methods below on a nil meter too. They vanish from the browser's build.

func (m *Meter) begin(r *bits.Reader) {
	if world.Serves && m != nil {
		m.left, m.layout = r.Left(), nil
	}
}

func (m *Meter) beginBody(r *bits.Reader, kind *world.Kind, layout *rows.Layout) {
	if world.Serves && m != nil {
		m.kind, m.layout = kind, layout
		m.settle(r, Expense{Use: ForRecord, Kind: kind})
	}
}

// charge follows the code for position i of a row: its leaves, the teleport count, its blobs.
func (m *Meter) charge(r *bits.Reader, i int) {
	if world.Serves && m != nil {
		m.chargeField(r, i)
	}
}

func (m *Meter) end(r *bits.Reader) {
	if world.Serves && m != nil {
		m.endRecord(r)
	}
}

func (m *Meter) chargeField(r *bits.Reader, i int) {
	switch leaves := m.layout.Leaves; {
	case i < len(leaves):
		m.settle(r, Expense{ForField, m.kind, &leaves[i]})
	case i > len(leaves) && !r.Failed():
		m.settle(r, Expense{ForField, m.kind, &m.layout.Blobs[i-len(leaves)-1]})
	default:
		m.settle(r, Expense{Use: ForRecord, Kind: m.kind})
	}
}

func (m *Meter) endRecord(r *bits.Reader) {
	if r.Failed() {
		return
	}
	switch c, rec := m.receiver, m.receiver.records[len(m.receiver.records)-1]; {
	case rec.arrives:
		m.settle(r, Expense{Use: ForArrival, Kind: c.game.Kinds[rec.arrival.Kind]})
	case m.layout != nil:
		m.settle(r, Expense{Use: ForRecord, Kind: m.kind})
	case c.entity(rec.handle) != nil:
		m.settle(r, Expense{Use: ForRemoval, Kind: c.entity(rec.handle).Kind})
	}
}

func (m *Meter) settle(r *bits.Reader, expense Expense) {
	m.add(expense, m.left-r.Left())
	m.left = r.Left()
}

// meterSink keeps only the rows that later packets are coded against.
type meterSink struct{ *Meter }

func (s meterSink) Arrive(a Arrival, _ *world.Entity, _ int64) *world.Entity {
	e := &world.Entity{ID: a.ID, Kind: s.world.Game.Kinds[a.Kind], Owner: a.Owner}
	audience := e.Audience(s.seat)
	e.Views[audience].Reset(e.Kind.Layouts[audience])
	return e
}

func (meterSink) Update(*world.Entity)        {}
func (meterSink) Remove(*world.Entity, int64) {}
