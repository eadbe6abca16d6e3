package world

import (
	"math"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// A Change repeats what every sender asks of a changed entity, so that none has to fetch it.
type Change struct {
	Entity *Entity
	Slot   int32
	Owner  int16
	Given  bool
	Views  [2]bool // which audiences have a new row
}

// A Slot repeats what a sender asks of each entity of a restricted kind that its client sees.
type Slot struct {
	Entity  *Entity
	Renewed int64 // the tick of its spawn or its last change of owner
	Changed int64 // the tick of its newest row, for any audience
}

const unclaimed = math.MaxInt64

// Need says that a sender will code against no row before a tick. Each must say so at each snapshot.
// The next commit forgets the rest, since rows that are kept for a whole second leave the cache.
func (w *World) Need(tick int64) { w.needed = min(w.needed, tick) }

// Commit ends a server's tick: it records a row for each edited entity that clients would see
// differently, and lists those in Changed and the removed ones in Gone.
func (w *World) Commit() {
	w.round()
	if w.Horizon = max(w.Horizon, w.Game.Horizon(w.Tick)); w.needed != unclaimed {
		w.Horizon, w.needed = max(w.Horizon, w.needed), unclaimed
	}
	w.Changed, w.changedOthers = w.Changed[:0], w.changedOthers[:0]
	for _, e := range w.Gone {
		t := &w.tables[e.Kind.Index]
		t.free = append(t.free, e)
	}
	w.Gone, w.GonePublic = w.Gone[:0], w.GonePublic[:0]
	for _, e := range w.dirty {
		if e.Kind.Sight.Radius != nil {
			w.tables[e.Kind.Index].index.update(w, e)
		}
		switch {
		case e.Removed:
			if w.Gone = append(w.Gone, e); !e.Kind.Sight.Restricted {
				w.GonePublic = append(w.GonePublic, int32(e.Slot))
			}
		case e.Kind.Unsent:
		default:
			w.commitChange(e)
		}
		e.dirty, e.given = false, false
	}
	w.dirty = w.dirty[:0]
	w.Tidy()
	if w.Strict {
		w.findUnmarkedWrites()
	}
}

func (w *World) commitChange(e *Entity) {
	change := Change{Entity: e, Slot: int32(e.Slot), Owner: int16(e.Owner), Given: e.given}
	change.Views[schema.Everyone] = w.record(e, schema.Everyone)
	change.Views[schema.Owner] = e.Audience(e.Owner) == schema.Owner && w.record(e, schema.Owner)
	switch {
	case change.Views == [2]bool{} && !e.given:
	case e.Kind.Sight.Restricted:
		w.changedOthers, w.Slots[e.Slot].Changed = append(w.changedOthers, change), w.Tick
	default:
		w.Changed = append(w.Changed, change)
	}
}

func (w *World) record(e *Entity, audience schema.Audience) bool {
	return w.Record(e.Kind, &e.Views[audience], w.Load(e, audience))
}

// Load returns the row for an entity's present value. It is valid until the next Load.
func (w *World) Load(e *Entity, audience schema.Audience) rows.Row {
	row, layout := w.tables[e.Kind.Index].rows[audience], e.Kind.Layouts[audience]
	if h := &e.Views[audience]; layout.Slices && h.Len() > 0 {
		copy(row.Blobs, h.Newest().Blobs)
	}
	layout.Load(row, e.Value, &w.scratch, w.fault)
	*row.Teleports() = e.Teleports
	return row
}

// Record adds row to a history of some kind at this tick, unless it is what the history ends with.
func (w *World) Record(k *Kind, h *rows.History, row rows.Row) (changed bool) {
	if h.Len() > 0 {
		if row.Equal(h.Newest()) {
			return false
		}
		horizon := w.Horizon
		if k.Rewound {
			horizon = w.Game.Horizon(w.Tick)
		}
		if h.MakeRoom(horizon); h.NewestTick() < w.Tick-1 { // it rested until now, and must not slide all that time
			h.Push(w.Tick-1, h.Newest())
			h.MakeRoom(horizon)
		}
	}
	h.Push(w.Tick, row)
	return true
}

// round brings what was just edited to the precision that a predicting client starts from.
func (w *World) round() {
	for _, e := range w.touched {
		e.touched = false
		layout := e.Kind.Layouts[schema.Owner]
		if layout == nil {
			layout = e.Kind.Layouts[schema.Everyone]
		}
		layout.Round(e.Value, w.fault)
	}
	w.touched = w.touched[:0]
}

func (w *World) outOfBounds(t *schema.Type) {
	if w.faulty[t] {
		return
	}
	w.faulty[t] = true
	if t.Class == schema.String || t.Class == schema.Slice {
		w.Warn(t.Path + " is longer than its len; clients get the start of it")
	} else {
		w.Warn(t.Path + " is NaN, infinite or outside its range; clients get the nearest value in range, counting NaN as 0")
	}
}

func (w *World) warnOnce(problem string) {
	if !w.warned[problem] {
		w.warned[problem] = true
		w.Warn(problem)
	}
}
