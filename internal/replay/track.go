package replay

import (
	mathbits "math/bits"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/world"
)

// A track is one entity within one segment, as the writer and the reader both know it. Each word is
// coded as its difference from a guess, and a right guess costs nothing.
//
//	(1 | parts skipped | change)... | 0
type track struct {
	kind    int // in the head
	id      world.ID
	layout  *layout
	row     rows.Row
	trends  []trend // by word
	tick    int64   // of its last record
	arrived bool    // its first record, which is coded against zeros, is past
}

type trend struct {
	velocity int64
	order    int // of the Golomb code, which follows the size of the errors
}

// reset makes the track that of an entity which is about to arrive, with a row of zeros.
func (t *track) reset(kind int, l *layout, id world.ID) {
	if t.layout != l {
		t.layout, t.row = l, l.newRow()
		t.trends = make([]trend, len(t.row.Words))
	}
	clear(t.row.Words)
	clear(t.row.Blobs)
	clear(t.trends)
	t.kind, t.id, t.arrived = kind, id, false
}

// guess takes a float or an angle that changed in the last tick to go on as it did.
func (t *track) guess(word int, tick int64) int64 {
	if t.tick == tick-1 && word < len(t.layout.words) && isFloat(t.layout.words[word].Type) {
		return t.row.Words[word] + t.trends[word].velocity
	}
	return t.row.Words[word]
}

// learn takes a word's new value, and the zigzag of the guess's error.
func (t *track) learn(word int, value int64, miss uint64) {
	if trend := &t.trends[word]; t.arrived {
		if trend.velocity = value - t.row.Words[word]; miss != 0 {
			trend.order = (trend.order + mathbits.Len64(miss-1)) / 2
		}
	}
	t.row.Words[word] = value
}

func (t *track) write(w *bits.Writer, row rows.Row, tick int64) {
	next := 0
	mention := func(part int) {
		w.Bool(true)
		w.Golomb(uint64(part-next), 0)
		next = part + 1
	}
	for i, word := range row.Words {
		miss := bits.Zigzag(word - t.guess(i, tick))
		if miss != 0 {
			if mention(i); t.arrived {
				w.Golomb(miss-1, t.trends[i].order)
			} else {
				w.Wide(miss - 1)
			}
		}
		t.learn(i, word, miss)
	}
	for i, blob := range row.Blobs {
		if old := t.row.Blobs[i]; blob != old {
			mention(len(row.Words) + i)
			start, end := sharedEnds(old, blob)
			w.Golomb(uint64(start), 2)
			w.Golomb(uint64(end), 2)
			w.Text(blob[start : len(blob)-end])
			t.row.Blobs[i] = blob
		}
	}
	w.Bool(false)
	t.tick, t.arrived = tick, true
}

func (t *track) read(r *bits.Reader, tick int64) {
	words, parts := len(t.row.Words), len(t.row.Words)+len(t.row.Blobs)
	after := func(part int) int {
		if !r.Bool() {
			return parts
		}
		return part + 1 + r.Count(0, parts-part-2)
	}
	part := after(-1)
	for i := range words {
		var miss uint64
		if i == part {
			if t.arrived {
				miss = r.Golomb(t.trends[i].order) + 1
			} else {
				miss = r.Wide() + 1
			}
			part = after(i)
		}
		t.learn(i, t.guess(i, tick)+bits.Unzigzag(miss), miss)
	}
	for ; part < parts; part = after(part) {
		old := t.row.Blobs[part-words]
		start := r.Count(2, len(old))
		end := r.Count(2, len(old)-start)
		t.row.Blobs[part-words] = old[:start] + r.Text() + old[len(old)-end:]
	}
	t.tick, t.arrived = tick, true
}

func sharedEnds(a, b string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}
