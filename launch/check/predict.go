package check

import (
	"strconv"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// provisionalIDs is above any id that a server gives, as a client's own are.
const provisionalIDs = 1 << 52

// A predictor runs what clients run, for all seats at once, and notes each result before it is
// rounded: rounding hides all but one in millions of the differences in a float's last bits.
type predictor struct {
	world   *world.World
	spawns  world.ID
	sent    []item
	moments []moment
}

func predict(game *world.Game, j job) (moments []moment, err error) {
	p := &predictor{}
	p.watch(game)
	defer func() {
		if value := recover(); value != nil {
			moments = append(p.moments, moment{Tick: p.world.Now(), Panic: describePanic(value)})
		}
	}()
	for _, s := range j.Spans {
		if p.world, err = restore(game, s.Saved); err != nil {
			return nil, err
		}
		p.world.Predictor = p
		p.run(s)
	}
	return p.moments, nil
}

func restore(game *world.Game, saved []byte) (*world.World, error) {
	w, err := world.Restore(game, saved, nil)
	if err == nil {
		w.Commit() // so that Seen has a past to look at
	}
	return w, err
}

func (p *predictor) watch(game *world.Game) {
	if control := game.Control; control != nil {
		game.Control = func(w *world.World, player *world.Entity, in unsafe.Pointer) {
			control(w, player, in)
			p.note("Control for seat "+strconv.Itoa(player.Owner), false, p.predicted(func(e *world.Entity) bool { return e.PredictedBy(player.Owner) }))
		}
	}
	for _, k := range game.Kinds {
		if step := k.Step; step != nil {
			k.Step = func(w *world.World, e *world.Entity) {
				step(w, e)
				p.note("the Step of "+k.Name, false, []item{itemOf(e)})
			}
		}
	}
}

func (p *predictor) run(s span) {
	w, inputs := p.world, s.Inputs
	for tick := w.Tick + 1; tick <= w.Tick+int64(s.Ticks); tick++ {
		for ; len(inputs) > 0 && inputs[0].Tick <= tick; inputs = inputs[1:] {
			if player := w.Seat(inputs[0].Seat); player != nil {
				value, _ := w.Game.InputType.Unmarshal(inputs[0].Value, schema.Whole)
				w.RunInput(player, world.Input{Tick: tick, Seen: float64(w.Tick), Value: value})
			}
		}
		w.RunSharedSteps(tick)
		p.note("Control and the Steps", true, p.predicted(func(*world.Entity) bool { return true }))
		p.moments[len(p.moments)-1].Tick = tick
	}
}

func (p *predictor) predicted(wanted func(*world.Entity) bool) (items []item) {
	for _, k := range p.world.Game.Kinds {
		if k.Prediction == world.Unpredicted {
			continue
		}
		for e := range p.world.All(k).All {
			if wanted(e) {
				items = append(items, itemOf(e))
			}
		}
	}
	return items
}

func (p *predictor) note(after string, rounded bool, items []item) {
	p.moments = append(p.moments, moment{Tick: p.world.Now(), After: after, Rounded: rounded, Items: append(items, p.sent...)})
	p.sent = nil
}

func itemOf(e *world.Entity) item {
	return item{e.Kind.Index, uint64(e.ID), e.Owner, e.Kind.Type.Marshal(e.Value, schema.Whole)}
}

func (p *predictor) Spawned(k *world.Kind, _ int, _ world.Origin) *world.Entity {
	p.spawns++
	return &world.Entity{Kind: k, ID: provisionalIDs + p.spawns, Value: k.Type.New()}
}

func (p *predictor) Sent(m *world.Message, _ *world.Entity, value unsafe.Pointer) {
	p.sent = append(p.sent, item{Index: m.Index, Value: m.Request.Marshal(value, schema.Sent)})
}

func (*predictor) Controlled()            {}
func (*predictor) Extrapolation() float64 { return 0 }

func describePanic(value any) string {
	switch value := value.(type) {
	case error:
		return value.Error()
	case string:
		return value
	default:
		return "a value that is neither an error nor text"
	}
}
