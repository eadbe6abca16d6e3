package server

import "github.com/tickwire/tickwire/internal/warm"

// Measuring costs about as much as three ticks, so it is done ever more rarely while nobody comes.
const soonestRemeasure, latestRemeasure = 16, 256 // turns

// A footprint is the memory that a room's turn is expected to use.
type footprint struct {
	links, core warm.Set
	age, due    int // in turns
}

func (f *footprint) read() {
	f.links.Read()
	f.core.Read()
}

func (f *footprint) unsettle() { f.due = min(f.due, soonestRemeasure) }

// keepFootprint follows each turn. Once a link has closed, its memory belongs to another goroutine.
func (r *Room) keepFootprint(closed bool) {
	f := &r.footprint
	if f.age++; f.age >= f.due || closed {
		f.links.Clear()
		for _, l := range r.links {
			warm.Add(&f.links, l)
			l.conn.Footprint(&f.links)
		}
	}
	if f.age >= f.due {
		f.age, f.due = 0, min(max(2*f.due, soonestRemeasure), latestRemeasure)
		f.core.Clear()
		r.core.Footprint(&f.core)
		f.core.Sort()
	}
}
