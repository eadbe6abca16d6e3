package snapshot

import (
	mathbits "math/bits"
	"slices"
)

// A block is 64 handles. Those of entities that can move smoothly share blocks, apart from the
// rest, so that a packet's records mostly have consecutive handles.
type block struct {
	// Each of these has a bit for each handle.
	pending uint64 // the client may not have the present state
	steady  uint64 // see steady.go
	last    uint64 // it had a record in the last ordered packet, and is still there
	watched uint64 // sight must be checked at each snapshot
	masked  uint64 // its references may need masking again
	free    uint64
	// These give a steady handle's class, and mean nothing for any other.
	own, lacksOne, lacksTwo uint64

	smooth bool
	tracks []track
	slots  [64]int32
}

// A bitSet is a set of small numbers that is walked in order.
type bitSet []uint64

func (s *bitSet) add(i int32) {
	for int(i>>6) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[i>>6] |= bit(i)
}

func (s bitSet) remove(i int32) { s[i>>6] &^= bit(i) }

func (s bitSet) all(yield func(int32) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(first(int32(i), word)) {
				return
			}
		}
	}
}

func bit(i int32) uint64 { return 1 << (i & 63) }

// with returns a word of a set, with a number in it or not.
func with(word uint64, i int32, in bool) uint64 {
	if in {
		return word | bit(i)
	}
	return word &^ bit(i)
}

// first returns the lowest number in the i-th word of a set.
func first(i int32, word uint64) int32 { return i<<6 | int32(mathbits.TrailingZeros64(word)) }

// A slotTable gives the handle for an entity's slot.
type slotTable []int32

func (t slotTable) get(slot int) (h int32, ok bool) {
	if slot < len(t) {
		h = t[slot]
	}
	return h - 1, h != 0
}

func (t *slotTable) set(slot int, h int32) {
	*t = reaching(*t, slot)
	(*t)[slot] = h + 1
}

// reaching lengthens a table with zeros until it has an index.
func reaching[T any](table []T, index int) []T {
	if index >= len(table) {
		return append(table, make([]T, index+1-len(table))...)
	}
	return table
}

func (s *Sender) block(h int32) *block { return &s.blocks[h>>6] }
func (s *Sender) track(h int32) *track { return &s.blocks[h>>6].tracks[h&63] }

// stir returns the block of a handle that is about to be pending, watched or masked.
func (s *Sender) stir(h int32) *block {
	s.busy.add(h >> 6)
	return s.block(h)
}

func (s *Sender) spare(smooth bool) *bitSet {
	if smooth {
		return &s.spareSmooth
	}
	return &s.spareOthers
}

func (s *Sender) addBlock(smooth bool) int32 {
	i := int32(len(s.blocks))
	b := block{free: 1<<64 - 1, smooth: smooth}
	if slices.ContainsFunc(s.blocks, func(other block) bool { return other.smooth == smooth }) {
		b.tracks = make([]track, 0, 64) // only the first of a class is likely to stay nearly empty
	}
	s.blocks = append(s.blocks, b)
	s.spare(smooth).add(i)
	return i
}

// allocate returns the lowest free handle of a class.
func (s *Sender) allocate(smooth bool) int32 {
	i := int32(-1)
	for i = range s.spare(smooth).all {
		break
	}
	if i < 0 {
		i = s.addBlock(smooth)
	}
	b := &s.blocks[i]
	h := first(i, b.free)
	if b.free &^= bit(h); b.free == 0 {
		s.spare(smooth).remove(i)
	}
	b.tracks = reaching(b.tracks, int(h&63))
	return h
}

func (s *Sender) release(h int32) {
	b := s.block(h)
	s.track(h).since = maxTicks
	b.pending, b.last, b.free = b.pending&^bit(h), b.last&^bit(h), b.free|bit(h)
	s.spare(b.smooth).add(h >> 6)
}

// listPending appends the pending handles, in order.
func (s *Sender) listPending(handles []int32) []int32 {
	for i := range s.busy.all {
		for left := s.blocks[i].pending; left != 0; left &= left - 1 {
			handles = append(handles, first(i, left))
		}
	}
	return handles
}
