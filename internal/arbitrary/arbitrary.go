// Package arbitrary makes up values that a client could send, for tools that play a game they do not know.
package arbitrary

import (
	"math"
	"math/rand/v2"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// Input sets the input at p. It depends on its arguments alone, and is held for a third of a
// second, since controls that changed at every tick would go nowhere.
func Input(game *world.Game, p unsafe.Pointer, seed uint64, tick int64) {
	period := uint64(tick / int64(max(1, game.TickRate/3)))
	Fill(game.InputType, p, rand.New(rand.NewPCG(seed*0x9e3779b97f4a7c15, period*0xbf58476d1ce4e5b9)))
}

// Fill sets each field that a client sends, in the value at p, to something that its tags allow.
func Fill(t *schema.Type, p unsafe.Pointer, random *rand.Rand) {
	const longest, usualID = 4, 32
	switch t.Class {
	case schema.Struct:
		for _, f := range t.Fields {
			if f.Audience == schema.Everyone {
				Fill(f.Type, unsafe.Add(p, f.Offset), random)
			}
		}
	case schema.Array, schema.Slice:
		if t.Class == schema.Slice {
			t.Resize(p, random.IntN(min(t.Len, longest)+1))
		}
		for i := range t.Count(p) {
			Fill(t.Elem, t.Index(p, i), random)
		}
	case schema.String:
		*(*string)(p) = "test"[:random.IntN(min(t.Len, longest)+1)]
	case schema.Bool:
		*(*bool)(p) = random.IntN(2) == 0
	case schema.Ref:
		t.SetInteger(p, random.Int64N(usualID))
	case schema.Angle:
		*(*float64)(p) = (2*random.Float64() - 1) * math.Pi
	default:
		number(t, p, random)
	}
}

func number(t *schema.Type, p unsafe.Pointer, random *rand.Rand) {
	const usual = 10 // a number with no range is most often an index or a count
	lowest, highest := t.Min, t.Max
	if !t.Ranged {
		lowest, highest = 0, usual
	}
	if t.Class == schema.Float {
		*(*float64)(p) = min(lowest+random.Float64()*(highest-lowest), highest)
		return
	}
	first, last := int64(math.Ceil(lowest)), int64(math.Floor(highest))
	t.SetInteger(p, first+random.Int64N(last-first+1))
}
