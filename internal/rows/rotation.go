package rows

import (
	"math"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/schema"
)

// A rotation takes four words in a row. At drawn precision, its largest part is replaced by a
// marker and worked out from the others. The marker does not change, so it costs nothing to send.

func (l *Layout) rotation(p unsafe.Pointer, first int) *geom.Quat {
	return (*geom.Quat)(unsafe.Add(p, l.Leaves[first].Offset))
}

func (l *Layout) marker(first int) int64 { return int64(math.Ceil(1 / l.Leaves[first].Value(1))) }

// pack overwrites the words that Load made of each part on its own.
func (l *Layout) pack(row Row, p unsafe.Pointer) {
	if l.View.Precision != schema.Drawn {
		return
	}
	for _, first := range l.rotations {
		q := l.rotation(p, first).Unit()
		parts, largest := [4]float64{q.X, q.Y, q.Z, q.W}, 0
		for i, part := range parts {
			if math.Abs(part) > math.Abs(parts[largest]) {
				largest = i
			}
		}
		scale := math.Copysign(1/l.Leaves[first].Value(1), parts[largest]) // q and -q are one rotation
		for i, part := range parts {
			row.Words[first+i] = int64(math.RoundToEven(part * scale))
		}
		row.Words[first+largest] = l.marker(first)
	}
}

func (l *Layout) unpack(row Row, first int) geom.Quat {
	var parts [4]float64
	missing, rest := -1, 1.0
	for i := range parts {
		if word := row.Words[first+i]; word == l.marker(first) && l.View.Precision == schema.Drawn && missing < 0 {
			missing = i
		} else {
			parts[i] = l.Leaves[first].Value(float64(word))
			rest -= parts[i] * parts[i]
		}
	}
	if missing >= 0 {
		parts[missing] = math.Sqrt(max(0, rest))
	}
	return geom.Quat{X: parts[0], Y: parts[1], Z: parts[2], W: parts[3]}
}

// Align turns each rotation of a predicted row to the same side of the sphere as in another, which
// leaves it the same rotation, so that the parts of the two can be subtracted. It calls flipped
// for each word that it changes.
func (l *Layout) Align(row, with Row, flipped func(word int)) {
	for _, first := range l.rotations {
		var dot int64
		for i := first; i < first+4; i++ {
			dot += row.Words[i] * with.Words[i]
		}
		for i := first; i < first+4 && dot < 0; i++ {
			row.Words[i] = -row.Words[i]
			flipped(i)
		}
	}
}

// Normalize brings each rotation of the struct at p back onto the sphere.
func (l *Layout) Normalize(p unsafe.Pointer) {
	for _, first := range l.rotations {
		*l.rotation(p, first) = l.rotation(p, first).Unit()
	}
}
