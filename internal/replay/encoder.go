package replay

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/world"
)

// A segment has a frame for each tick in which something happened. Its first holds every entity.
//
//	segment: first tick | last less first | padding | frame...
//	frame:   1 | ticks skipped | record... | end
type record int

// The records, whose codes grow in this order.
const (
	changeRecord  record = iota // handle | row
	endRecord                   // of the frame
	arrivalRecord               // kind | id | row; it takes the next handle
	goneRecord                  // handle
	eventRecord                 // event | value
)

type encoder struct {
	world         *world.World
	head          *head
	kinds, events []int      // the game's, as the head numbers them
	rows          []rows.Row // scratch, by kind in the head
	slots         []*slot    // by the world's slot

	out, scratch bits.Writer
	open         bool // there is a segment
	first, last  int64
	framed       int64 // the tick of the last frame
	keyframeBits int
	handles      int
	handle       int // the last that this frame named
}

type slot struct {
	track
	handle int
}

func newEncoder(w *world.World) *encoder {
	e := &encoder{world: w}
	e.head, e.kinds, e.events = headOf(w)
	for i := range e.head.kinds {
		e.rows = append(e.rows, e.head.kinds[i].layout.newRow())
	}
	return e
}

// add records the tick that the world has just committed.
func (e *encoder) add(tick int64) {
	w := e.world
	if e.last = tick; e.open {
		e.addChanges()
	} else {
		e.addKeyframe()
	}
	for i := range w.Outbox.Items {
		item := &w.Outbox.Items[i]
		if item.To == 0 && e.events[item.Message.Index] >= 0 && (e.head.ownerFields || !w.IsForOneOwner(item)) {
			e.begin(eventRecord)
			e.out.Golomb(uint64(e.events[item.Message.Index]), 1)
			e.out.Text(string(w.Outbox.Payload(item)))
		}
	}
	if e.framed == tick {
		e.begin(endRecord)
	}
}

func (e *encoder) addKeyframe() {
	e.out.Truncate(0)
	e.open, e.first, e.framed, e.handles = true, e.last, e.last-1, 0
	for _, s := range e.slots {
		if s != nil {
			s.id = 0
		}
	}
	for _, k := range e.world.Game.Kinds {
		for entity := range e.world.All(k).All {
			e.addEntity(entity)
		}
	}
	e.keyframeBits = e.out.Len()
}

func (e *encoder) addChanges() {
	w := e.world
	for _, entity := range w.Gone {
		if s := e.slotOf(entity); s.id == entity.ID {
			e.begin(goneRecord)
			e.name(s)
			s.id = 0
		}
	}
	for _, changes := range [...][]world.Change{w.Changed, w.ChangedOthers()} {
		for i := range changes {
			e.addEntity(changes[i].Entity)
		}
	}
}

func (e *encoder) slotOf(entity *world.Entity) *slot {
	for len(e.slots) <= entity.Slot {
		e.slots = append(e.slots, nil)
	}
	if e.slots[entity.Slot] == nil {
		e.slots[entity.Slot] = &slot{}
	}
	return e.slots[entity.Slot]
}

func (e *encoder) addEntity(entity *world.Entity) {
	kind := e.kinds[entity.Kind.Index]
	if kind < 0 {
		return
	}
	p, row, s := &e.head.kinds[kind], e.rows[kind], e.slotOf(entity)
	isNew := s.id != entity.ID
	if isNew {
		s.reset(kind, &p.layout, entity.ID)
	}
	copy(row.Blobs, s.row.Blobs)
	switch p.layout.load(row, entity, p.audience, &e.scratch); {
	case isNew:
		s.handle, e.handles = e.handles, e.handles+1
		e.begin(arrivalRecord)
		e.out.Golomb(uint64(kind), 2)
		e.out.Wide(uint64(entity.ID))
	case row.Equal(s.row):
		return
	default:
		e.begin(changeRecord)
		e.name(s)
	}
	s.write(&e.out, row, e.last)
}

// begin starts a record, and its frame if it is the first.
func (e *encoder) begin(r record) {
	if e.framed != e.last {
		e.out.Bool(true)
		e.out.Golomb(uint64(e.last-e.framed-1), 0)
		e.framed, e.handle = e.last, -1
	}
	e.out.Golomb(uint64(r), 0)
}

// name needs no sorting to be short, since rules edit entities in much the same order each tick.
func (e *encoder) name(s *slot) {
	e.out.Signed(int64(s.handle-e.handle-1), 0)
	e.handle = s.handle
}

// seal ends the segment and returns its chunk.
func (e *encoder) seal() []byte {
	e.open = false
	e.scratch.Truncate(0)
	e.scratch.Wide(uint64(e.first))
	e.scratch.Wide(uint64(e.last - e.first))
	return chunk(segmentChunk, e.scratch.Bytes(), e.out.Bytes())
}
