package replica

import (
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/world"
)

// An Entity is a client's copy of one. The same struct stands for it from its arrival to its
// departure, even if its id changes when the server confirms a predicted spawn. Its Slot is unique
// among the view's entities, and the struct is reused after the frame that it departs in.
type Entity struct {
	world.Entity
	// Drawn is its value as the last frame showed it.
	Drawn unsafe.Pointer

	valueBlobs, drawnBlobs []string
	goneAt                 int64   // the tick that removed it on the server, or zero
	replaces               *Entity // an earlier stay of the same entity, which must depart first
	replacedBy             *Entity
	shown                  bool
	active                 bool // it is in the list that each frame looks at
	bound                  bool // the receiver holds it
	doubted                bool // it was known over an earlier socket, and not yet over this one
	forecast
}

// A Frame is what changed on screen. Its lists are valid until the next Draw.
type Frame struct {
	// Replaced departed before the arrivals, since one of those has the same id.
	Replaced []*Entity
	Arrived  []*Entity
	Changed  []*Entity // includes the arrivals
	Notices  []Notice
	Departed []*Entity
}

type entities struct {
	slots  []*Entity
	free   [][]*Entity // by kind
	byID   map[world.ID]*Entity
	active []*Entity
	done   []*Entity // departed, and to be reused
	frame  Frame
}

func (s *entities) initEntities(game *world.Game) {
	s.free, s.byID = make([][]*Entity, len(game.Kinds)), map[world.ID]*Entity{}
}

func (v *View) allocate(k *world.Kind) *Entity {
	var e *Entity
	if free := v.free[k.Index]; len(free) > 0 {
		e, v.free[k.Index] = free[len(free)-1], free[:len(free)-1]
	} else {
		e = &Entity{Entity: world.Entity{Kind: k, Slot: len(v.slots), Value: k.Type.New()}, Drawn: k.Type.New()}
		v.slots = append(v.slots, e)
	}
	e.Removed, e.goneAt, e.replaces, e.replacedBy, e.doubted, e.provisional = true, 0, nil, nil, false, false
	return e
}

func (v *View) layout(e *Entity) *rows.Layout { return e.Kind.Layouts[e.Audience(v.Seat)] }

func (v *View) history(e *Entity) *rows.History { return &e.Views[e.Audience(v.Seat)] }

// own gives an entity an owner, and with that the fields that this view gets of it.
func (v *View) own(e *Entity, owner int) {
	e.Owner = owner
	layout := v.layout(e)
	v.history(e).Reset(layout)
	e.Kind.Type.Zero(e.Value)
	e.Kind.Type.Zero(e.Drawn)
	n := len(layout.Blobs)
	e.valueBlobs, e.drawnBlobs = slices.Grow(e.valueBlobs[:0], n)[:n], slices.Grow(e.drawnBlobs[:0], n)[:n]
	clear(e.valueBlobs)
	clear(e.drawnBlobs)
	e.measured = false
}

func (v *View) wake(e *Entity) {
	if !e.active {
		e.active, v.active = true, append(v.active, e)
	}
}

// Arrive implements snapshot.Sink.
func (v *View) Arrive(a snapshot.Arrival, current *world.Entity, tick int64) *world.Entity {
	kind, known := v.game.Kinds[a.Kind], v.byID[a.ID]
	var e *Entity
	switch {
	case current != nil && v.slots[current.Slot].goneAt == 0:
		e = v.slots[current.Slot]
	case known != nil && known.doubted && known.Kind == kind:
		if e = known; v.history(e).NewestTick() > tick { // the room has gone back to a checkpoint
			v.history(e).Reset(v.layout(e))
		}
	case known != nil:
		v.remove(known, tick)
	default:
		e = v.adopt(kind, a)
	}
	if e == nil {
		e = v.allocate(kind)
		e.Born, e.replaces, v.born = tick, known, tick
		if v.own(e, a.Owner); known != nil {
			known.replacedBy = e
		}
	}
	if v.World.Extract(&e.Entity); e.Owner != a.Owner {
		was := e.Audience(v.Seat)
		if e.Owner = a.Owner; was != e.Audience(v.Seat) {
			v.own(e, a.Owner)
		}
	}
	e.ID, e.bound, e.doubted, v.byID[a.ID] = a.ID, true, false, e
	v.World.Insert(&e.Entity)
	v.classify(e)
	return &e.Entity
}

