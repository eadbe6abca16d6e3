package snapshot

import "github.com/tickwire/tickwire/internal/warm"

// Footprint adds the memory that most ticks use.
func (r *Room) Footprint(set *warm.Set) {
	for _, shared := range &r.shared {
		warm.AddSlice(set, shared)
	}
}

// Footprint adds the memory that most ticks use.
func (s *Sender) Footprint(set *warm.Set) {
	warm.Add(set, s)
	if len(s.watched) == 0 {
		warm.AddSlice(set, s.tracks)
		warm.AddSlice(set, s.handles)
	}
	for h := range s.watched.all { // the rest are mostly at rest
		warm.Add(set, &s.tracks[h])
	}
	warm.AddSlice(set, s.watched)
	warm.AddSlice(set, s.pending)
	warm.AddSlice(set, s.free)
	warm.AddSlice(set, s.flow.ordered)
}
