package rows

import "github.com/tickwire/tickwire/internal/warm"

// shortRing holds a row and the three that it is coded against.
const shortRing = 4

// A History is one entity's recent rows, oldest first, each with its tick. It grows only while
// the entity changes, so one at rest holds a single row.
//
// A server meets each history once a tick, long after it has left the cache. So a row's tick lies
// beside its words, and the newest tick is kept here too.
type History struct {
	words         []int64 // a ring of a tick and a row each; the count of those is a power of two
	newest        int64
	start, length int32
	size          int32
	width, spread int32 // words and blobs in a row
	blobs         []string
}

// Reset empties the history and prepares it for rows of a layout.
func (h *History) Reset(l *Layout) {
	if width, spread := int32(len(l.Leaves)+1), int32(len(l.Blobs)); width != h.width || spread != h.spread {
		*h = History{width: width, spread: spread}
	}
	h.start, h.length = 0, 0
}

// Len returns the number of rows.
func (h *History) Len() int { return int(h.length) }

func (h *History) slot(i int) int { return (int(h.start) + i) & int(h.size-1) }

// Tick returns the tick of row i.
func (h *History) Tick(i int) int64 { return h.words[h.slot(i)*int(h.width+1)] }

// Row returns row i. It is valid until the next Push.
func (h *History) Row(i int) Row {
	at, width, spread := h.slot(i), int(h.width), int(h.spread)
	return Row{h.words[at*(width+1)+1:][:width], h.blobs[at*spread:][:spread]}
}

// Words returns the words of row i.
func (h *History) Words(i int) []int64 { return h.words[h.slot(i)*int(h.width+1)+1:][:h.width] }

// Newest returns the last row, of which there must be one.
func (h *History) Newest() Row { return h.Row(h.Len() - 1) }

// NewestTick returns the tick of the last row, of which there must be one.
func (h *History) NewestTick() int64 { return h.newest }

// Find returns the index of the last row at or before tick, or -1.
func (h *History) Find(tick int64) int {
	i := h.Len() - 1
	if back := h.newest - tick; back > 0 && back <= int64(i) && h.Tick(i-int(back)) == tick {
		return i - int(back) // it has a row for every tick, and those between need not be fetched
	}
	for i >= 0 && h.Tick(i) > tick {
		i--
	}
	return i
}

// Before returns the index of the last row at or before tick, looking back from row i, or else 0.
func (h *History) Before(i int, tick int64) int {
	for i > 0 && h.Tick(i) > tick {
		i--
	}
	return i
}

// Push appends a copy of row, which may be one of the history's own.
func (h *History) Push(tick int64, row Row) {
	if h.length == h.size {
		h.grow()
	}
	at := h.slot(h.Len())
	words := h.words[at*int(h.width+1):][:h.width+1]
	words[0], h.newest = tick, tick
	h.length++
	Row{words[1:], h.blobs[at*int(h.spread):]}.Set(row)
}

// grow doubles a full ring. The rows that had wrapped round move to where they follow on.
func (h *History) grow() {
	old := int(h.size)
	h.size = max(1, 2*h.size)
	if words := int(h.size * (h.width + 1)); words > len(h.words) {
		h.words = append(make([]int64, 0, words), h.words...)[:words]
		h.blobs = append(make([]string, 0, h.size*h.spread), h.blobs...)[:h.size*h.spread]
	}
	h.move(old, 0, int(h.start))
}

// shrink halves a ring that is at most half full. It keeps the memory, and only stops using it.
func (h *History) shrink() {
	half := int(h.size / 2)
	for i := range h.Len() {
		if at := h.slot(i); at >= half {
			h.move(at-half, at, 1)
		}
	}
	h.size, h.start = int32(half), h.start&int32(half-1)
}

func (h *History) move(to, from, count int) {
	width, spread := int(h.width+1), int(h.spread)
	copy(h.words[to*width:], h.words[from*width:][:count*width])
	copy(h.blobs[to*spread:], h.blobs[from*spread:][:count*spread])
}

// Forget drops the rows that no question about tick or later needs.
func (h *History) Forget(tick int64) {
	for h.length > 1 && h.Tick(1) <= tick {
		h.start, h.length = int32(h.slot(1)), h.length-1
	}
}

// MakeRoom is Forget for a history that is about to be pushed to. It drops a row only when the ring is
// full, where the oldest lies beside the newest and costs no cache miss of its own.
func (h *History) MakeRoom(tick int64) {
	switch {
	case h.length < h.size || h.length < 2:
	case h.size > shortRing && h.newest-tick < int64(h.size/2-1):
		h.Forget(tick)
		h.shrink()
	case h.Tick(1) <= tick:
		h.start, h.length = int32(h.slot(1)), h.length-1
	}
}

// Touch reads the memory that the next Push and the next deltas will need, unless Footprint lists it.
func (h *History) Touch() (sum int64) {
	if h.size <= shortRing {
		return 0
	}
	n := h.Len()
	if h.spread > 0 {
		sum = int64(len(h.blobs[h.slot(n-1)*int(h.spread)]) + len(h.blobs[h.slot(n)*int(h.spread)]))
	}
	return sum + h.Tick(n-3) + h.Tick(n-2) + h.Tick(n-1) + h.Tick(n) + h.Tick(n+1)
}

// Footprint adds a ring that is short enough for every tick to use all of it.
func (h *History) Footprint(set *warm.Set) {
	if h.size <= shortRing {
		words, blobs := h.size*(h.width+1), h.size*h.spread
		warm.AddSlice(set, h.words[:words:words])
		warm.AddSlice(set, h.blobs[:blobs:blobs])
	}
}
