package snapshot

import (
	mathbits "math/bits"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// A body holds one entity's row:
//
//	for each smooth word that differs between the two newest baselines:  [curved?] error
//	for each other word or blob that has changed:                        1 | gap | change
//	0
//
// A plain body is the first line alone. So a field at rest costs nothing, and one in steady
// motion a bit or two.

// A basis is the rows that a body is coded against, with the ticks between them.
type basis struct {
	layout *rows.Layout
	rows   [3]rows.Row
	count  int
	gaps   [3]int64 // from the packet to the newest baseline, from that to the next, and so on
	unit   bool     // every gap is 1, as on a clean link
	order  int      // the Golomb order that suits the rounding noise over these gaps
}

func (b *basis) load(layout *rows.Layout, h *rows.History, ticks *baselines, tick int64) {
	b.layout, b.count, b.unit, b.order = layout, 0, true, 0
	for i, baseline := range ticks {
		if baseline == 0 {
			break
		}
		// A baseline older than the history equals its first row: the sender has made sure.
		b.rows[i], b.gaps[i] = h.Row(max(h.Find(baseline), 0)), tick-baseline
		b.unit, b.count, tick = b.unit && b.gaps[i] == 1, i+1, baseline
	}
	if b.count > 1 && !b.unit {
		b.order = min(max(mathbits.Len64(uint64(b.gaps[0]/b.gaps[1]))-1, 0), 16)
	}
}

func (b *basis) moving(i int) bool {
	return b.count > 1 && i < b.layout.Smooth && b.rows[0].Words[i] != b.rows[1].Words[i]
}

// extrapolate returns where word i would be on a straight line, and how much further on a parabola.
func (b *basis) extrapolate(i int) (straight, bend int64) {
	leaf := &b.layout.Leaves[i]
	newest, before := b.rows[0].Words[i], b.rows[1].Words[i]
	slope, earlier := leaf.Wrap(newest-before), int64(0)
	if b.count > 2 {
		earlier = leaf.Wrap(before - b.rows[2].Words[i])
	}
	if b.unit {
		if b.count > 2 {
			bend = slope - earlier
		}
		return newest + slope, bend
	}
	age, first, second := b.gaps[0], b.gaps[1], b.gaps[2]
	if b.count > 2 && first+second < 1<<16 {
		bend = divide((slope*second-earlier*first)*age*(age+first), first*second*(first+second))
	}
	return newest + divide(slope*age, first), bend
}

func divide(a, b int64) int64 {
	if a < 0 {
		return (a - b/2) / b
	}
	return (a + b/2) / b
}

// curves reports whether a bend is more than rounding could explain.
func curves(bend int64) bool { return bend > 2 || bend < -2 }

func (b *basis) curvedOrder(bend int64) int {
	return max(mathbits.Len64(bits.Zigzag(bend))-5, 2*b.order)
}

// stillOrder is the Golomb order for the change of a word that was at rest.
func (b *basis) stillOrder(i int) int {
	switch {
	case i >= b.layout.Smooth:
		return 1
	case b.layout.View.Precision == schema.Fine:
		return 14
	default:
		return 6
	}
}

// write reports whether the body would be plain without its last bit.
func (b *basis) write(w *bits.Writer, row rows.Row) (plain bool) {
	for i := range b.layout.Smooth {
		if !b.moving(i) {
			continue
		}
		leaf := &b.layout.Leaves[i]
		straight, bend := b.extrapolate(i)
		miss, order := leaf.Wrap(row.Words[i]-straight), b.order
		if curves(bend) {
			if curved := leaf.Wrap(miss - bend); w.Bool(bits.Zigzag(curved) < bits.Zigzag(miss)) {
				miss, order = curved, b.curvedOrder(bend)
			}
		} else if bend < 0 {
			miss = -miss // rounding errors alternate, so this makes -1 the likelier sign
		}
		writeError(w, bits.Zigzag(miss), order)
	}
	base, next := b.rows[0], 0
	announce := func(i int) {
		w.Bool(true)
		w.Golomb(uint64(i-next), 0)
		next = i + 1
	}
	for i, word := range row.Words {
		if change := word - base.Words[i]; change != 0 && !b.moving(i) {
			if announce(i); i < b.layout.Smooth {
				change = b.layout.Leaves[i].Wrap(change)
			}
			w.Signed(change, b.stillOrder(i))
		}
	}
	for i, blob := range row.Blobs {
		if blob != base.Blobs[i] {
			announce(len(row.Words) + i)
			writeBlob(w, base.Blobs[i], blob)
		}
	}
	w.Bool(false)
	return next == 0
}

func (b *basis) read(r *bits.Reader, row rows.Row, plain bool, meter *Meter) {
	row.Set(b.rows[0])
	for i := range b.layout.Smooth {
		if !b.moving(i) {
			continue
		}
		word, bend := b.extrapolate(i)
		order, sign := b.order, int64(1)
		if curves(bend) {
			if r.Bool() {
				word, order = word+bend, b.curvedOrder(bend)
			}
		} else if bend < 0 {
			sign = -1
		}
		row.Words[i] = b.layout.Leaves[i].Wrap(word + sign*bits.Unzigzag(readError(r, order)))
		meter.charge(r, i)
	}
	for i := 0; !plain && r.Bool(); i++ {
		i += r.Count(0, len(row.Words)+len(row.Blobs)-1-i)
		switch blob := i - len(row.Words); {
		case r.Failed():
		case blob >= 0:
			row.Blobs[blob] = readBlob(r, row.Blobs[blob])
		case i < b.layout.Smooth:
			row.Words[i] = b.layout.Leaves[i].Wrap(row.Words[i] + r.Signed(b.stillOrder(i)))
		default:
			row.Words[i] += r.Signed(b.stillOrder(i))
		}
		meter.charge(r, i)
	}
}

// unaryErrors is how many of the smallest errors get a unary code at order 0.
const unaryErrors = 3

func writeError(w *bits.Writer, v uint64, order int) {
	switch {
	case order > 0:
		w.Golomb(v, order)
	case v < unaryErrors:
		w.Bits(1<<v, int(v)+1)
	default:
		w.Bits(0, unaryErrors)
		w.Golomb(v-unaryErrors, 2)
	}
}

func readError(r *bits.Reader, order int) uint64 {
	if order > 0 {
		return r.Golomb(order)
	}
	for v := range uint64(unaryErrors) {
		if r.Bool() {
			return v
		}
	}
	return r.Golomb(2) + unaryErrors
}

// writeBlob sends only what lies between the start and the end that the two versions share.
func writeBlob(w *bits.Writer, old, blob string) {
	start, end, most := 0, 0, min(len(old), len(blob))
	for start < most && old[start] == blob[start] {
		start++
	}
	for start+end < most && old[len(old)-1-end] == blob[len(blob)-1-end] {
		end++
	}
	w.Golomb(uint64(start), 2)
	w.Golomb(uint64(end), 2)
	w.Text(blob[start : len(blob)-end])
}

func readBlob(r *bits.Reader, old string) string {
	start := r.Count(2, len(old))
	end := r.Count(2, len(old)-start)
	return old[:start] + r.Text() + old[len(old)-end:]
}

func writeWhole(w *bits.Writer, row rows.Row) {
	for _, word := range row.Words {
		w.Wide(bits.Zigzag(word))
	}
	for _, blob := range row.Blobs {
		w.Text(blob)
	}
}

func readWhole(r *bits.Reader, row rows.Row) {
	for i := range row.Words {
		row.Words[i] = bits.Unzigzag(r.Wide())
	}
	for i := range row.Blobs {
		row.Blobs[i] = r.Text()
	}
}
