//go:build tickwire_dev && wasip1

package replica

import (
	"unsafe"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/wire"
)

// missRate leaves most of a socket's 150 messages a second to the game.
const missRate = 30

// missed is what the inspector is yet to hear. A page's views run one at a time, so they share it.
var missed struct {
	wire.Misses
	last  *Entity
	kept  bool // last is in the report
	limit wire.Bucket
}

// noteMiss records that a replay has changed word i of an entity's row.
func (v *View) noteMiss(e *Entity, i int) {
	miss, layout := v.missOf(e), v.layout(e)
	switch {
	case miss == nil:
	case i == len(layout.Leaves):
		miss.Teleported = true
	case len(miss.Fields) < wire.MaxMissedFields:
		read := func(row rows.Row) float64 {
			value := e.Kind.Type.New()
			layout.Store(value, row, nil)
			return layout.Leaves[i].Type.Number(unsafe.Add(value, layout.Leaves[i].Offset))
		}
		miss.Fields = append(miss.Fields, wire.MissedField{Leaf: i, Predicted: read(e.row), Corrected: read(e.fresh)})
	}
}

// missOf returns the entity's part of the report, or nil if that is full.
func (v *View) missOf(e *Entity) *wire.Miss {
	if missed.last != e {
		missed.last, missed.kept = e, len(missed.Entities) < wire.MaxMisses
		miss := wire.Miss{Kind: e.Kind.Index, Owned: e.Owner == v.Seat}
		if !e.provisional {
			miss.ID = uint64(e.ID)
		}
		if missed.kept {
			missed.Entities = append(missed.Entities, miss)
		} else {
			missed.Skipped++
		}
	}
	if !missed.kept {
		return nil
	}
	return &missed.Entities[len(missed.Entities)-1]
}

// reportMisses follows each replay.
func (v *View) reportMisses() {
	for _, e := range v.predicted {
		if e.provisional && e.wasAlive && !e.respawned && e.goneAt != 0 {
			e.wasAlive = false
			if miss := v.missOf(e); miss != nil {
				miss.Unspawned = true
			}
		}
	}
	switch s := v.session; {
	case len(missed.Entities) == 0:
	case missed.limit.Take(s.now, missRate, missRate):
		missed.Tick = v.inputs.tick
		s.sendControl(s.now, wire.Ordered, wire.Message{Type: wire.Missed, View: v.Index, Payload: missed.Encode()})
		missed.Skipped = 0
	default:
		missed.Skipped += len(missed.Entities)
	}
	missed.Entities, missed.last = missed.Entities[:0], nil
}
