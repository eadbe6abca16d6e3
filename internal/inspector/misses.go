package inspector

import (
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const keptMisses = 100

// misses is what pages have reported of their mispredictions.
type misses struct {
	Total  int    `json:"total"`
	Latest []miss `json:"latest"` // oldest first
}

type miss struct {
	Tick   int64        `json:"tick"`
	Seat   int          `json:"seat"`
	Kind   string       `json:"kind"`
	ID     uint64       `json:"id"`
	Fields []difference `json:"fields"`
}

type difference struct {
	Name      string `json:"name"`
	Predicted string `json:"predicted"`
	Corrected string `json:"corrected"`
}

// add takes in a report, and ignores whatever in it the game does not have.
func (m *misses) add(w *world.World, seat int, payload []byte) {
	reported, ok := wire.DecodeMisses(payload)
	if !ok {
		return
	}
	m.Total += reported.Skipped
	for _, one := range reported.Entities {
		if one.Kind >= len(w.Game.Kinds) || w.Game.Kinds[one.Kind].Prediction == world.Unpredicted {
			continue
		}
		m.Total++
		k := w.Game.Kinds[one.Kind]
		latest := miss{reported.Tick, seat, k.Name, one.ID, differences(k, seat, one)}
		m.Latest = append(m.Latest[max(0, len(m.Latest)+1-keptMisses):], latest)
	}
}

func differences(k *world.Kind, seat int, reported wire.Miss) []difference {
	e, found := world.Entity{Kind: k, Owner: world.Nobody}, []difference{}
	if reported.Owned {
		e.Owner = seat
	}
	leaves := k.Layouts[e.Audience(seat)].Leaves
	for _, field := range reported.Fields {
		if field.Leaf < len(leaves) {
			const decimals = 5 // enough to tell two fine steps apart
			leaf := leaves[field.Leaf]
			found = append(found, difference{
				fieldAt(k.Type, leaf.Offset), formatNumber(leaf.Type, field.Predicted, decimals), formatNumber(leaf.Type, field.Corrected, decimals),
			})
		}
	}
	if reported.Teleported {
		found = append(found, difference{"(teleport)", "on one side", "not on the other"})
	}
	if reported.Unspawned {
		found = append(found, difference{"(spawn)", "spawned", "not spawned"})
	}
	return found
}

func (m *misses) copy() misses { return misses{m.Total, append([]miss{}, m.Latest...)} }