// Update implements snapshot.Sink.
func (v *View) Update(updated *world.Entity) {
	e := v.slots[updated.Slot]
	if !e.predicted {
		v.layout(e).Store(e.Value, v.history(e).Newest(), e.valueBlobs)
	}
	v.wake(e)
}

// Remove implements snapshot.Sink.
func (v *View) Remove(removed *world.Entity, tick int64) {
	e := v.slots[removed.Slot]
	e.bound = false
	v.remove(e, tick)
	v.wake(e)
}

func (v *View) remove(e *Entity, tick int64) {
	if e.goneAt == 0 {
		e.goneAt, e.doubted = tick, false
		v.World.Extract(&e.Entity)
		v.wake(e)
	}
}

func (v *View) doubtAll() {
	for _, e := range v.slots {
		if e.bound {
			e.bound, e.doubted = false, e.goneAt == 0
			v.wake(e)
		}
	}
}

func (v *View) removeDoubted(tick int64) {
	for _, e := range v.slots {
		if e.doubted {
			v.remove(e, tick)
		}
	}
}

// Draw brings each entity's Drawn up to the clocks, and returns what has changed since last time.
// It looks only at entities that are moving or have news.
func (v *View) Draw() *Frame {
	f := &v.frame
	f.Replaced, f.Arrived, f.Changed, f.Departed = f.Replaced[:0], f.Arrived[:0], f.Changed[:0], f.Departed[:0]
	for _, e := range v.done {
		v.free[e.Kind.Index] = append(v.free[e.Kind.Index], e)
	}
	v.done = v.done[:0]
	kept, ahead, wrap := v.active[:0], v.Extrapolation(), v.World.Settings().Wrap
	for _, e := range v.active {
		if e.active = v.draw(e, ahead, wrap); e.active {
			kept = append(kept, e)
		}
	}
	v.active = kept
	f.Notices = v.dueNotices(f.Notices[:0])
	return f
}

func (v *View) draw(e *Entity, ahead float64, wrap geom.Vec3) (active bool) {
	tick := v.timeline.drawn
	switch {
	case e.goneAt != 0 && (e.predicted || tick >= float64(e.goneAt)):
		v.depart(e)
		v.retire(e)
		return false
	case e.predicted && (e.Removed || !e.measured):
		if e.Removed {
			v.depart(e)
		}
		return true
	case e.predicted:
		v.drawForecast(e)
		active = true
	case tick < float64(e.Born) && !e.shown:
		return true
	default:
		audience := e.Audience(v.Seat)
		moving := e.Kind.Layouts[audience].Sample(e.Drawn, &e.Views[audience], tick, ahead, wrap, e.drawnBlobs)
		active = moving || e.goneAt != 0
	}
	if !e.shown {
		if old := e.replaces; old != nil && old.replacedBy == e {
			v.replace(old)
		}
		e.shown, e.replaces, v.frame.Arrived = true, nil, append(v.frame.Arrived, e)
	}
	v.frame.Changed = append(v.frame.Changed, e)
	return active
}

// replace makes an entity depart before this frame's arrivals, whatever the frame said of it so far.
func (v *View) replace(old *Entity) {
	f := &v.frame
	drop := func(list *[]*Entity) bool {
		before := len(*list)
		*list = slices.DeleteFunc(*list, func(e *Entity) bool { return e == old })
		return len(*list) < before
	}
	drop(&f.Changed)
	if wasShown := drop(&f.Departed) || old.shown; !drop(&f.Arrived) && wasShown {
		f.Replaced = append(f.Replaced, old)
	}
	old.shown, old.goneAt = false, 1
}

func (v *View) depart(e *Entity) {
	if e.shown {
		e.shown, v.frame.Departed = false, append(v.frame.Departed, e)
	}
}

func (v *View) retire(e *Entity) {
	if v.byID[e.ID] == e {
		delete(v.byID, e.ID)
	}
	if e.predicted {
		v.forget(e)
	}
	if !e.bound {
		v.done = append(v.done, e)
	}
}

// Confirmed writes the newest state that the server has sent of an entity into value.
// It reports false for a spawn that is only predicted so far.
func (v *View) Confirmed(e *Entity, value unsafe.Pointer) bool {
	h := v.history(e)
	if h.Len() > 0 {
		e.Kind.Type.Zero(value)
		v.layout(e).Store(value, h.Newest(), nil)
	}
	return h.Len() > 0
}

// Entity returns the entity in a slot.
func (v *View) Entity(slot int) *Entity { return v.slots[slot] }

// Shown reports whether the entity has arrived and not departed.
func (e *Entity) Shown() bool { return e.shown }
