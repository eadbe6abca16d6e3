package world

import (
	"math/rand/v2"
	"unsafe"
)

// A Predictor is the client's side of a world.
type Predictor interface {
	// Spawned returns the entity, with a provisional id, for a spawn that the rules just made.
	Spawned(k *Kind, owner int, origin Origin) *Entity
	// Controlled comes between Control and the Steps, when new entities are where they start.
	Controlled()
	// Sent is told of an event that the rules just sent. The value is valid only during the call.
	Sent(m *Message, to *Entity, value unsafe.Pointer)
	// Extrapolation returns for how many ticks past its newest row an entity is drawn moving.
	Extrapolation() float64
}

// A step is one run of the rules that clients run too: an input, or the shared Steps of a tick.
type step struct {
	active    bool
	predicted bool    // false inside OnServer
	player    *Entity // nil for the shared Steps
	seat      int
	tick      int64
	spawns    int
	source    rand.PCG
	random    *rand.Rand
}

// An Input is what a player did for one tick.
type Input struct {
	Tick  int64
	Seen  float64 // the moment that the player's screen showed
	Value unsafe.Pointer
}

// RunInput applies one input: Control, then Step for each entity that only this player predicts.
func (w *World) RunInput(player *Entity, in Input) {
	for len(w.seen) <= player.Owner {
		w.seen = append(w.seen, 0)
	}
	w.seen[player.Owner] = in.Seen
	if !w.Playing(in.Tick) {
		return
	}
	w.run(player, in.Tick, func() {
		if w.Game.Control != nil {
			w.Game.Control(w, player, in.Value)
		}
		if w.Predictor != nil {
			w.Predictor.Controlled()
		}
		for _, k := range w.Game.Kinds {
			if k.Step != nil && k.Prediction == ByOwner {
				for e := range w.Owned(k, player.Owner).All {
					k.Step(w, e)
				}
			}
		}
	})
}

// RunSharedSteps runs one tick's Step for each entity that everyone predicts.
func (w *World) RunSharedSteps(tick int64) {
	if !w.Playing(tick) {
		return
	}
	w.run(nil, tick, func() {
		for _, k := range w.Game.Kinds {
			if k.Step != nil && k.Prediction == ByAll {
				for e := range w.All(k).All {
					k.Step(w, e)
				}
			}
		}
	})
}

// RunServerSteps runs one tick's Step for each entity that no client predicts.
func (w *World) RunServerSteps() {
	for _, k := range w.Game.Kinds {
		if k.Step == nil || k.Prediction == ByAll {
			continue
		}
		for e := range w.All(k).All {
			if !e.PredictedBy(e.Owner) {
				k.Step(w, e)
			}
		}
	}
}

func (w *World) run(player *Entity, tick int64, rules func()) {
	w.round()
	if Serves && w.Strict {
		w.findHiddenReads(player, tick, rules)
	}
	w.begin(player, tick)
	rules()
	w.end()
	w.round()
}

func (w *World) begin(player *Entity, tick int64) {
	s := &w.step
	s.active, s.predicted, s.player, s.seat, s.tick, s.spawns = true, true, player, Nobody, tick, 0
	var seed uint64
	if player != nil {
		s.seat, seed = player.Owner, player.Player().Seed
	}
	s.seed(seed)
}

func (s *step) seed(stream uint64) { s.source.Seed(stream, uint64(s.tick)*0x9e3779b97f4a7c15) }

func (w *World) end() { w.step.active, w.step.predicted, w.step.player = false, false, nil }

// Now returns the tick that the running rules belong to: a late input keeps its own.
func (w *World) Now() int64 {
	if w.step.active {
		return w.step.tick
	}
	return w.Tick
}

// Rand returns the stream that both sides share inside a predicted step, or else the secret one.
func (w *World) Rand() *rand.Rand {
	if w.step.predicted || w.thinker != nil {
		return w.step.random
	}
	return w.random
}

// OnServer runs rules on the server alone, free of the limits of prediction.
func (w *World) OnServer(rules func()) {
	w.forbidThinker()
	if !w.Authoritative() {
		return
	}
	was := w.step.predicted
	w.step.predicted = false
	rules()
	w.step.predicted = was
}

// mayWrite reports whether a write should take effect here. It always does on the server.
func (w *World) mayWrite(k *Kind, owner int, verb string) bool {
	w.forbidThinker()
	if !w.step.predicted || k.predictedBy(w.step.seat, owner) {
		return true
	}
	if !w.Strict {
		return w.Predictor == nil
	}
	return w.ServerOnly(verb + " an entity of kind " + k.Name + " that the client does not predict")
}

// ServerOnly reports whether an action that clients cannot predict should take effect here.
func (w *World) ServerOnly(action string) bool {
	w.forbidThinker()
	if !w.Authoritative() {
		return false
	}
	if w.Strict && w.step.predicted {
		w.warnOnce("Control or Step " + action + "; move that into World.OnServer or Tick")
	}
	return true
}

// SeenTick returns the moment that a seat's latest input saw, or the present if it has made none.
func (w *World) SeenTick(seat int) float64 {
	if seat >= len(w.seen) {
		return float64(w.Tick)
	}
	return w.seen[seat]
}

// Seen returns an entity's value as a player saw it, or nil if it had not appeared yet.
// The value is valid until the next call.
func (w *World) Seen(e, player *Entity) unsafe.Pointer {
	seat := player.Owner
	if !w.Readable(e) || Serves && w.Predictor == nil && e.Kind.Sight.Restricted && !w.clientSees(player, e) {
		return nil
	}
	if w.thinker != nil || e.PredictedBy(seat) || seat >= len(w.seen) {
		return w.Read(e)
	}
	audience := e.Audience(seat)
	h, t := &e.Views[audience], &w.tables[e.Kind.Index]
	if h.Len() == 0 || float64(e.Born) > w.seen[seat] {
		return nil
	}
	ahead := 0.0
	if w.Predictor != nil {
		ahead = w.Predictor.Extrapolation()
	}
	e.Kind.Type.Assign(t.sampled, w.Read(e))
	t.held = append(t.held[:0], h.Newest().Blobs...)
	e.Kind.Layouts[audience].Sample(t.sampled, h, w.seen[seat], ahead, w.Settings().Wrap, t.held)
	return t.sampled
}
