package snapshot

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/warm"
)

// Footprint adds the memory that most ticks use.
func (r *Room) Footprint(set *warm.Set) { warm.AddSlice(set, r.wanted) }

// AckFootprint adds the memory that an acknowledgement uses.
func (s *Sender) AckFootprint(set *warm.Set) {
	set.AddBytes(unsafe.Pointer(&s.flow), unsafe.Offsetof(s.flow.quickest)+1)
	warm.AddSlice(set, s.flow.ordered)
}

// Footprint adds the memory that most ticks use.
func (s *Sender) Footprint(set *warm.Set) {
	set.AddBytes(unsafe.Pointer(s), unsafe.Offsetof(s.flow))
	s.AckFootprint(set)
	warm.AddSlice(set, s.busy)
	warm.AddSlice(set, s.spareSmooth)
	if len(s.world.Changed) > 0 {
		warm.AddSlice(set, s.handles)
	}
	for i := range s.busy.all {
		b := &s.blocks[i]
		set.AddBytes(unsafe.Pointer(b), unsafe.Offsetof(b.slots))
		warm.AddSlice(set, b.slots[:len(b.tracks)])
	}
}
