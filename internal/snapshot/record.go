package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// A body is where one lies among those that the room has encoded this tick.
type body struct {
	at, size int32
	plain    bool // it lists no changes
}

// A sharedBody is the last body that was encoded for what everyone sees of an entity, which serves
// every client with the same baselines.
type sharedBody struct {
	turn      int64
	baselines baselines
	body
}

// A sharedArrival is where the arrival lies that all but an entity's owner get in a tick.
type sharedArrival struct {
	turn     int64
	at, size int32
}

func same(a, b *baselines) bool { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] }

// leading returns n if b is just the first n of the usual baselines, and otherwise zero.
func leading(b, usual *baselines) (n int) {
	for ; n < len(b) && b[n] != 0; n++ {
		if b[n] != usual[n] {
			return 0
		}
	}
	return n
}

func (r *Room) encode(layout *rows.Layout, history *rows.History, against *baselines) body {
	at := r.bodies.Len()
	var b basis
	b.load(layout, history, against, r.tick)
	plain := b.write(&r.bodies, history.Newest())
	return body{int32(at), int32(r.bodies.Len() - at), plain}
}

func (s *Sender) writeRecord(w *bits.Writer, at place, h int32) {
	room, t := s.room, s.track(h)
	if t.entity == nil {
		writeStart(w, at.gap, 0)
		w.Put(0b10, 2)
		return
	}
	b := &t.baselines
	if b[2] < room.horizon {
		s.forgetOld(t)
	}
	switch {
	case b[0] == 0:
		writeStart(w, at.gap, 0)
		s.writeArrival(w, h)
	case t.private != nil || t.audience == schema.Owner:
		s.writeUpdate(w, at, b, room.encode(t.layout(), t.history(), b))
	default:
		slot := int(s.block(h).slots[h&63])
		room.shared = reaching(room.shared, slot)
		shared := &room.shared[slot]
		if shared.turn != room.turn || !same(&shared.baselines, b) {
			*shared = sharedBody{room.turn, *b, room.encode(t.layout(), t.history(), b)}
		}
		s.writeUpdate(w, at, b, shared.body)
	}
}

// writeStart starts a record that is not plain, with how many of the usual baselines it has.
func writeStart(w *bits.Writer, gap int32, usual int) {
	w.Put(0b00, 2)
	w.Golomb(uint64(gap), 0)
	w.Put(uint64(usual), 2)
}

func (s *Sender) writeUpdate(w *bits.Writer, at place, against *baselines, b body) {
	if b.plain && same(against, &s.usual) {
		if b.size--; !w.Bool(at.follows) {
			w.Bool(true)
			w.Golomb(uint64(at.gap-1), 0)
		}
	} else {
		usual := leading(against, &s.usual)
		if writeStart(w, at.gap, usual); usual == 0 {
			w.Put(0b00, 2)
			codeBaselines(bits.Stream{W: w}, against, s.room.tick, false)
		}
	}
	w.Copy(&s.room.bodies, int(b.at), int(b.size))
}

func (s *Sender) writeArrival(w *bits.Writer, h int32) {
	room, t := s.room, s.track(h)
	if t.private != nil || t.audience == schema.Owner || t.entity.Origin.Predicted && t.entity.Origin.Seat == s.seat {
		s.encodeArrival(w, t)
		return
	}
	slot := int(s.block(h).slots[h&63])
	room.arrivals = reaching(room.arrivals, slot)
	shared := &room.arrivals[slot]
	if shared.turn != room.turn {
		at := room.bodies.Len()
		s.encodeArrival(&room.bodies, t)
		*shared = sharedArrival{room.turn, int32(at), int32(room.bodies.Len() - at)}
	}
	w.Copy(&room.bodies, int(shared.at), int(shared.size))
}

func (s *Sender) encodeArrival(w *bits.Writer, t *track) {
	e := t.entity
	arrival := Arrival{Kind: e.Kind.Index, ID: e.ID, Owner: e.Owner}
	if e.Origin.Predicted && e.Origin.Seat == s.seat {
		arrival.Origin = e.Origin
	}
	w.Bool(true)
	arrival.code(bits.Stream{W: w}, s.world.Game, s.world.Tick)
	writeWhole(w, t.history().Newest())
}

// forgetOld drops the baselines that either side may have forgotten. Both keep the row that was
// current at the horizon, so an older baseline still serves if the entity rested from then on.
func (s *Sender) forgetOld(t *track) {
	for i, tick := range &t.baselines {
		if tick == 0 || tick >= s.room.horizon {
			continue
		}
		if h := t.history(); i > 0 || h.Find(tick) < 0 || h.Find(tick) != h.Find(s.room.horizon) {
			clear(t.baselines[i:])
			t.again = true
			return
		}
	}
}
