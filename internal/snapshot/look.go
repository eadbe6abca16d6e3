package snapshot

import "github.com/tickwire/tickwire/internal/rows"

// Look works out what the client sees now. It runs the rules' sight functions, and must come
// before each Send in a game that hides anything.
func (s *Sender) Look() {
	room, w := s.room, s.world
	viewer := w.Seat(s.seat)
	sighted := room.sighted[:0]
	for _, k := range w.Game.Kinds {
		if k.Sight.Restricted {
			sighted = w.Visible(viewer, k, sighted)
		}
	}
	room.sighted = sighted
	unmatched := room.unmatched
	for _, slot := range sighted {
		unmatched[slot] = true
	}
	for i := range s.busy.all {
		s.review(i, unmatched)
	}
	for _, slot := range sighted {
		if unmatched[slot] {
			unmatched[slot] = false
			s.show(w.Slots[slot].Entity)
		}
	}
	if w.Game.Masks {
		s.mask()
	}
	s.shifted, s.lookedAt = false, w.Tick
}

// review goes through what the client saw last time, and ticks off what it still sees.
func (s *Sender) review(block int32, unmatched []bool) {
	b, slots := &s.blocks[block], s.world.Slots
	for left := b.watched; left != 0; left &= left - 1 {
		h := first(block, left)
		slot := b.slots[h&63]
		switch now := &slots[slot]; {
		case !unmatched[slot]:
			s.hide(h)
			s.shifted = true
		case now.Renewed > s.lookedAt: // it has changed hands, or is another entity in the same slot
			s.introduce(h, now.Entity)
		case b.steady&bit(h) != 0 || now.Changed <= s.lookedAt:
		default:
			if changed := now.Entity.Views[s.track(h).audience].NewestTick(); changed > s.lookedAt {
				s.outdate(h, changed)
			}
		}
		unmatched[slot] = false
	}
}

// mask makes the client's own rows of the entities that may refer to what it does not see.
func (s *Sender) mask() {
	w := s.world
	viewer := w.Seat(s.seat)
	for i := range s.busy.all {
		b := &s.blocks[i]
		for left := b.masked; left != 0; left &= left - 1 {
			h := first(i, left)
			t := s.track(h)
			if !t.edited && (!t.refers || !s.shifted) {
				continue
			}
			var row rows.Row
			if row, t.refers = w.LoadMasked(viewer, t.entity, t.audience); w.Record(t.entity.Kind, t.private, row) {
				t.changed, b.pending = w.Tick, b.pending|bit(h)
			}
			if t.edited = false; !t.refers {
				b.masked &^= bit(h)
			}
		}
	}
}
