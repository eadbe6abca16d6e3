package schema

import (
	"math"
	"unsafe"
)

const (
	// FineStep is what predicted fields are rounded to, on both sides, after each step.
	FineStep = 1.0 / 65536
	// maxFloat keeps every multiple of FineStep exact in a float64.
	maxFloat = 1 << 36
)

// A Precision says how floats are sent.
type Precision uint8

// The precisions.
const (
	Exact Precision = iota
	Fine            // at FineStep, for those who predict
	Drawn           // at the declared step
)

// A Quantizer converts between one scalar and the integer that stands for it on the wire.
type Quantizer struct {
	Type   *Type
	Lo, Hi int64
	Period int64 // how many steps make a full turn of an Angle
	scale  float64
	step   float64
}

// Quantizer returns the converter for a scalar at Fine or Drawn precision.
func (t *Type) Quantizer(precision Precision) Quantizer {
	q := Quantizer{Type: t, Lo: math.MinInt64, Hi: math.MaxInt64, step: t.Step}
	if precision == Fine {
		q.step = FineStep
	}
	switch {
	case t.Class == Bool:
		q.Lo, q.Hi = 0, 1
	case t.Class == Angle:
		q.Period = int64(math.RoundToEven(1 / q.step))
		q.Lo, q.scale = -q.Period/2, float64(q.Period)/(2*math.Pi)
		q.Hi = q.Lo + q.Period - 1
	case t.Class == Float:
		const slack = 1e-6 // 0.3 is a multiple of 0.1, whatever floating point says
		q.scale = 1 / q.step
		q.Lo, q.Hi = int64(math.Ceil(t.Min*q.scale-slack)), int64(math.Floor(t.Max*q.scale+slack))
	case t.Ranged:
		q.Lo, q.Hi = int64(math.Ceil(t.Min)), int64(math.Floor(t.Max))
	}
	return q
}

// Load returns the integer for the value at p. A value that is out of range gives the nearest
// one in range, NaN counts as zero, and ok is false for both.
func (q *Quantizer) Load(p unsafe.Pointer) (word int64, ok bool) {
	if q.scale == 0 {
		word = q.Type.Integer(p)
		if word < 0 && q.Type.Class == Uint && q.Type.Ranged {
			return q.Hi, false
		}
		return min(max(word, q.Lo), q.Hi), word >= q.Lo && word <= q.Hi
	}
	v := *(*float64)(p)
	if q.Period != 0 {
		if !(math.Abs(v) <= maxFloat) {
			return 0, false
		}
		return q.Wrap(int64(math.RoundToEven(v * q.scale))), true
	}
	ok = v >= q.Type.Min && v <= q.Type.Max
	if !ok {
		if math.IsNaN(v) {
			v = 0
		}
		v = min(max(v, q.Type.Min), q.Type.Max)
	}
	return min(max(int64(math.RoundToEven(v*q.scale)), q.Lo), q.Hi), ok
}

// Wrap brings an angle's integer, or a difference of two, within half a turn of zero.
func (q *Quantizer) Wrap(word int64) int64 {
	if q.Period == 0 || word >= q.Lo && word <= q.Hi {
		return word
	}
	if word = (word - q.Lo) % q.Period; word < 0 {
		word += q.Period
	}
	return word + q.Lo
}

// Store writes the value that word stands for at p.
func (q *Quantizer) Store(p unsafe.Pointer, word int64) {
	if q.scale == 0 {
		q.Type.SetInteger(p, word)
	} else {
		*(*float64)(p) = q.Value(float64(word))
	}
}

// Value returns the Float or Angle that a number of steps stands for.
func (q *Quantizer) Value(steps float64) float64 {
	if q.step > 1 {
		return steps * q.step
	}
	return steps / q.scale // exact for decimal steps, where multiplying is not
}
