package wire

import (
	"math"

	"github.com/tickwire/tickwire/internal/bits"
)

// The limits of one Misses.
const (
	MaxMisses       = 16
	MaxMissedFields = 16
)

// Misses is the payload of Missed, which only the builds of `tickwire dev` send.
type Misses struct {
	Tick     int64 // the predicted tick that the values are of
	Entities []Miss
	Skipped  int // mispredictions since the last report that did not fit
}

// A Miss is one entity that a replay left other than it had been predicted.
type Miss struct {
	Kind  int
	ID    uint64 // zero until the server has confirmed its spawn
	Owned bool   // by the seat that reports it
	// Unspawned is set if the server never made it, and Teleported if it jumped on one side only.
	Unspawned, Teleported bool
	Fields                []MissedField
}

// A MissedField is a scalar, by its place in the layout that the client gets.
type MissedField struct {
	Leaf                 int
	Predicted, Corrected float64
}

// Encode returns the payload.
func (m *Misses) Encode() []byte {
	var w bits.Writer
	m.code(bits.Stream{W: &w})
	return w.Bytes()
}

// DecodeMisses reads a payload.
func DecodeMisses(payload []byte) (m Misses, ok bool) {
	r := bits.NewReader(payload)
	m.code(bits.Stream{R: &r})
	return m, !r.Failed() && r.Done()
}

func (m *Misses) code(s bits.Stream) {
	bits.Number(s, &m.Tick)
	bits.Small(s, &m.Skipped, 0, math.MaxInt32)
	codeList(s, &m.Entities, MaxMisses, func(miss *Miss) {
		bits.Small(s, &miss.Kind, 3, math.MaxInt32)
		bits.Number(s, &miss.ID)
		s.Bool(&miss.Owned)
		s.Bool(&miss.Unspawned)
		s.Bool(&miss.Teleported)
		codeList(s, &miss.Fields, MaxMissedFields, func(field *MissedField) {
			bits.Small(s, &field.Leaf, 3, math.MaxInt32)
			for _, value := range []*float64{&field.Predicted, &field.Corrected} {
				raw := math.Float64bits(*value)
				bits.Fixed(s, &raw, 64)
				*value = math.Float64frombits(raw)
			}
		})
	})
}

func codeList[T any](s bits.Stream, list *[]T, limit int, code func(*T)) {
	count := len(*list)
	if bits.Small(s, &count, 0, limit); s.R != nil {
		*list = make([]T, count)
	}
	for i := range *list {
		code(&(*list)[i])
	}
}
