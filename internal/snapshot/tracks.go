package snapshot

import (
	mathbits "math/bits"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// A track is what one client knows of one entity. Its index is the entity's handle on the wire:
// small, and silent about anything that this client does not see.
type track struct {
	entity    *world.Entity // nil once the entity is to be removed
	private   *rows.History // replaces the shared history where references are masked
	baselines baselines
	since     int64 // packets before this tick were about something else
	changed   int64 // the tick of the entity's newest row
	slot      int32
	priority  float32
	owner     int16
	audience  schema.Audience
	known     bool // the arrival is acknowledged
	sent      bool
	smooth    bool
	predicted bool
	again     bool // the client may hold older rows, which its arrival does not replace
	edited    bool // since it was last masked
	refers    bool // to something that may come into sight or leave it
	inSight   bool // at the Look that is under way
}

func (t *track) history() *rows.History {
	if t.private != nil {
		return t.private
	}
	return &t.entity.Views[t.audience]
}

func (t *track) layout() *rows.Layout { return t.entity.Kind.Layouts[t.audience] }

// A slotTable gives the handle for an entity's slot.
type slotTable []int32

func (t slotTable) get(slot int) (h int32, ok bool) {
	if slot < len(t) {
		h = t[slot]
	}
	return h - 1, h != 0
}

func (t *slotTable) set(slot int, h int32) {
	for len(*t) <= slot {
		*t = append(*t, 0)
	}
	(*t)[slot] = h + 1
}

func (t slotTable) clear(slot int) { t[slot] = 0 }

// A handleSet is a set of handles that is walked in order.
type handleSet []uint64

func (s *handleSet) add(h int32) {
	for int(h>>6) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[h>>6] |= 1 << (h & 63)
}

func (s handleSet) remove(h int32) {
	if int(h>>6) < len(s) {
		s[h>>6] &^= 1 << (h & 63)
	}
}

func (s handleSet) all(yield func(int32) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(int32(i<<6 + mathbits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// Note takes in what the world's last commit changed of the kinds that everyone sees. It must follow every commit.
func (s *Sender) Note() {
	for _, e := range s.world.Gone {
		if e.Kind.Sight.Restricted {
			continue
		}
		if h, ok := s.handles.get(e.Slot); ok {
			s.hide(h)
			s.handles.clear(e.Slot)
		}
	}
	for i := range s.world.Changed {
		change := &s.world.Changed[i]
		h, ok := s.handles.get(int(change.Slot))
		if !ok {
			s.show(change.Entity)
		} else if t := &s.tracks[h]; change.Given && (t.owner != change.Owner || t.audience == schema.Owner) {
			s.introduce(h, change.Entity)
		} else if t.private != nil {
			t.edited = true
			s.masked.add(h)
		} else if change.Views[t.audience] {
			s.pending.add(h)
			t.changed = s.world.Tick
		}
	}
}

func (s *Sender) show(e *world.Entity) int32 {
	h := int32(len(s.tracks))
	if s.spare > 0 {
		for h = range s.free.all {
			break
		}
		s.free.remove(h)
		s.spare--
	} else {
		s.tracks = append(s.tracks, track{})
	}
	if s.tracks[h].sent = false; !e.Kind.Sight.Restricted {
		s.handles.set(e.Slot, h)
	}
	s.introduce(h, e)
	return h
}

// introduce makes the next record of a track an arrival.
func (s *Sender) introduce(h int32, e *world.Entity) {
	t := &s.tracks[h]
	private := t.private
	*t = track{entity: e, since: s.world.Tick, owner: int16(e.Owner), audience: e.Audience(s.seat), sent: t.sent}
	t.again, t.edited, t.predicted = t.sent || s.resumed && !s.loaded, true, e.PredictedBy(s.seat)
	if t.slot, t.changed = int32(e.Slot), e.Views[t.audience].NewestTick(); e.Kind.Masked {
		if t.private = private; private == nil {
			t.private = &rows.History{}
		}
		t.private.Reset(t.layout())
		s.masked.add(h)
	}
	if t.smooth = t.layout().Smooth > 0; e.Kind.Sight.Restricted {
		s.shifted = true
		s.watched.add(h)
	}
	s.pending.add(h)
}

func (s *Sender) hide(h int32) {
	t := &s.tracks[h]
	s.watched.remove(h)
	s.masked.remove(h)
	t.entity, t.since, t.known = nil, s.world.Tick, true
	if s.pending.add(h); !t.sent {
		s.release(h)
	}
}

func (s *Sender) release(h int32) {
	s.tracks[h].since = maxTicks
	s.pending.remove(h)
	s.free.add(h)
	s.spare++
}

// confirm records that the client has the record that a packet of some tick held for a handle.
func (s *Sender) confirm(h int32, tick int64) {
	t := &s.tracks[h]
	b := &t.baselines
	switch {
	case tick < t.since || tick <= b[0]:
	case t.entity == nil:
		s.release(h)
	default:
		t.known, b[0], b[1], b[2] = true, tick, b[0], b[1]
		// Motion ends with two equal rows, or the client would go on extrapolating it.
		if b[0] >= t.changed && (b[1] == 0 && !t.again || b[1] >= t.changed || !t.smooth) {
			s.pending.remove(h)
			b[1], b[2] = 0, 0
		}
	}
}
