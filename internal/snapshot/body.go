package snapshot

import (
	mathbits "math/bits"
	"slices"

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
	newest rows.Row
	// With one baseline, before is the newest's words again. With fewer than three, earlier is nil.
	before, earlier []int64
	gaps            [3]int64 // from the packet to the newest baseline, from that to the next, and so on
	unit            bool     // every gap is 1, as on a clean link
	order           int      // the Golomb order that suits the rounding noise over these gaps
}

func (b *basis) load(layout *rows.Layout, h *rows.History, ticks *baselines, tick int64) {
	// A baseline older than the history equals its first row: the sender has made sure.
	at := max(h.Find(ticks[0]), 0)
	b.layout, b.newest = layout, h.Row(at)
	if b.before = b.newest.Words; ticks[1] == 0 {
		return
	}
	at = h.Before(at, ticks[1])
	b.before, b.gaps[0], b.gaps[1] = h.Words(at), tick-ticks[0], ticks[0]-ticks[1]
	if b.unit = b.gaps[0] == 1 && b.gaps[1] == 1; ticks[2] != 0 {
		b.earlier, b.gaps[2] = h.Words(h.Before(at, ticks[2])), ticks[1]-ticks[2]
		b.unit = b.unit && b.gaps[2] == 1
	}
	if !b.unit {
		b.order = min(max(mathbits.Len64(uint64(b.gaps[0]/b.gaps[1]))-1, 0), 16)
	}
}

func (b *basis) moving(i int) bool { return i < b.layout.Smooth && b.newest.Words[i] != b.before[i] }

// extrapolate returns where word i would be on a straight line, and how much further on a parabola.
func (b *basis) extrapolate(leaf *rows.Leaf, i int) (straight, bend int64) {
	newest, before := b.newest.Words[i], b.before[i]
	slope := leaf.Wrap(newest - before)
	earlier := slope
	if b.earlier != nil {
		earlier = leaf.Wrap(before - b.earlier[i])
	}
	if b.unit {
		return newest + slope, slope - earlier
	}
	age, first, second := b.gaps[0], b.gaps[1], b.gaps[2]
	if b.earlier != nil && first+second < 1<<16 {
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
func curves(bend int64) bool { return uint64(bend+2) > 4 }

// turned turns an error round after a negative bend. Rounding errors alternate, so this makes -1 the likelier.
func turned(bend, miss int64) int64 { return (miss ^ bend>>63) - bend>>63 }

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
	base, smooth := b.newest.Words[:len(row.Words)], b.layout.Leaves[:b.layout.Smooth]
	var changes int64
	for i := range smooth {
		if base[i] == b.before[i] {
			changes |= row.Words[i] ^ base[i]
			continue
		}
		leaf := &smooth[i]
		straight, bend := b.extrapolate(leaf, i)
		miss, order := leaf.Wrap(row.Words[i]-straight), b.order
		if !curves(bend) {
			miss = turned(bend, miss)
		} else if curved := leaf.Wrap(miss - bend); w.Bool(bits.Zigzag(curved) < bits.Zigzag(miss)) {
			miss, order = curved, b.curvedOrder(bend)
		}
		writeError(w, bits.Zigzag(miss), order)
	}
	for i := len(smooth); i < len(base); i++ {
		changes |= row.Words[i] ^ base[i]
	}
	if plain = changes == 0 && slices.Equal(row.Blobs, b.newest.Blobs); !plain {
		b.writeChanges(w, row)
	}
	w.Put(0, 1)
	return plain
}

func (b *basis) writeChanges(w *bits.Writer, row rows.Row) {
	base, next := b.newest, 0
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
}

func (b *basis) read(r *bits.Reader, row rows.Row, plain bool, meter *Meter) {
	row.Set(b.newest)
	for i := range b.layout.Smooth {
		if row.Words[i] == b.before[i] {
			continue
		}
		leaf := &b.layout.Leaves[i]
		word, bend := b.extrapolate(leaf, i)
		switch {
		case !curves(bend):
			word += turned(bend, bits.Unzigzag(readError(r, b.order)))
		case r.Bool():
			word += bend + bits.Unzigzag(readError(r, b.curvedOrder(bend)))
		default:
			word += bits.Unzigzag(readError(r, b.order))
		}
		row.Words[i] = leaf.Wrap(word)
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
		w.Put(1<<v, int(v)+1)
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
