package wire

import (
	mathbits "math/bits"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

const (
	// PingBits is the width of a ping's id.
	PingBits = 6
	// MaxInputs is the most inputs in one Play.
	MaxInputs = 256
	// SeenSteps is into how many parts a tick is cut to say what a player saw.
	SeenSteps = 64

	heldUnit = 100 * time.Microsecond
)

// A Play is what a client sends each tick: acknowledgements, perhaps a pong, and inputs.
//
//	1 | view | pong? [id | held | received] | ack | count | numbered? [first] | input...
//
//	ack on the ordered channel: how many more ordered snapshots have arrived
//	ack in a datagram:          any? [newest sequence | 32 bits for those before it]
//	input:                      repeat? (not on the first) [field...] | behind, if the game rewinds
type Play struct {
	View int

	Pong     bool
	PingID   int64
	Held     time.Duration // from the ping's arrival until this was sent
	Received int64

	Acked    int // ordered
	HasAck   bool
	Sequence int64 // datagram: low 16 bits
	Earlier  uint32

	Numbered bool  // otherwise the inputs follow on from the last ordered Play
	First    int64 // low 16 bits of the first input's tick
	Count    int
	Words    []int64 // Count rows of the input's layout, without the teleport count
	Behind   []int64 // for each input, its tick less the moment seen, in SeenSteps
}

// An InputFormat says how one game's inputs are coded.
type InputFormat struct {
	Layout  *rows.Layout
	Rewinds bool
}

// Input returns the words of input i.
func (p *Play) Input(i int, f InputFormat) []int64 {
	width := len(f.Layout.Leaves)
	return p.Words[i*width : (i+1)*width]
}

func (p *Play) code(s bits.Stream, channel Channel, f InputFormat) {
	s.Flag(true)
	bits.Small(s, &p.View, 0, MaxViews-1)
	if s.Bool(&p.Pong) {
		held := int64(p.Held / heldUnit)
		bits.Fixed(s, &p.PingID, PingBits)
		bits.Small(s, &held, 7, int(time.Hour/heldUnit))
		bits.Number(s, &p.Received)
		p.Held = time.Duration(held) * heldUnit
	}
	if channel == Ordered {
		usuallyOne(s, &p.Acked, 1<<20)
	} else if s.Bool(&p.HasAck) {
		bits.Fixed(s, &p.Sequence, 16)
		bits.Fixed(s, &p.Earlier, 32)
	}
	if usuallyOne(s, &p.Count, MaxInputs); p.Count > 0 && s.Bool(&p.Numbered) {
		bits.Fixed(s, &p.First, 16)
	}
	if s.R != nil {
		words := p.Count * len(f.Layout.Leaves)
		p.Words, p.Behind = slices.Grow(p.Words, words)[:words], slices.Grow(p.Behind, p.Count)[:p.Count]
		clear(p.Behind)
	}
	for i := range p.Count {
		if words := p.Input(i, f); i > 0 && s.Flag(slices.Equal(words, p.Input(i-1, f))) {
			copy(words, p.Input(i-1, f))
		} else {
			codeInput(s, words, f.Layout)
		}
		if f.Rewinds {
			bits.Small(s, &p.Behind[i], 9, 1<<20)
		}
	}
}

// usuallyOne swaps 0 and 1, which gives 1 the shortest code.
func usuallyOne(s bits.Stream, v *int, limit int) {
	swap := func(v int) int {
		if v < 2 {
			return 1 - v
		}
		return v
	}
	swapped := swap(*v)
	bits.Small(s, &swapped, 0, limit)
	*v = swap(swapped)
}

// codeInput gives each field just the bits that its range needs. A value beyond it is malformed.
func codeInput(s bits.Stream, words []int64, layout *rows.Layout) {
	for i := range layout.Leaves {
		leaf := &layout.Leaves[i]
		if leaf.Type.Class == schema.Ref {
			bits.Number(s, &words[i])
			continue
		}
		span, offset := uint64(leaf.Hi-leaf.Lo), uint64(words[i]-leaf.Lo)
		if bits.Fixed(s, &offset, mathbits.Len64(span)); offset > span {
			s.R.Fail()
		}
		words[i] = leaf.Lo + int64(offset)
	}
}

// Reset empties p and keeps its buffers.
func (p *Play) Reset() { *p = Play{Words: p.Words[:0], Behind: p.Behind[:0]} }

// Encode writes the packet over whatever w held, and returns its bytes.
func (p *Play) Encode(w *bits.Writer, channel Channel, f InputFormat) []byte {
	w.Truncate(0)
	p.code(bits.Stream{W: w}, channel, f)
	return w.Bytes()
}

// Decode reads a packet, and reports whether it was well formed with every value in range.
func (p *Play) Decode(data []byte, channel Channel, f InputFormat) bool {
	p.Reset()
	r := bits.NewReader(data)
	p.code(bits.Stream{R: &r}, channel, f)
	return !r.Failed() && r.Done()
}

// Neutral turns an input into the one that stands in for a missing one: each field is as near to
// zero as its range allows, except those that hold their value.
func Neutral(words []int64, layout *rows.Layout) {
	for i := range layout.Leaves {
		if leaf := &layout.Leaves[i]; !leaf.Type.Hold {
			words[i] = 0
		}
		words[i] = min(max(words[i], layout.Leaves[i].Lo), layout.Leaves[i].Hi)
	}
}
