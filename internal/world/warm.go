package world

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/warm"
)

// Footprint adds the memory that most ticks use, going by what the last one changed.
func (w *World) Footprint(set *warm.Set) {
	warm.Add(set, w)
	warm.AddSlice(set, w.tables)
	warm.AddSlice(set, w.Changed)
	warm.AddSlice(set, w.Slots)
	warm.AddSlice(set, w.dirty[:cap(w.dirty)])
	for i := range w.tables {
		t := &w.tables[i]
		t.all.footprint(set)
		t.index.footprint(set)
		for _, row := range &t.rows {
			warm.AddSlice(set, row.Words)
			warm.AddSlice(set, row.Blobs)
		}
		warm.AddSlice(set, t.bySeat)
		for _, list := range t.bySeat {
			if w.Game.Kinds[i].Prediction == ByOwner { // what Control goes through
				list.footprint(set)
			}
		}
		for _, e := range t.free[max(0, len(t.free)-8):] {
			e.footprint(set)
		}
	}
	for _, kind := range [...]int{SettingsKind, PlayerKind, MatchKind} {
		for e := range w.tables[kind].all.All {
			e.footprint(set)
		}
	}
	for _, changes := range [...][]Change{w.Changed, w.changedOthers} {
		for i := range changes {
			changes[i].Entity.footprint(set)
		}
	}
}

// SeatFootprint adds what working out a player's sight uses of that player's own.
func (w *World) SeatFootprint(set *warm.Set, player *Entity) {
	player.footprint(set)
	for _, k := range w.Game.Kinds {
		if k.Sight.Restricted {
			w.Owned(k, player.Owner).footprint(set)
		}
	}
}

func (x *index) footprint(set *warm.Set) {
	for i, entries := range x.buckets {
		if cap(entries) > 0 {
			warm.Add(set, &x.buckets[i])
			warm.AddSlice(set, entries)
		}
	}
}

func (l *List) footprint(set *warm.Set) {
	warm.Add(set, l)
	warm.AddSlice(set, l.ids)
	warm.AddSlice(set, l.entities)
}

func (e *Entity) footprint(set *warm.Set) {
	size := unsafe.Offsetof(e.Born) // up to the second view's end
	if e.Kind.Builtin {
		size = unsafe.Offsetof(e.place)
	} else if e.Kind.Layouts[schema.Owner] == nil {
		size -= unsafe.Sizeof(e.Views[schema.Owner])
	}
	set.AddBytes(unsafe.Pointer(e), size)
	for audience := range e.Views {
		if !e.Kind.Builtin {
			e.Views[audience].Footprint(set)
		}
	}
	set.AddBytes(e.Value, min(e.Kind.Type.Size, 256))
}

// WarmHistories does for the rows, which move on every tick, what a warm.Set does for the rest.
func (w *World) WarmHistories() {
	for _, changes := range [...][]Change{w.Changed, w.changedOthers} {
		for i := range changes {
			for audience, changed := range changes[i].Views {
				if changed {
					w.warmth += changes[i].Entity.Views[audience].Touch()
				}
			}
		}
	}
}
