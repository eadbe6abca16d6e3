package rows

// A History is one entity's recent rows, oldest first, each with its tick. It grows only while
// the entity changes, so one at rest holds a single row.
type History struct {
	ticks         []int64 // a ring whose length is a power of two
	words         []int64
	blobs         []string
	start, length int
	width, spread int // words and blobs in a row
}

// Reset empties the history and prepares it for rows of a layout.
func (h *History) Reset(l *Layout) {
	if width, spread := len(l.Leaves)+1, len(l.Blobs); width != h.width || spread != h.spread {
		*h = History{width: width, spread: spread}
	}
	h.start, h.length = 0, 0
}

// Len returns the number of rows.
func (h *History) Len() int { return h.length }

func (h *History) slot(i int) int { return (h.start + i) & (len(h.ticks) - 1) }

// Tick returns the tick of row i.
func (h *History) Tick(i int) int64 { return h.ticks[h.slot(i)] }

// Row returns row i. It is valid until the next Push.
func (h *History) Row(i int) Row {
	at := h.slot(i)
	return Row{h.words[at*h.width : (at+1)*h.width], h.blobs[at*h.spread : (at+1)*h.spread]}
}

// Newest returns the last row, of which there must be one.
func (h *History) Newest() Row { return h.Row(h.length - 1) }

// NewestTick returns the tick of the last row, of which there must be one.
func (h *History) NewestTick() int64 { return h.Tick(h.length - 1) }

// Find returns the index of the last row at or before tick, or -1.
func (h *History) Find(tick int64) int {
	i := h.length - 1
	for i >= 0 && h.Tick(i) > tick {
		i--
	}
	return i
}

// Push appends a copy of row, which may be one of the history's own.
func (h *History) Push(tick int64, row Row) {
	if h.length == len(h.ticks) {
		h.grow()
	}
	h.length++
	h.ticks[h.slot(h.length-1)] = tick
	h.Newest().Set(row)
}

func (h *History) grow() {
	old := *h
	size := max(1, 2*old.length)
	h.ticks, h.words, h.blobs = make([]int64, size), make([]int64, size*h.width), make([]string, size*h.spread)
	h.start = 0
	for i := range old.length {
		h.ticks[i] = old.Tick(i)
		h.Row(i).Set(old.Row(i))
	}
}

// Forget drops the rows that no question about tick or later needs.
func (h *History) Forget(tick int64) {
	for h.length > 1 && h.Tick(1) <= tick {
		h.start, h.length = h.slot(1), h.length-1
	}
}
