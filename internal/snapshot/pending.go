package snapshot

import "github.com/tickwire/tickwire/internal/bits"

// A place says where a record's handle is from the last record's.
type place struct {
	gap     int32 // the handles between them
	follows bool  // it is the one that a client takes for the next
}

// writePending builds a packet of all that is pending, and lists in room.chosen the handles that
// are not steady. It gives up once the packet is over limit bytes.
func (s *Sender) writePending(header *Header, limit int) bool {
	header.repeats, s.repeats = s.repeats && !header.Numbered, false
	room, w := s.room, s.begin(header)
	room.chosen = room.chosen[:0]
	next, skipped := int32(0), false // whether a handle of the last packet lies behind the last record
	for i := range s.busy.all {
		b := &s.blocks[i]
		if b.pending|b.watched|b.masked == 0 {
			s.busy.remove(i)
		}
		expected := b.last
		for left := b.pending; left != 0; left &= left - 1 {
			if header.repeats && !skipped {
				if left, expected, next = room.writeRun(w, b, i, left, expected, next); left == 0 {
					break
				}
			}
			h := first(i, left)
			at := place{h - next, h == next}
			if header.repeats {
				at.follows = !skipped && expected&-expected == bit(h)
			}
			if s.writeHandle(w, at, h) {
				next, skipped, expected = h+1, false, expected&^(bit(h)<<1-1)
			}
		}
		if b.last, skipped = b.pending, skipped || expected != 0; w.Len() > 8*limit {
			return false
		}
	}
	s.repeats = !header.Numbered
	return true
}

// writeHandle writes a pending handle's record, unless it turns out to need none.
func (s *Sender) writeHandle(w *bits.Writer, at place, h int32) (wrote bool) {
	if b := s.block(h); b.steady&bit(h) != 0 {
		class := b.class(h)
		if shared := s.steadyBody(steadyKey{b.slots[h&63], class}); !shared.rests {
			against := class.baselines(s.usual)
			s.writeUpdate(w, at, &against, shared.body)
			shared.used = true
			return true
		}
		if s.unsettle(h); b.pending&bit(h) == 0 {
			return false
		}
	}
	s.writeRecord(w, at, h)
	s.room.chosen = append(s.room.chosen, h)
	return true
}

// writeRun writes the records that lie ready for as long as they repeat the last packet's handles,
// several to a word. It returns what is left of the block's two sets, and the handle after its last.
func (r *Room) writeRun(w *bits.Writer, b *block, block int32, left, expected uint64, next int32) (_, _ uint64, _ int32) {
	var word uint64
	var length int
	differ := left ^ expected | left&^b.steady
	for ready := left & (differ&-differ - 1); ready != 0; ready &= ready - 1 {
		h := first(block, ready)
		shared := &r.steady[b.class(h)][b.slots[h&63]]
		if shared.tick != r.tick || shared.length == 0 {
			break
		}
		if length+int(shared.length) > bits.Chunk {
			w.Put(word, length)
			word, length = 0, 0
		}
		word, length, shared.used = word|shared.record<<(length&63), length+int(shared.length), true
		left, expected, next = left&(left-1), expected&(expected-1), h+1
	}
	if length > 0 {
		w.Put(word, length)
	}
	return left, expected, next
}
