package snapshot

import (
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
}

func (t *track) history() *rows.History {
	if t.private != nil {
		return t.private
	}
	return &t.entity.Views[t.audience]
}

func (t *track) layout() *rows.Layout { return t.entity.Kind.Layouts[t.audience] }

// Note takes in what the world's last commit changed of the kinds that everyone sees. It must follow every commit.
func (s *Sender) Note() {
	for _, slot := range s.world.GonePublic {
		if h, ok := s.handles.get(int(slot)); ok {
			s.hide(h)
			s.handles[slot] = 0
		}
	}
	for i := range s.world.Changed {
		change := &s.world.Changed[i]
		h, ok := s.handles.get(int(change.Slot))
		if !ok {
			s.show(change.Entity)
		} else if s.block(h).steady&bit(h) != 0 && !change.Given {
			continue
		} else if t := s.track(h); change.Given && (t.owner != change.Owner || t.audience == schema.Owner) {
			s.introduce(h, change.Entity)
		} else if t.private != nil || change.Views[t.audience] {
			s.outdate(h, s.world.Tick)
		}
	}
}

// outdate takes in that an entity changed at a tick.
func (s *Sender) outdate(h int32, tick int64) {
	if t, b := s.track(h), s.stir(h); t.private != nil {
		t.edited, b.masked = true, b.masked|bit(h)
	} else {
		t.changed, b.pending = tick, b.pending|bit(h)
	}
}

func (s *Sender) show(e *world.Entity) {
	h := s.allocate(e.Kind.Layouts[schema.Everyone].Smooth > 0)
	if s.track(h).sent = false; !e.Kind.Sight.Restricted {
		s.handles.set(e.Slot, h)
	}
	s.introduce(h, e)
}

// introduce makes the next record of a track an arrival.
func (s *Sender) introduce(h int32, e *world.Entity) {
	t, b := s.track(h), s.stir(h)
	var private *rows.History
	if e.Kind.Masked { // a free handle's track is out of the cache, where writing costs less than reading
		private = t.private
	}
	*t = track{entity: e, since: s.world.Tick, owner: int16(e.Owner), audience: e.Audience(s.seat), sent: t.sent}
	t.again, t.edited, t.predicted = t.sent || s.resumed && !s.loaded, true, e.PredictedBy(s.seat)
	if t.changed = e.Views[t.audience].NewestTick(); e.Kind.Masked {
		if t.private = private; private == nil {
			t.private = &rows.History{}
		}
		t.private.Reset(t.layout())
		b.masked |= bit(h)
	}
	if t.smooth = t.layout().Smooth > 0; e.Kind.Sight.Restricted {
		s.shifted, b.watched = true, b.watched|bit(h)
	}
	b.slots[h&63], b.pending, b.steady = int32(e.Slot), b.pending|bit(h), b.steady&^bit(h)
}

func (s *Sender) hide(h int32) {
	t, b := s.track(h), s.stir(h)
	sent := b.steady&bit(h) != 0 || t.sent // which spares most a cache miss
	b.watched, b.masked, b.steady, b.pending = b.watched&^bit(h), b.masked&^bit(h), b.steady&^bit(h), b.pending|bit(h)
	if t.entity, t.since, t.known = nil, s.world.Tick, true; !sent {
		s.release(h)
	}
}

// confirm records that the client has the record that a packet of some tick held for a handle.
func (s *Sender) confirm(h int32, tick int64) {
	t := s.track(h)
	b := &t.baselines
	switch {
	case tick < t.since || tick <= b[0]:
	case t.entity == nil:
		s.release(h)
	default:
		t.known, b[0], b[1], b[2] = true, tick, b[0], b[1]
		s.restIfDone(h)
	}
}

// restIfDone stops sending an entity once the client has it at rest. Motion ends with two equal
// rows, or the client would go on extrapolating it.
func (s *Sender) restIfDone(h int32) {
	t := s.track(h)
	if b := &t.baselines; b[0] >= t.changed && (b[1] == 0 && !t.again || b[1] >= t.changed || !t.smooth) {
		s.block(h).pending &^= bit(h)
		b[1], b[2] = 0, 0
	}
}
