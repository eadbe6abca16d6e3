package snapshot

import (
	"errors"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// drawnPast is how much longer than the server a client keeps rows, since it draws the past.
const drawnPast = 2 * time.Second

// The ways that a packet can be refused.
var (
	ErrStale     = errors.New("a newer snapshot has already arrived")
	ErrMalformed = errors.New("the snapshot is malformed")
)

// A Sink keeps a client's entities.
type Sink interface {
	// Arrive returns the entity for an arrival. current is what its handle stood for, if that has
	// the same id. The receiver then adds a row to the view that its audience gets.
	Arrive(a Arrival, current *world.Entity, tick int64) *world.Entity
	// Update follows each new row.
	Update(*world.Entity)
	Remove(e *world.Entity, tick int64)
}

// A Receiver decodes what one Sender sends.
type Receiver struct {
	game     *world.Game
	seat     int
	entities []*world.Entity // by handle

	tick, previous int64 // of the two newest snapshots
	horizon        int64
	ordered        int64
	unacked        int
	sequence       int64
	earlier        uint32

	last, expected []int // the handles of the last ordered packet, and those that lie ahead in this one

	warmth  int64
	records []record
	words   []int64
	blobs   []string
	meter   *Meter // nil unless it is a meter's own
}

type record struct {
	handle  int
	arrives bool
	arrival Arrival
	row     rows.Row // with no words for a removal
}

// NewReceiver returns a receiver for the client in a seat.
func NewReceiver(game *world.Game, seat int) *Receiver { return &Receiver{game: game, seat: seat} }

// Receive applies a packet whole, or not at all.
func (c *Receiver) Receive(packet []byte, sink Sink) (h Header, err error) {
	r := bits.NewReader(packet)
	if h.code(bits.Stream{R: &r}, c.ordered, c.tick, c.sequence); r.Failed() || h.Tick > maxTicks {
		return h, ErrMalformed
	}
	if h.Tick < c.tick || h.Numbered && c.has(h.Sequence) {
		return h, ErrStale
	}
	c.records, c.words, c.blobs, c.expected = c.records[:0], c.words[:0], c.blobs[:0], c.last
	for _, handle := range c.last { // most will come again, and this way their cache misses overlap
		if e := c.entities[handle]; e != nil {
			c.warmth += e.Views[schema.Everyone].Touch()
		}
	}
	for handle := 0; !r.Done(); handle++ {
		c.meter.begin(&r)
		handle = c.readRecord(&r, &h, handle)
		c.meter.end(&r)
	}
	if r.Failed() {
		return h, ErrMalformed
	}
	if h.Tick > c.tick {
		c.tick, c.previous, c.horizon = h.Tick, c.tick, c.game.Horizon(h.Tick)-c.game.WholeTicks(drawnPast)
	}
	if !h.Numbered {
		c.last = c.last[:0]
	}
	for i := range c.records {
		rec := &c.records[i]
		if c.apply(rec, sink); !h.Numbered && rec.row.Words != nil {
			c.last = append(c.last, rec.handle)
		}
	}
	c.remember(&h)
	return h, nil
}

// Skim takes a packet as received, and decodes only its header. It is for load generators.
func (c *Receiver) Skim(packet []byte) (h Header) {
	r := bits.NewReader(packet)
	h.code(bits.Stream{R: &r}, c.ordered, c.tick, c.sequence)
	c.tick = max(c.tick, h.Tick)
	c.remember(&h)
	return h
}

func (c *Receiver) entity(handle int) *world.Entity {
	if handle < len(c.entities) {
		return c.entities[handle]
	}
	return nil
}

// readRecord takes the next handle, and returns the record's.
func (c *Receiver) readRecord(r *bits.Reader, h *Header, handle int) int {
	plain := r.Bool()
	if !plain {
		if plain = r.Bool(); plain {
			handle++
		}
		handle += r.Count(0, maxHandles-handle)
	} else if h.repeats {
		for len(c.expected) > 0 && c.expected[0] < handle {
			c.expected = c.expected[1:]
		}
		if len(c.expected) == 0 {
			r.Fail()
			return handle
		}
		handle = c.expected[0]
	}
	rec, ticks := record{handle: handle}, h.usual
	if !plain {
		usual := r.Bits(2)
		switch clear(ticks[usual:]); {
		case usual > 0:
		case r.Bool():
			c.readArrival(r, &rec, h.Tick)
			fallthrough
		case r.Bool():
			c.records = append(c.records, rec)
			return handle
		default:
			codeBaselines(bits.Stream{R: r}, &ticks, h.Tick, false)
		}
	}
	e := c.entity(handle)
	if e == nil || ticks[0] == 0 || r.Failed() {
		r.Fail()
		return handle
	}
	audience := e.Audience(c.seat)
	layout := e.Kind.Layouts[audience]
	rec.row = c.stage(layout)
	var b basis
	b.load(layout, &e.Views[audience], &ticks, h.Tick)
	c.meter.beginBody(r, e.Kind, layout)
	b.read(r, rec.row, plain, c.meter)
	c.records = append(c.records, rec)
	return handle
}

func (c *Receiver) readArrival(r *bits.Reader, rec *record, tick int64) {
	rec.arrives = true
	rec.arrival.code(bits.Stream{R: r}, c.game, tick)
	rec.arrival.Origin.Seat = c.seat
	stranger := world.Entity{Kind: c.game.Kinds[rec.arrival.Kind], Owner: rec.arrival.Owner}
	rec.row = c.stage(stranger.Kind.Layouts[stranger.Audience(c.seat)])
	readWhole(r, rec.row)
}

// stage returns room for a row until the next packet.
func (c *Receiver) stage(layout *rows.Layout) rows.Row {
	words, blobs := len(c.words), len(c.blobs)
	c.words = slices.Grow(c.words, len(layout.Leaves)+1)[:words+len(layout.Leaves)+1]
	c.blobs = slices.Grow(c.blobs, len(layout.Blobs))[:blobs+len(layout.Blobs)]
	return rows.Row{Words: c.words[words:], Blobs: c.blobs[blobs:]}
}

func (c *Receiver) apply(rec *record, sink Sink) {
	e := c.entity(rec.handle)
	if e != nil && (rec.row.Words == nil || rec.arrives && (e.ID != rec.arrival.ID || e.Kind.Index != rec.arrival.Kind)) {
		sink.Remove(e, c.tick)
		c.entities[rec.handle], e = nil, nil
	}
	if rec.row.Words == nil {
		return
	}
	if rec.arrives {
		e = sink.Arrive(rec.arrival, e, c.tick)
		c.entities = append(c.entities, make([]*world.Entity, max(0, rec.handle+1-len(c.entities)))...)
		c.entities[rec.handle] = e
	}
	audience := e.Audience(c.seat)
	h := &e.Views[audience]
	// An entity at rest was still there at the previous snapshot, and moves only from then.
	if n := h.Len(); n > 0 && h.NewestTick() < c.previous && (n == 1 || e.Kind.Layouts[audience].Smooth == 0 || h.Row(n-2).Equal(h.Newest())) {
		h.MakeRoom(c.horizon)
		h.Push(c.previous, h.Newest())
	}
	if h.MakeRoom(c.horizon); h.Len() > 0 && h.NewestTick() >= c.tick {
		h.Newest().Set(rec.row)
	} else {
		h.Push(c.tick, rec.row)
	}
	sink.Update(e)
}

func (c *Receiver) has(sequence int64) bool {
	age := c.sequence - sequence
	return age == 0 || age > 32 || age > 0 && c.earlier>>(age-1)&1 == 1
}

func (c *Receiver) remember(h *Header) {
	switch gap := h.Sequence - c.sequence; {
	case !h.Numbered:
		c.ordered = h.Tick
		c.unacked++
	case gap < 0:
		c.earlier |= 1 << (-gap - 1)
	default:
		c.earlier, c.sequence = (c.earlier<<1|1)<<(gap-1), h.Sequence
	}
}

// Owes reports whether ordered packets wait for an acknowledgement on the ordered channel.
func (c *Receiver) Owes() bool { return c.unacked > 0 }

// Acknowledge fills in a packet's acknowledgements.
func (c *Receiver) Acknowledge(play *wire.Play, channel wire.Channel) {
	if channel == wire.Ordered {
		play.Acked, c.unacked = c.unacked, 0
	} else {
		play.HasAck, play.Sequence, play.Earlier = c.sequence > 0, c.sequence, c.earlier
	}
}
