package snapshot

import (
	"container/heap"
	"math"
	mathbits "math/bits"
	"slices"
)

const (
	essential = math.MaxFloat32
	// An entity that the client lacks altogether matters more than one that is merely late.
	arrivalBoost = 4
	headerBits   = 48 * 8 // an upper bound
)

// A queue is a heap of handles, the most urgent first.
type queue struct {
	handles []int32
	sender  *Sender
}

func (q *queue) Len() int      { return len(q.handles) }
func (q *queue) Swap(i, j int) { q.handles[i], q.handles[j] = q.handles[j], q.handles[i] }
func (q *queue) Push(any)      {}

func (q *queue) Less(i, j int) bool {
	a, b := q.sender.track(q.handles[i]).priority, q.sender.track(q.handles[j]).priority
	return a > b || a == b && q.handles[i] < q.handles[j]
}

func (q *queue) Pop() any {
	q.handles = q.handles[:len(q.handles)-1]
	return nil
}

// choose picks what to send when not everything fits. Each entity that waits gains its kind's
// priority at every snapshot, so the important ones go often and all go eventually.
// It fails if a record, or all that the client predicts from, does not fit in one packet.
func (s *Sender) choose(allowance, packetSize int) (parts [][]int32, through int64, ok bool) {
	room := s.room
	q := s.prioritize()
	worstGap := 2*mathbits.Len(uint(64*len(s.blocks))) + 1
	parts, through = append(room.parts[:0], room.part(0)), s.world.Tick
	total, optional, used := 0, 0, headerBits
	for q.Len() > 0 {
		handle := q.handles[0]
		t := s.track(handle)
		if t.priority < essential && total >= 8*allowance && 8*s.flow.reserve <= float64(optional) {
			break
		}
		room.packet.Truncate(0)
		s.writeRecord(&room.packet, place{follows: true}, handle)
		size := room.packet.Len()
		if used += size + worstGap; used > 8*packetSize {
			if used = headerBits + size + worstGap; t.priority == essential || used > 8*packetSize {
				return nil, 0, false
			}
			room.parts = parts
			parts = append(parts, room.part(len(parts)))
		}
		if total += size + 2; t.priority < essential {
			optional += size + 2
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], handle)
		heap.Pop(q)
	}
	room.parts, s.flow.reserve = parts, max(s.flow.reserve-float64(optional)/8, -s.flow.limit)
	through = s.through(through, q.handles)
	for _, part := range parts {
		if slices.Sort(part); len(parts) > 1 { // any one of them may be the only one to arrive
			through = s.through(through, part)
		}
	}
	return parts, through, true
}

// part returns an empty list that reuses the storage of an earlier snapshot's.
func (r *Room) part(i int) []int32 {
	if kept := r.parts[:cap(r.parts)]; i < len(kept) {
		return kept[i][:0]
	}
	return nil
}

func (s *Sender) prioritize() *queue {
	q := &s.room.queue
	q.handles, q.sender = s.listPending(q.handles[:0]), s
	for _, handle := range q.handles {
		switch t := s.track(handle); {
		case t.entity == nil && t.predicted:
			t.priority = essential
		case t.entity == nil:
			t.priority = essential / 2
		case t.entity.Kind.Single || t.predicted || t.entity.Kind.Builtin && t.entity.Owner == s.seat:
			t.priority = essential
		case !t.sent:
			t.priority += arrivalBoost * float32(t.entity.Kind.Priority)
		default:
			t.priority += float32(t.entity.Kind.Priority)
		}
	}
	heap.Init(q)
	return q
}

// through lowers tick to before each arrival among handles that the client may lack.
func (s *Sender) through(tick int64, handles []int32) int64 {
	for _, handle := range handles {
		if t := s.track(handle); !t.known {
			tick = min(tick, t.since-1)
		}
	}
	return tick
}
