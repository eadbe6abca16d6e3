package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A sharedBody is the last body that was encoded for one view of an entity, which serves every
// client with the same baselines: on clean links, all of them.
type sharedBody struct {
	tick      int64
	baselines baselines
	at, size  int32
}

func same(a, b *baselines) bool { return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] }

func (s *Sender) writeRecord(w *bits.Writer, t *track) {
	if t.entity == nil {
		w.Bits(0b000, 3)
		return
	}
	room, tick, b := s.room, s.world.Tick, &t.baselines
	if b[2] < room.horizon {
		s.forgetOld(t)
	}
	switch {
	case b[0] == 0:
		s.writeArrival(w, t)
		return
	case same(b, &s.usual):
		w.Bool(true)
	default:
		w.Bits(0b10, 2)
		codeBaselines(bits.Stream{W: w}, b, tick, false)
	}
	if t.private != nil {
		s.writeBody(w, t)
		return
	}
	shared := room.sharedBody(t.slot, t.audience)
	if shared.tick != tick || !same(&shared.baselines, b) {
		shared.tick, shared.baselines, shared.at = tick, *b, int32(room.bodies.Len())
		s.writeBody(&room.bodies, t)
		shared.size = int32(room.bodies.Len()) - shared.at
	}
	w.Copy(&room.bodies, int(shared.at), int(shared.size))
}

func (r *Room) sharedBody(slot int32, audience schema.Audience) *sharedBody {
	if missing := int(slot) + 1 - len(r.shared[audience]); missing > 0 {
		r.shared[audience] = append(r.shared[audience], make([]sharedBody, missing)...)
	}
	return &r.shared[audience][slot]
}

func (s *Sender) writeBody(w *bits.Writer, t *track) {
	history, basis := t.history(), &s.room.basis
	basis.load(t.layout(), history, t.baselines, s.world.Tick)
	basis.write(w, history.Newest())
}

func (s *Sender) writeArrival(w *bits.Writer, t *track) {
	e := t.entity
	arrival := Arrival{Kind: e.Kind.Index, ID: e.ID, Owner: e.Owner}
	if e.Origin.Predicted && e.Origin.Seat == s.seat {
		arrival.Origin = e.Origin
	}
	w.Bits(0b100, 3)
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
