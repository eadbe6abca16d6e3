package replica

import (
	"math"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// provisionalIDs is where the ids of predicted spawns start: above any that a server gives, so they
// sort last as theirs will, and still exact in JavaScript.
const provisionalIDs = 1 << 52

type prediction struct {
	predicted   []*Entity
	stale       bool // a snapshot has come since the prediction was last rebuilt
	predicting  bool // what Settings.Prediction was then
	replaying   bool
	spawns      uint64
	corrections int64
}

// classify decides which clock an entity is drawn by.
func (v *View) classify(e *Entity) {
	switch predicted := v.predicting && e.PredictedBy(v.Seat); {
	case predicted && !e.predicted:
		e.predicted, e.measured, v.predicted = true, false, append(v.predicted, e)
	case !predicted && e.predicted:
		v.forget(e)
		clear(e.valueBlobs)
	}
	v.wake(e)
}

func (v *View) forget(e *Entity) {
	i := slices.Index(v.predicted, e)
	e.predicted, v.predicted = false, slices.Delete(v.predicted, i, i+1)
}

func (v *View) provisionalFor(k *world.Kind, origin world.Origin) *Entity {
	for _, e := range v.predicted {
		if e.provisional && e.goneAt == 0 && e.Kind == k && e.Origin == origin {
			return e
		}
	}
	return nil
}

// Spawned implements world.Predictor. A replay finds the entity that it made the first time.
func (v *View) Spawned(k *world.Kind, owner int, origin world.Origin) *world.Entity {
	e := v.provisionalFor(k, origin)
	if e == nil {
		e = v.allocate(k)
		v.own(e, owner)
		v.spawns++
		e.ID, e.provisional, e.predicted = world.ID(provisionalIDs+v.spawns), true, true
		v.predicted = append(v.predicted, e)
		v.wake(e)
	}
	v.World.Extract(&e.Entity)
	e.respawned = true
	return &e.Entity
}

// adopt returns the predicted entity that an arrival confirms, if there is one.
func (v *View) adopt(k *world.Kind, a snapshot.Arrival) *Entity {
	e := v.provisionalFor(k, a.Origin)
	if e != nil {
		e.provisional, e.Born = false, a.Origin.Input
		v.history(e).Reset(v.layout(e))
	}
	return e
}

// Controlled implements world.Predictor.
func (v *View) Controlled() {
	for _, e := range v.predicted {
		if !e.measured && !e.Removed && !v.replaying {
			v.measure(e)
		}
	}
}

// predict rebuilds the prediction from the newest snapshot, then takes it on to the input clock.
func (v *View) predict(elapsed time.Duration) {
	q, s, game := &v.inputs, v.session, v.game
	starting := !q.clock.started
	q.clock.follow(game.Ticks(v.inputDeadline()-s.clock.origin), elapsed.Seconds(), float64(game.TickRate))
	due := min(int64(math.Floor(q.clock.tick)), v.World.Tick+game.WholeTicks(wire.MaxLead))
	if game.Quiet {
		due = q.ran
	} else if s.clock.paused { // one input waits for each single step
		due = v.World.Tick + 1
	}
	if starting || q.tick < q.ran {
		q.tick, q.sent, q.numbered, v.stale = q.ran, q.ran, true, true
	} else if due < q.tick-1 { // the server has given up some time
		q.tick, v.stale = max(due, q.ran), true
		q.sent, q.numbered = min(q.sent, q.tick), true
	}
	if v.predicting != v.Settings.Prediction {
		v.togglePrediction()
	}
	if v.stale {
		v.reconcile()
	}
	v.fadeCorrections(elapsed)
	// Ticks that this program slept through are not filled with whatever is held now.
	for skip := starting || due-q.tick > game.WholeTicks(world.InputCredit); q.tick < due; {
		if skip && q.tick < due-1 {
			q.skipInput()
		} else {
			v.makeInput()
		}
		v.simulate(q.tick)
		for _, e := range v.predicted {
			v.measure(e)
		}
	}
}

func (v *View) togglePrediction() {
	v.predicting, v.stale = v.Settings.Prediction, true
	for _, e := range v.slots {
		switch {
		case e.provisional && e.predicted:
			v.remove(e, 1)
		case (e.bound || e.doubted) && e.goneAt == 0:
			if e.Removed {
				v.World.Insert(&e.Entity)
			}
			v.classify(e)
			v.Update(&e.Entity)
		}
	}
}

func (v *View) simulate(tick int64) {
	w, q := v.World, &v.inputs
	if !v.predicting {
		return
	}
	if player := w.Seat(v.Seat); player != nil {
		words := q.at(tick)
		q.layout.Store(q.value, rows.Row{Words: words}, nil)
		seen := float64(tick) - max(float64(words[len(words)-1])/wire.SeenSteps, 1)
		w.RunInput(player, world.Input{Tick: tick, Seen: max(seen, float64(tick)-v.game.Ticks(v.game.MaxRewind)), Value: q.value})
	}
	if tick > w.Tick {
		w.RunSharedSteps(tick)
	}
}

// reconcile rolls every predicted entity back to what the server said, runs the inputs that the
// server had not yet run, and takes the difference as a correction to smooth over.
func (v *View) reconcile() {
	w, q, replay := v.World, &v.inputs, v.Settings.Reconciliation
	v.stale = false
	for _, e := range v.predicted {
		switch {
		case e.goneAt != 0:
		case !e.provisional:
			row := v.history(e).Newest()
			e.Kind.Type.Zero(e.Value)
			v.layout(e).Store(e.Value, row, nil)
			if e.Teleports = *row.Teleports(); e.Removed {
				w.Insert(&e.Entity)
			}
		case replay || e.Origin.Input <= q.ran:
			e.wasAlive, e.respawned = !e.Removed, false
			w.Extract(&e.Entity)
		}
	}
	v.replaying = true
	for tick := q.ran + 1; replay && tick <= q.tick; tick++ {
		v.simulate(tick)
	}
	v.replaying = false
	wrong := false
	for _, e := range v.predicted {
		if e.provisional && !e.respawned && e.goneAt == 0 {
			v.remove(e, 1)
			wrong = wrong || e.wasAlive
		} else if v.correct(e) && e.Owner == v.Seat && e.Kind.Prediction == world.ByOwner {
			wrong = true
		}
	}
	if wrong {
		v.corrections++
	}
}
