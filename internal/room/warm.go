package room

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/warm"
)

// In a room with more sockets, each one's memory would be out of the cache again before its turn,
// so each is warmed on its own.
const mostWarmedTogether = 64

// Footprint adds the memory that most ticks use.
func (r *Room) Footprint(set *warm.Set) {
	warm.Add(set, r)
	r.snapshots.Footprint(set)
	crowded := len(r.sockets) > mostWarmedTogether
	if r.footprint.Clear(); !crowded {
		r.world.Footprint(set)
	} else {
		r.world.Footprint(&r.footprint)
		r.footprint.Sort()
	}
	for _, s := range r.sockets {
		set.AddBytes(unsafe.Pointer(s), unsafe.Offsetof(s.report))
		if s.footprint.Clear(); s.session == nil {
			continue
		}
		warm.Add(set, s.session)
		own := set
		if crowded {
			own = &s.footprint
			warm.Add(own, s.session)
		}
		for _, v := range &s.session.views {
			if v != nil && v.sender != nil {
				warm.Add(set, v)
				warm.AddSlice(set, v.inputs.waiting[:min(cap(v.inputs.waiting), len(v.inputs.waiting)+2*len(v.inputs.last))])
				warm.AddSlice(set, v.inputs.last)
				v.sender.Footprint(own)
			}
			if v != nil && v.player != nil && crowded {
				if v.sender != nil {
					v.sender.AckFootprint(set)
				}
				warm.Add(own, v)
				r.world.SeatFootprint(own, v.player)
			}
		}
	}
}
