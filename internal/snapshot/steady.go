package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// Most records are of an entity that was in each of the room's last three snapshots, for a client
// that had all three. Such a handle is steady: it stays pending, its track is left out of date,
// and its record is the same for every client, so that sending it is one look-up and one write.

// A steadyBody is one tick's body of an entity against the room's last three snapshots.
type steadyBody struct {
	tick int64
	body
	// A plain record that is short enough is also here whole, as it is when no handle is skipped.
	record uint64
	length uint8
	rests  bool // it has not changed since the last snapshot, so its track must see to its end
}

// settle makes steady those handles of a snapshot that can be.
func (s *Sender) settle(handles []int32) {
	for _, h := range handles {
		t, b := s.track(h), s.block(h)
		if b.pending&bit(h) != 0 && t.baselines[2] != 0 && same(&t.baselines, &s.usual) && t.private == nil && t.audience == schema.Everyone {
			b.steady |= bit(h)
			s.room.steady = reaching(s.room.steady, int(b.slots[h&63]))
		}
	}
}

// unsettle brings the track of a steady handle up to date.
func (s *Sender) unsettle(h int32) {
	t := s.track(h)
	t.baselines, t.changed = s.usual, t.history().NewestTick()
	s.block(h).steady &^= bit(h)
}

func (s *Sender) unsettleAll() {
	for i := range s.busy.all {
		for b := &s.blocks[i]; b.steady != 0; {
			s.unsettle(first(i, b.steady))
		}
	}
}

// encodeAhead encodes what was steady in the last snapshot and has changed again, while the commit
// has its rows in the cache. Left to the first sender that asks, each would have to be fetched anew.
func (s *Sender) encodeAhead() {
	room := s.room
	used := room.used
	room.used = used[:0]
	for _, slot := range used {
		if e := s.world.Slots[slot].Entity; !e.Removed && e.Views[schema.Everyone].NewestTick() == room.tick && e.Born < room.common[2] {
			s.encodeSteady(slot)
		}
	}
}

func (s *Sender) encodeSteady(slot int32) {
	room, e := s.room, s.world.Slots[slot].Entity
	history, shared := &e.Views[schema.Everyone], &room.steady[slot]
	if *shared = (steadyBody{tick: room.tick, rests: history.NewestTick() <= room.common[0]}); shared.rests {
		return
	}
	room.used = append(room.used, slot)
	if shared.body = room.encode(e.Kind.Layouts[schema.Everyone], history, &room.common); shared.plain && shared.size <= bits.Chunk {
		// The zero that ends the body makes way for the one that starts the record.
		shared.record, shared.length = room.bodies.Peek(int(shared.at), int(shared.size)-1)<<1|1, uint8(shared.size)
	}
}

// writePending builds a packet of all that is pending, and lists in room.chosen the handles that
// are not steady. It gives up once the packet is over limit bytes.
func (s *Sender) writePending(header *Header, limit int) bool {
	room, w := s.room, s.begin(header)
	room.chosen = room.chosen[:0]
	next := int32(0)
	for i := range s.busy.all {
		b := &s.blocks[i]
		if b.pending|b.watched|b.masked == 0 {
			s.busy.remove(i)
		}
		for left := b.pending; left != 0; left &= left - 1 {
			if left, next = room.writeRun(w, b, i, left, next); left == 0 {
				break
			}
			h := first(i, left)
			gap := h - next
			if next = h + 1; b.steady&bit(h) != 0 {
				shared := &room.steady[b.slots[h&63]]
				if shared.tick != room.tick {
					s.encodeSteady(b.slots[h&63])
				}
				if !shared.rests {
					s.writeUpdate(w, gap, &s.usual, shared.body)
					continue
				}
				s.unsettle(h)
			}
			s.writeRecord(w, gap, h)
			room.chosen = append(room.chosen, h)
		}
		if w.Len() > 8*limit {
			return false
		}
	}
	return true
}

// writeRun writes the records that lie ready for the next handles in a row, several to a word. It
// returns the handles of the block that are left, and the next one.
func (r *Room) writeRun(w *bits.Writer, b *block, block int32, left uint64, next int32) (uint64, int32) {
	var word uint64
	var length int
	for ready := left & b.steady; next>>6 == block && ready&bit(next) != 0; next++ {
		shared := &r.steady[b.slots[next&63]]
		if shared.tick != r.tick || shared.length == 0 {
			break
		}
		if length+int(shared.length) > bits.Chunk {
			w.Put(word, length)
			word, length = 0, 0
		}
		word, length, left = word|shared.record<<(length&63), length+int(shared.length), left&^bit(next)
	}
	if length > 0 {
		w.Put(word, length)
	}
	return left, next
}
