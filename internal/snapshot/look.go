package snapshot

import (
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/world"
)

// Look works out what the client sees now. It runs the rules' sight functions, and must come
// before each Send in a game that hides anything.
func (s *Sender) Look() {
	w := s.world
	viewer := w.Seat(s.seat)
	for h := range s.watched.all {
		t := &s.tracks[h]
		t.inSight = false
		s.room.inView.set(int(t.slot), h)
	}
	for _, k := range w.Game.Kinds {
		if k.Sight.Restricted {
			w.Visible(viewer, k, s.see)
		}
	}
	for h := range s.watched.all {
		t := &s.tracks[h]
		if s.room.inView.clear(int(t.slot)); !t.inSight {
			s.hide(h)
			s.shifted = true
		}
	}
	for h := range s.masked.all {
		t := &s.tracks[h]
		if !t.edited && (!t.refers || !s.shifted) {
			continue
		}
		var row rows.Row
		if row, t.refers = w.LoadMasked(viewer, t.entity, t.audience); w.Record(t.private, row) {
			s.pending.add(h)
			t.changed = w.Tick
		}
		if t.edited = false; !t.refers {
			s.masked.remove(h)
		}
	}
	s.shifted, s.lookedAt = false, w.Tick
}

func (s *Sender) sight(e *world.Entity) {
	h, ok := s.room.inView.get(e.Slot)
	if !ok {
		h = s.show(e)
		s.room.inView.set(e.Slot, h)
	}
	switch t := &s.tracks[h]; {
	case !ok || t.inSight:
	case e.Renewed > s.lookedAt: // it has changed hands, or is another entity in the same slot
		s.introduce(h, e)
	case e.Views[t.audience].NewestTick() <= s.lookedAt:
	case t.private != nil:
		t.edited = true
		s.masked.add(h)
	default:
		t.changed = e.Views[t.audience].NewestTick()
		s.pending.add(h)
	}
	s.tracks[h].inSight = true
}
