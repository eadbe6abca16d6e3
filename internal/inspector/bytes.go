package inspector

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/world"
)

// span is how far back bytes are averaged, and how long a meter outlasts the last look at it.
const span = 3 * time.Second

// meters holds a meter for each seat that someone is looking at.
type meters map[int]*meter

type meter struct {
	*snapshot.Meter // nil until the next commit
	readAt          int64
	samples         []sample
}

type sample struct {
	tick int64
	bits map[snapshot.Expense]int
}

// bytesUsed is one seat's snapshots, in bytes a second.
type bytesUsed struct {
	Seat  int         `json:"seat"`
	Total float64     `json:"total"`
	Kinds []kindBytes `json:"kinds"`
}

type kindBytes struct {
	share
	Fields []share `json:"fields"`
}

type share struct {
	Name  string  `json:"name"`
	Bytes float64 `json:"bytes"`
}

var useNames = map[snapshot.Use]string{
	snapshot.ForRecord: "(which entities)", snapshot.ForArrival: "(arrivals)", snapshot.ForRemoval: "(removals)",
}

func (all meters) ticked(w *world.World, paused bool) {
	window := w.Game.WholeTicks(span)
	rate, ticks := int64(w.Settings().SnapshotRate), int64(w.Game.TickRate)
	for seat, m := range all {
		switch {
		case w.Tick-m.readAt > window || seat != world.Nobody && w.Seat(seat) == nil:
			delete(all, seat)
			continue
		case m.Meter == nil:
			m.Meter = snapshot.NewMeter(w, seat)
			m.Measure(nil) // the first state, which it does not count
			m.samples = []sample{{tick: w.Tick}}
			continue
		}
		if m.Note(); w.Game.Quiet || paused || w.Tick*rate%ticks < rate {
			latest := sample{w.Tick, map[snapshot.Expense]int{}}
			m.Measure(latest.bits)
			m.samples = append(m.samples, latest)
		}
		for len(m.samples) > 1 && m.samples[1].tick <= w.Tick-window {
			m.samples = m.samples[1:]
		}
	}
}

// read returns a seat's recent bytes, and keeps its meter going.
func (all *meters) read(w *world.World, seat int) bytesUsed {
	if *all == nil {
		*all = meters{}
	}
	m := cmp.Or((*all)[seat], &meter{})
	(*all)[seat], m.readAt = m, w.Tick
	used := bytesUsed{Seat: seat, Kinds: []kindBytes{}}
	if len(m.samples) < 2 {
		return used
	}
	// The oldest sample only marks the start.
	seconds := w.Game.Duration(m.samples[len(m.samples)-1].tick - m.samples[0].tick).Seconds()
	sums := map[snapshot.Expense]int{}
	for _, s := range m.samples[1:] {
		for expense, bits := range s.bits {
			sums[expense] += bits
		}
	}
	for expense, bits := range sums {
		used.add(expense, float64(bits)/8/seconds)
	}
	slices.SortFunc(used.Kinds, func(a, b kindBytes) int { return largestFirst(a.share, b.share) })
	for _, kind := range used.Kinds {
		slices.SortFunc(kind.Fields, largestFirst)
	}
	return used
}

func (u *bytesUsed) add(expense snapshot.Expense, bytes float64) {
	name := "(packet headers)"
	if expense.Kind != nil {
		name = expense.Kind.Name
	}
	i := slices.IndexFunc(u.Kinds, func(k kindBytes) bool { return k.Name == name })
	if i < 0 {
		i, u.Kinds = len(u.Kinds), append(u.Kinds, kindBytes{share{Name: name}, []share{}})
	}
	kind := &u.Kinds[i]
	if u.Total, kind.Bytes = u.Total+bytes, kind.Bytes+bytes; expense.Kind == nil {
		return
	}
	if name = useNames[expense.Use]; expense.Leaf != nil {
		name = fieldAt(expense.Kind.Type, expense.Leaf.Offset)
	}
	// The owner's layout and everyone's each have a leaf for one field.
	if i = slices.IndexFunc(kind.Fields, func(f share) bool { return f.Name == name }); i < 0 {
		i, kind.Fields = len(kind.Fields), append(kind.Fields, share{Name: name})
	}
	kind.Fields[i].Bytes += bytes
}

func largestFirst(a, b share) int {
	return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Name, b.Name))
}
