package room

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/warm"
)

// With more, each sender would be out of the cache again before its turn.
const mostWarmedSenders = 64

// Footprint adds the memory that most ticks use.
func (r *Room) Footprint(set *warm.Set) {
	warm.Add(set, r)
	r.world.Footprint(set)
	r.snapshots.Footprint(set)
	for _, s := range r.sockets {
		set.AddBytes(unsafe.Pointer(s), unsafe.Offsetof(s.report))
		warm.Add(set, s.session)
	}
	for _, v := range r.views {
		warm.Add(set, v)
		warm.AddSlice(set, v.inputs.waiting)
		warm.AddSlice(set, v.inputs.last)
		if v.sender != nil && len(r.views) <= mostWarmedSenders {
			v.sender.Footprint(set)
		}
	}
}
