package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// Most records are of an entity that has been in each of the room's snapshots since it arrived or
// began to move, for a client that had them all. Such a handle is steady: it stays pending, its track
// is left out of date, and its record is the same for every client with a handle of its class, so
// that sending it is one look-up and one write.

// A class is an audience, and how many of the room's last three snapshots are missing as baselines.
type class uint8

const (
	depth   = class(len(baselines{}))
	classes = 2 * depth
)

func (b *block) class(h int32) class {
	i := uint(h & 63)
	return class(b.own>>i&1)*depth + class(b.lacksOne>>i&1+b.lacksTwo>>i&1<<1)
}

func (c class) audience() schema.Audience { return schema.Audience(c / depth) }

func (c class) baselines(usual baselines) baselines {
	for i := depth - c%depth; i < depth; i++ {
		usual[i] = 0
	}
	return usual
}

// next returns the class after one more snapshot.
func (c class) next() class { return c - min(c%depth, 1) }

// A steadyBody is one tick's body of an entity for one class.
type steadyBody struct {
	steadyKey
	body
	// A plain record that is short enough is also here whole, as it is for the next handle.
	record bits.Code
	rests  bool // it has not changed since the last snapshot, so its track must see to its end
	used   bool
}

type steadyKey struct {
	slot  int32
	class class
}

// settle follows an ordered packet of all that was pending, and makes steady the handles that can be.
func (s *Sender) settle(handles []int32) {
	for i := range s.busy.all {
		b := &s.blocks[i]
		b.lacksOne, b.lacksTwo = b.lacksTwo, 0
	}
	room := s.room
	for _, h := range handles {
		t, b := s.track(h), s.block(h)
		// What has only just arrived is likely to move on. If it does not, unsettle finds that out.
		likely := t.since == room.tick && t.smooth && t.entity != nil && s.loaded && !s.world.Game.Quiet
		known := leading(&t.baselines, &s.usual)
		if b.pending&bit(h) == 0 && !likely || known == 0 || t.private != nil {
			continue
		}
		b.pending, b.steady = b.pending|bit(h), b.steady|bit(h)
		b.own, b.lacksOne, b.lacksTwo = with(b.own, h, t.audience == schema.Owner), with(b.lacksOne, h, known == 2), with(b.lacksTwo, h, known == 1)
		room.wanted = append(room.wanted, steadyKey{b.slots[h&63], b.class(h)})
	}
}

// unsettle brings the track of a steady handle up to date.
func (s *Sender) unsettle(h int32) {
	t, b := s.track(h), s.block(h)
	t.baselines, t.changed = b.class(h).baselines(s.usual), t.history().NewestTick()
	b.steady &^= bit(h)
	s.restIfDone(h)
}

func (s *Sender) unsettleAll() {
	for i := range s.busy.all {
		for b := &s.blocks[i]; b.steady != 0; {
			s.unsettle(first(i, b.steady))
		}
	}
}

// steadyBody returns what is valid until its next call.
func (r *Room) steadyBody(w *world.World, key steadyKey) *steadyBody {
	if at := r.index[key.slot][key.class]; at != 0 {
		return &r.steady[at-1]
	}
	e, against := w.Slots[key.slot].Entity, key.class.baselines(r.common)
	history := &e.Views[key.class.audience()]
	r.steady = append(r.steady, steadyBody{steadyKey: key, rests: history.NewestTick() <= r.common[0]})
	r.index[key.slot][key.class] = int32(len(r.steady))
	shared := &r.steady[len(r.steady)-1]
	if shared.rests {
		return shared
	}
	shared.body = r.encode(e.Kind.Layouts[key.class.audience()], history, &against)
	if shared.plain && key.class%depth == 0 && shared.size <= bits.Chunk {
		// The zero that ends the body makes way for the one that starts the record.
		shared.record = bits.NewCode(r.bodies.Peek(int(shared.at), int(shared.size)-1)<<1|1, int(shared.size))
	}
	return shared
}
