package replay

import (
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// An Entity stands for one from its arrival to its departure, also across a seek.
type Entity struct {
	Kind  *world.Kind
	ID    world.ID
	Slot  int // unique among those that are shown
	Owner int
	// Drawn is its value as the last frame showed it, and Value as the file last gave it.
	Drawn, Value unsafe.Pointer

	source                 *layout
	valueBlobs, drawnBlobs []string
	history                rows.History
	born, goneAt           int64
	gone, shown, active    bool
	cast                   int // the last casting that it was in
}

// A Frame is what changed on screen. Its lists are valid until the next Draw.
type Frame struct {
	Changed  []*Entity // includes the arrivals
	Events   []Event
	Departed []*Entity
}

// An identity has no id for a single kind, which a page expects to be the same object throughout.
type identity struct {
	kind *world.Kind
	id   world.ID
}

// A stage holds entities in today's types, and interpolates them as a client does.
type stage struct {
	layouts  []*rows.Layout // by today's kind
	rows     []rows.Row
	entities map[identity]*Entity
	slots    []*Entity
	free     []int
	active   []*Entity
	players  []*Entity
	settings *world.Settings
	casting  int
	budget   int // what is left of maxUnfolded
	events   []Event
	frame    Frame
	scratch  bits.Writer
}

func (s *stage) initStage(game *world.Game) {
	s.entities = map[identity]*Entity{}
	for _, k := range game.Kinds {
		l := rows.NewLayout(k.Type, schema.View{Audience: schema.Owner, Precision: schema.Drawn})
		s.layouts, s.rows = append(s.layouts, l), append(s.rows, l.NewRow())
		if !k.Single || !isShown(game, k) {
			continue
		}
		e := s.add(identity{kind: k}, 0)
		if game.Options != nil && k == game.Options.Kind {
			k.Type.Copy(e.Value, game.Options.Defaults)
		} else if k.Index == world.SettingsKind {
			s.settings = (*world.Settings)(e.Value)
		}
		s.push(e, 0, 0)
	}
}

func (s *stage) add(who identity, tick int64) *Entity {
	k := who.kind
	e := &Entity{Kind: k, ID: who.id, Slot: len(s.slots), Owner: world.Nobody, Drawn: k.Type.New(), Value: k.Type.New(), born: tick}
	if last := len(s.free) - 1; last >= 0 {
		e.Slot, s.free = s.free[last], s.free[:last]
	} else {
		s.slots = append(s.slots, nil)
	}
	e.history.Reset(s.layouts[k.Index])
	e.drawnBlobs = make([]string, len(s.layouts[k.Index].Blobs))
	if s.slots[e.Slot], s.entities[who] = e, e; k.Index == world.PlayerKind {
		s.players = append(s.players, e)
	}
	return e
}

// show takes an entity's row at a tick. The kind is nil if the game no longer has it.
func (s *stage) show(bound *boundKind, t *track, tick int64) {
	k := bound.Kind
	if k == nil {
		return
	}
	who := identity{k, t.id}
	if k.Single {
		who.id = 0
	}
	e := s.entities[who]
	if e == nil {
		e = s.add(who, tick)
	}
	if e.source != t.layout {
		if e.source != nil && !k.Single { // the other build may have had more fields
			k.Type.Zero(e.Value)
		}
		e.source, e.valueBlobs = t.layout, nil
	}
	bound.store(e.Value, t, e.valueBlobs, &s.budget)
	e.valueBlobs = append(e.valueBlobs[:0], t.row.Blobs...)
	extra := t.row.Words[len(t.layout.words):]
	e.Owner = int(min(max(extra[ownerWord], 0), world.MaxSeats)) - 1
	e.gone, e.cast, e.born = false, s.casting, min(e.born, tick)
	s.push(e, tick, extra[teleportsWord])
}

func (s *stage) push(e *Entity, tick, teleports int64) {
	row, h := s.rows[e.Kind.Index], &e.history
	s.layouts[e.Kind.Index].Load(row, e.Value, &s.scratch, func(*schema.Type) {})
	*row.Teleports() = teleports
	if h.Len() > 0 && h.NewestTick() >= tick {
		h.Reset(s.layouts[e.Kind.Index])
	} else if h.Forget(tick - 1); h.Len() > 0 && h.NewestTick() < tick-1 { // it rested until now
		h.Push(tick-1, h.Newest())
	}
	h.Push(tick, row)
	s.wake(e)
}

func (s *stage) wake(e *Entity) {
	if !e.active {
		e.active, s.active = true, append(s.active, e)
	}
}

func (s *stage) remove(e *Entity, tick int64) {
	if e != nil && !e.Kind.Single {
		e.gone, e.goneAt = true, tick
		s.wake(e)
	}
}

// recast removes each entity that showAll does not show.
func (s *stage) recast(tick int64, showAll func()) {
	s.casting++
	showAll()
	for _, e := range s.slots {
		if e != nil && e.cast != s.casting && (!e.gone || e.goneAt > tick) {
			s.remove(e, tick)
		}
	}
}

func (s *stage) draw(tick float64) *Frame {
	f := &s.frame
	for _, e := range f.Departed {
		s.free = append(s.free, e.Slot)
	}
	f.Changed, f.Events, f.Departed = f.Changed[:0], f.Events[:0], f.Departed[:0]
	s.active = slices.DeleteFunc(s.active, func(e *Entity) bool {
		e.active = s.drawEntity(e, tick, s.settings.Wrap)
		return !e.active
	})
	for len(f.Events) < len(s.events) && float64(s.events[len(f.Events)].tick) <= tick {
		f.Events = append(f.Events, s.events[len(f.Events)])
	}
	s.events = slices.Delete(s.events, 0, len(f.Events))
	return f
}

func (s *stage) drawEntity(e *Entity, tick float64, wrap geom.Vec3) (active bool) {
	switch f := &s.frame; {
	case e.gone && tick >= float64(e.goneAt):
		if delete(s.entities, identity{e.Kind, e.ID}); e.Kind.Index == world.PlayerKind {
			s.players = slices.DeleteFunc(s.players, func(other *Entity) bool { return other == e })
		}
		if s.slots[e.Slot] = nil; e.shown {
			f.Departed = append(f.Departed, e)
		} else {
			s.free = append(s.free, e.Slot)
		}
		return false
	case tick >= float64(e.born):
		s.layouts[e.Kind.Index].Sample(e.Drawn, &e.history, tick, 0, wrap, e.drawnBlobs)
		e.shown, f.Changed = true, append(f.Changed, e)
	}
	return e.gone || tick < float64(e.history.NewestTick())
}

// Redraw makes the next frame list every entity.
func (s *stage) Redraw() {
	for _, e := range s.slots {
		if e != nil {
			s.wake(e)
		}
	}
}

// Entity returns the entity in a slot, or nil.
func (s *stage) Entity(slot int) *Entity { return s.slots[slot] }
