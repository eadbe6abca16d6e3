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
		if shared := s.room.steadyBody(s.world, steadyKey{b.slots[h&63], class}); !shared.rests {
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

// writeRun writes the records that lie ready, for as long as they repeat the last packet's handles.
// It returns what is left of the block's two sets, and the handle after the last that it wrote.
func (d *desk) writeRun(w *bits.Writer, b *block, block int32, left, expected uint64, next int32) (_, _ uint64, _ int32) {
	differ := left ^ expected | left&^b.steady | left&(b.lacksOne|b.lacksTwo)
	ready, n := left&(differ&-differ-1), 0
	waiting, index, steady := ready, d.index, d.steady
	for ; waiting != 0; waiting &= waiting - 1 {
		h := first(block, waiting)
		at := index[b.slots[h&63]][b.own>>(h&63)&1*uint64(depth)] - 1
		if at < 0 || steady[at].record == 0 {
			break
		}
		d.run[n&63], steady[at].used = steady[at].record, true
		n, next = n+1, h+1
	}
	w.PutCodes(d.run[:n])
	return left &^ (ready ^ waiting), expected &^ (ready ^ waiting), next
}
