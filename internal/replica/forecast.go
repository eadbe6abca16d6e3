package replica

import (
	"math"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// correctionFade is the time in which all but a third of a correction is taken up.
const correctionFade = 80 * time.Millisecond

// A forecast is how a predicted entity is drawn: on the way from the last tick's state to this
// one's, plus what is left of the corrections that would otherwise have been jumps.
type forecast struct {
	predicted   bool
	provisional bool // its spawn is predicted, and not yet confirmed
	respawned   bool // the last replay spawned it again
	wasAlive    bool
	measured    bool // row is set

	row, fresh rows.Row
	stride     []float64 // for each smooth word: its change in the last tick
	offset     []float64
	// steered marks the words that prediction has ever changed. A change to any other, such as a
	// loss of health, is news from the server and not a wrong guess.
	steered []bool
}

// load reads the entity's present value into fresh, and reports whether row holds an earlier one
// that it can have moved from.
func (v *View) load(e *Entity) (continues bool) {
	layout := v.layout(e)
	if len(e.row.Words) != len(layout.Leaves)+1 || len(e.row.Blobs) != len(layout.Blobs) || len(e.stride) != layout.Smooth {
		e.row, e.fresh, e.measured = layout.NewRow(), layout.NewRow(), false
		e.stride, e.offset = make([]float64, layout.Smooth), make([]float64, layout.Smooth)
		e.steered = make([]bool, len(e.row.Words))
	}
	copy(e.fresh.Blobs, e.row.Blobs)
	layout.Load(e.fresh, e.Value, &v.scratch, func(*schema.Type) {})
	*e.fresh.Teleports() = e.Teleports
	continues = e.measured && *e.row.Teleports() == e.Teleports
	if e.measured = true; !continues {
		clear(e.stride)
		clear(e.offset)
	}
	layout.Align(e.row, e.fresh, func(i int) { e.stride[i], e.offset[i] = -e.stride[i], -e.offset[i] })
	return continues
}

// measure follows a tick that was predicted for the first time.
func (v *View) measure(e *Entity) {
	if e.Removed {
		return
	}
	if v.load(e) {
		leaves, wrap := v.layout(e).Leaves, v.World.Settings().Wrap
		for i, word := range e.fresh.Words {
			if e.steered[i] = e.steered[i] || word != e.row.Words[i]; i < len(e.stride) {
				e.stride[i] = leaves[i].Span(e.row.Words[i], word, wrap)
			}
		}
	}
	e.row, e.fresh = e.fresh, e.row
}

// correct follows a replay, and reports whether the prediction had been wrong.
func (v *View) correct(e *Entity) (wrong bool) {
	if e.Removed {
		return false
	}
	if v.load(e) && !slices.Equal(e.fresh.Words, e.row.Words) {
		leaves, wrap := v.layout(e).Leaves, v.World.Settings().Wrap
		for i, word := range e.fresh.Words {
			confirmed := i < len(leaves) && leaves[i].Type.Class == schema.Ref && e.row.Words[i] > provisionalIDs
			if e.steered[i] && word != e.row.Words[i] && !confirmed {
				wrong = true
				v.noteMiss(e, i)
			}
			if i < len(e.offset) && v.Settings.Reconciliation {
				e.offset[i] += leaves[i].Span(word, e.row.Words[i], wrap)
			}
		}
	}
	e.row, e.fresh = e.fresh, e.row
	return wrong
}

func (v *View) fadeCorrections(elapsed time.Duration) {
	v.reportMisses()
	left := math.Exp(-float64(elapsed) / float64(correctionFade))
	for _, e := range v.predicted {
		for i := range e.offset {
			if e.offset[i] *= left; math.Abs(e.offset[i]) < schema.FineStep {
				e.offset[i] = 0
			}
		}
	}
}

func (v *View) drawForecast(e *Entity) {
	layout, wrap := v.layout(e), v.World.Settings().Wrap
	remaining := 1 - min(max(v.inputs.clock.tick-float64(v.inputs.tick), 0), 1)
	layout.Store(e.Drawn, e.row, e.drawnBlobs)
	for i, stride := range e.stride {
		if shift := e.offset[i] - remaining*stride; shift != 0 {
			leaf := &layout.Leaves[i]
			leaf.Put(e.Drawn, leaf.Value(float64(e.row.Words[i]))+shift, wrap)
		}
	}
	layout.Normalize(e.Drawn)
}
