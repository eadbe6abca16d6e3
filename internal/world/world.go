package world

import (
	"math/rand/v2"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// A World is all the state of one room, or what one client knows of it.
type World struct {
	Game  *Game
	Tick  int64
	Level unsafe.Pointer
	// Horizon is the oldest tick that a server still has each entity's row for.
	Horizon int64
	// Opened is set once the room's first hook has run and the level is fixed.
	Opened bool
	// Predictor is set on a client, and is told of what the rules do there.
	Predictor Predictor
	// Strict makes the server check that Control and Step do only what a client can predict.
	Strict bool
	// Warn is told, once each, of mistakes in the rules that the room can live with.
	Warn func(problem string)

	// These list what the last Commit found. Changed has the kinds that everyone sees, which every
	// sender goes through. A sender finds changes to the others among what its client sees.
	Changed, changedOthers []Change
	Gone                   []*Entity
	GonePublic             []int32 // the slots of those that everyone saw
	Slots                  []Slot
	Outbox                 Outbox
	Kicks                  []Kick
	Results                []Result
	Progress               []Progress

	tables    []table
	nextID    [2]ID // of each series
	secrets   []*schema.Type
	warmth    int64
	needed    int64
	dirty     []*Entity
	touched   []*Entity // edited since they were last rounded
	untidy    []*List
	source    *rand.ChaCha8
	random    *rand.Rand
	step      step
	seen      []float64 // by seat: the moment that its last input was aimed at
	trial     *trial
	thinker   *Entity // the player whose bot is running
	sentLevel unsafe.Pointer
	warned    map[string]bool
	faulty    map[*schema.Type]bool
	fault     func(*schema.Type)
	scratch   bits.Writer
}

type table struct {
	all     List
	bySeat  []*List
	index   index
	free    []*Entity
	rows    [2]rows.Row
	spare   *Entity // stands in for an entity that a client may not write or does not have yet
	sampled unsafe.Pointer
	held    []string
}

// New returns an empty world.
func New(g *Game, seed [32]byte) *World {
	w := &World{
		Game: g, nextID: [2]ID{2, 1}, needed: unclaimed, Warn: func(string) {},
		tables: make([]table, len(g.Kinds)), source: rand.NewChaCha8(seed),
		warned: map[string]bool{}, faulty: map[*schema.Type]bool{},
	}
	w.random, w.fault = rand.New(w.source), w.outOfBounds
	w.step.random = rand.New(&w.step.source)
	if g.Level != nil {
		w.Level = g.Level.New()
	}
	for i, k := range g.Kinds {
		t := &w.tables[i]
		t.spare, t.sampled = &Entity{Kind: k, Owner: Nobody, Value: k.Type.New()}, k.Type.New()
		for audience, layout := range k.Layouts {
			if layout != nil {
				t.rows[audience] = layout.NewRow()
			}
		}
	}
	return w
}

// Populate gives a server's world each single entity that it lacks.
func (w *World) Populate() {
	for _, k := range w.Game.Kinds {
		if k.Single && w.All(k).Len() == 0 {
			w.Spawn(k, Nobody)
		}
	}
	if settings := w.EditSettings(); settings.SnapshotRate < 1 || settings.SnapshotRate > w.Game.TickRate {
		settings.SnapshotRate = w.Game.SnapshotRate
	}
}

// Handle returns the world's one handle.
func (w *World) Handle() *Handle[World] { return (*Handle[World])(unsafe.Pointer(w)) }

// All returns the entities of a kind.
func (w *World) All(k *Kind) *List { return &w.tables[k.Index].all }

var noEntities List

// Owned returns the entities of a kind that a seat owns.
func (w *World) Owned(k *Kind, seat int) *List {
	if lists := w.tables[k.Index].bySeat; seat >= 0 && seat < len(lists) {
		return lists[seat]
	}
	return &noEntities
}

// Single returns the one entity of a single kind, or a zero one while a client waits for it.
func (w *World) Single(k *Kind) *Entity {
	if e := w.All(k).First(); e != nil {
		return e
	}
	return w.tables[k.Index].spare
}

// Read returns an entity's value, for reading.
func (w *World) Read(e *Entity) unsafe.Pointer {
	switch {
	case Serves && w.trial != nil:
		return w.trial.shadow(e).value
	case Serves && w.censors():
		return w.censored(e)
	}
	return e.Value
}

// Edit returns an entity's value, for writing, and marks it as changed.
func (w *World) Edit(e *Entity) unsafe.Pointer {
	allowed := w.mayWrite(e.Kind, e.Owner, "edits")
	switch {
	case Serves && w.trial != nil:
		return w.trial.edit(e, allowed)
	case !allowed:
		spare := w.tables[e.Kind.Index].spare
		e.Kind.Type.Copy(spare.Value, e.Value)
		return spare.Value
	}
	w.mark(e)
	return e.Value
}

func (w *World) mark(e *Entity) {
	if !e.dirty && w.Predictor == nil {
		e.dirty, w.dirty = true, append(w.dirty, e)
	}
	if !e.touched && e.Kind.Rounded() {
		e.touched, w.touched = true, append(w.touched, e)
	}
}

// Teleport makes clients draw the entity's next change as a jump.
func (w *World) Teleport(e *Entity) {
	if w.mayWrite(e.Kind, e.Owner, "teleports") && w.trial == nil {
		e.Teleports++
		w.mark(e)
	}
}

// Spawn adds an entity, whose value the caller must set. Where a client may not, it returns a
// stand-in with no id.
func (w *World) Spawn(k *Kind, owner int) *Entity {
	allowed := w.mayWrite(k, owner, "spawns")
	switch {
	case Serves && w.trial != nil:
		return w.trial.spawn(k, owner, allowed)
	case !allowed || w.Predictor != nil && w.step.player == nil:
		return w.tables[k.Index].spare
	}
	var origin Origin
	if w.step.predicted && w.step.player != nil && k.predictedBy(w.step.seat, owner) {
		origin = Origin{true, w.step.seat, w.step.tick, w.step.spawns}
		w.step.spawns++
	}
	var e *Entity
	if w.Predictor != nil {
		e = w.Predictor.Spawned(k, owner, origin)
	} else {
		e = w.allocate(k)
		e.ID = w.nextID[k.series()]
		w.nextID[k.series()] += 2
	}
	e.Owner, e.Origin, e.Born, e.Teleports = owner, origin, w.Tick, 0
	w.Insert(e)
	w.mark(e)
	return e
}

func (w *World) allocate(k *Kind) *Entity {
	var e *Entity
	if t := &w.tables[k.Index]; len(t.free) > 0 {
		e, t.free = t.free[len(t.free)-1], t.free[:len(t.free)-1]
	} else {
		e = &Entity{Kind: k, Slot: len(w.Slots), Value: k.Type.New()}
		w.Slots = append(w.Slots, Slot{Entity: e})
	}
	w.Slots[e.Slot].Renewed = w.Tick
	for audience, layout := range k.Layouts {
		if layout != nil {
			e.Views[audience].Reset(layout)
		}
	}
	return e
}

// Remove takes an entity out of the world.
func (w *World) Remove(e *Entity) {
	allowed := w.mayWrite(e.Kind, e.Owner, "removes")
	switch {
	case Serves && w.trial != nil:
		w.trial.remove(e, allowed)
	case allowed && !e.Removed:
		w.Extract(e)
		w.mark(e)
	}
}

// Give changes an entity's owner. Only the server can.
func (w *World) Give(e *Entity, owner int) {
	if e.Owner == owner || !w.ServerOnly("gives an entity away") {
		return
	}
	w.unlist(w.Owned(e.Kind, e.Owner), e)
	e.Owner, e.Origin, e.given, w.Slots[e.Slot].Renewed = owner, Origin{}, true, w.Tick
	w.listOwned(e)
	if layout := e.Kind.Layouts[schema.Owner]; layout != nil {
		e.Views[schema.Owner].Reset(layout)
	}
	w.mark(e)
}

// Insert puts an entity in its lists, with none of the checks that rules get.
func (w *World) Insert(e *Entity) {
	e.World, e.Removed = w, false
	w.All(e.Kind).add(e)
	w.listOwned(e)
}

func (w *World) listOwned(e *Entity) {
	if e.Owner == Nobody {
		return
	}
	t := &w.tables[e.Kind.Index]
	for len(t.bySeat) <= e.Owner {
		t.bySeat = append(t.bySeat, &List{})
	}
	t.bySeat[e.Owner].add(e)
}

// Extract undoes Insert.
func (w *World) Extract(e *Entity) {
	if !e.Removed {
		e.Removed = true
		w.unlist(w.All(e.Kind), e)
		w.unlist(w.Owned(e.Kind, e.Owner), e)
	}
}

func (w *World) unlist(l *List, e *Entity) {
	if l == &noEntities {
		return
	}
	if l.remove(e); !l.untidy {
		l.untidy, w.untidy = true, append(w.untidy, l)
	}
}

// Tidy closes the gaps that removals left. No list may be in the middle of a walk.
func (w *World) Tidy() {
	for _, l := range w.untidy {
		l.tidy()
	}
	w.untidy = w.untidy[:0]
}

// Find returns the entity with an id, of whatever kind, or nil.
func (w *World) Find(id ID) *Entity {
	for i := range w.tables {
		if e := w.tables[i].all.Find(id); e != nil {
			return e
		}
	}
	return nil
}

// Authoritative reports whether what the rules do here is real: not a prediction or a trial.
func (w *World) Authoritative() bool {
	return Serves && w.Predictor == nil && w.trial == nil && w.thinker == nil
}
