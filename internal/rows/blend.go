package rows

import (
	"math"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/schema"
)

// Blend writes the state a share f of the way from a to b into the struct at p; above 1, it
// extrapolates. Only smooth leaves move: the rest, and everything across a teleport, switch when
// f reaches 1. wrap is the size of a world that wraps round, and held is as for Store.
func (l *Layout) Blend(p unsafe.Pointer, a, b Row, f float64, wrap geom.Vec3, held []string) {
	discrete := a
	if f >= 1 {
		discrete = b
	}
	if *a.Teleports() != *b.Teleports() || f <= 0 || f == 1 {
		l.Store(p, discrete, held)
		return
	}
	l.storeDiscrete(p, discrete, held)
	for i := range l.Smooth {
		leaf := &l.Leaves[i]
		from, to := a.Words[i], b.Words[i]
		// Most leaves need nothing of Span and Put, and in WebAssembly a call costs more than this.
		v := leaf.Value(float64(from)) + f*leaf.Value(float64(to-from))
		if to-from >= leaf.straight.lo && to-from <= leaf.straight.hi && v >= leaf.straight.min && v <= leaf.straight.max {
			*(*float64)(unsafe.Add(p, leaf.Offset)) = v
		} else {
			leaf.Put(p, leaf.Value(float64(from))+f*leaf.Span(from, to, wrap), wrap)
		}
	}
	for _, first := range l.rotations {
		*l.rotation(p, first) = l.unpack(a, first).Slerp(l.unpack(b, first), f)
	}
}

// A stretch is the spans and values for which a smooth leaf neither wraps round nor meets a bound.
type stretch struct {
	lo, hi   int64
	min, max float64
}

func stretchOf(q *schema.Quantizer) stretch {
	switch {
	case q.Period != 0:
		return stretch{q.Lo, q.Hi, -math.Pi, math.Pi}
	case q.Type.WrapAxis != 0:
		return stretch{lo: 1} // it depends on the world
	default:
		return stretch{math.MinInt64, math.MaxInt64, q.Type.Min, q.Type.Max}
	}
}

// Span returns the shortest way from one word of a smooth leaf to another, in the leaf's units.
func (leaf *Leaf) Span(from, to int64, wrap geom.Vec3) float64 {
	span := leaf.Value(float64(leaf.Wrap(to - from)))
	if size := leaf.wrapSize(wrap); size > 0 {
		return span - size*math.RoundToEven(span/size)
	}
	return span
}

// Put writes a smooth leaf of the struct at p, brought back within its turn, world or range.
func (leaf *Leaf) Put(p unsafe.Pointer, v float64, wrap geom.Vec3) {
	switch size := leaf.wrapSize(wrap); {
	case leaf.Period != 0:
		v -= 2 * math.Pi * math.RoundToEven(v/(2*math.Pi))
	case size > 0:
		v -= size * math.Floor(v/size)
	case v < leaf.Type.Min: // min and max of floats are calls in WebAssembly
		v = leaf.Type.Min
	case v > leaf.Type.Max:
		v = leaf.Type.Max
	}
	*(*float64)(unsafe.Add(p, leaf.Offset)) = v
}

func (leaf *Leaf) wrapSize(wrap geom.Vec3) float64 {
	if leaf.Type.WrapAxis == 0 {
		return 0
	}
	return [...]float64{0, wrap.X, wrap.Y, wrap.Z}[leaf.Type.WrapAxis]
}

// Sample writes the state at a fractional tick into the struct at p. Past the newest row it
// extrapolates for at most ahead ticks. It reports whether later ticks could look different.
func (l *Layout) Sample(p unsafe.Pointer, h *History, tick, ahead float64, wrap geom.Vec3, held []string) (moving bool) {
	newest := h.Len() - 1
	if last := float64(h.newest) + ahead; tick > last {
		tick = last
	}
	i := min(h.Find(int64(math.Floor(tick))), newest-1)
	if i < 0 {
		l.Store(p, h.Row(0), held)
		return newest > 0
	}
	a, b := h.Row(i), h.Row(i+1)
	f := (tick - float64(h.Tick(i))) / float64(h.Tick(i+1)-h.Tick(i))
	l.Blend(p, a, b, f, wrap, held)
	return f < 1 || l.Smooth > 0 && !a.Equal(b)
}
