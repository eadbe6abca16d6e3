package snapshot

import "github.com/tickwire/tickwire/internal/warm"

// Footprint adds the memory that most ticks use.
func (r *Room) Footprint(set *warm.Set) {
	warm.AddSlice(set, r.steady)
}

// Footprint adds the memory that most ticks use.
func (s *Sender) Footprint(set *warm.Set) {
	warm.Add(set, s)
	warm.AddSlice(set, s.busy)
	warm.AddSlice(set, s.spareSmooth)
	if len(s.world.Changed) > 0 {
		warm.AddSlice(set, s.handles)
	}
	for i := range s.busy.all {
		b := &s.blocks[i]
		warm.Add(set, b)
		for left := b.pending &^ b.steady; left != 0; left &= left - 1 {
			warm.Add(set, s.track(first(i, left)))
		}
	}
	warm.AddSlice(set, s.flow.ordered)
}
