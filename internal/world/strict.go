package world

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A trial runs a predicted step on copies, leaving the world as it was. Go cannot trap the read of
// a field, so a read of a hidden one is found by its effect: the step comes out differently with
// that field blanked, as it is on the client.
type trial struct {
	seat    int
	blank   func(*schema.Type) bool
	shadows map[*Entity]*shadow
	written []*Entity
	outcome bits.Writer
	changes int
	level   unsafe.Pointer
}

type shadow struct {
	value   unsafe.Pointer
	written bool
}

// maxTrialChanges stops a loop that waits for a spawn or a removal, which a trial never makes.
const maxTrialChanges = 10_000

func (t *trial) audience(e *Entity) schema.Audience {
	if e.Owner == t.seat && t.seat != Nobody {
		return schema.Owner
	}
	return schema.Everyone
}

func (t *trial) shadow(e *Entity) *shadow {
	s := t.shadows[e]
	if s == nil {
		s = &shadow{value: e.Kind.Type.New()}
		e.Kind.Type.Copy(s.value, e.Value)
		e.Kind.Type.Blank(s.value, t.audience(e), t.blank)
		t.shadows[e] = s
	}
	return s
}

func (t *trial) edit(e *Entity, predicted bool) unsafe.Pointer {
	s := t.shadow(e)
	if predicted && !s.written {
		s.written, t.written = true, append(t.written, e)
	}
	return s.value
}

func (t *trial) spawn(k *Kind, owner int, predicted bool) *Entity {
	t.count()
	e := &Entity{Kind: k, Owner: owner, Value: k.Type.New()}
	t.shadows[e] = &shadow{value: e.Value}
	t.edit(e, predicted)
	return e
}

func (t *trial) remove(e *Entity, predicted bool) {
	if t.count(); predicted {
		t.outcome.Wide(uint64(e.ID))
	}
}

func (t *trial) count() {
	if t.changes++; t.changes > maxTrialChanges {
		panic("trial abandoned")
	}
}

// try returns a summary of all that rules did which a client would have to match.
func (w *World) try(player *Entity, tick int64, rules func(), blank func(*schema.Type) bool) (outcome []byte) {
	w.begin(player, tick)
	t := &trial{seat: w.step.seat, blank: blank, shadows: map[*Entity]*shadow{}}
	w.trial = t
	defer func() {
		t.outcome.Bool(recover() != nil) // if the rules are at fault, the real run panics too
		w.trial = nil
		w.end()
		for _, e := range t.written {
			e.Kind.Type.Encode(&t.outcome, t.shadows[e].value, schema.View{Audience: t.audience(e)})
		}
		outcome = t.outcome.Bytes()
	}()
	rules()
	return nil
}

// secrets lists the fields that some client is not sent, and the types of the kinds that one may not see.
func (g *Game) secrets() (secrets []*schema.Type) {
	if g.Level != nil {
		secrets = g.Level.Hidden(schema.Everyone)
	}
	for _, k := range g.Kinds {
		if !k.Builtin {
			secrets = slices.Concat(secrets, k.Type.Hidden(schema.Everyone), k.Type.Hidden(schema.Owner))
		}
		if k.Sight.Restricted {
			secrets = append(secrets, k.Type)
		}
	}
	return secrets
}

func (w *World) findHiddenReads(player *Entity, tick int64, rules func()) {
	if w.secrets == nil {
		w.secrets = append([]*schema.Type{}, w.Game.secrets()...)
	}
	if len(w.secrets) == 0 {
		return
	}
	truth := w.try(player, tick, rules, func(*schema.Type) bool { return false })
	differs := func(blank func(*schema.Type) bool) bool {
		return !bytes.Equal(truth, w.try(player, tick, rules, blank))
	}
	if !differs(func(*schema.Type) bool { return true }) || differs(func(*schema.Type) bool { return false }) {
		return
	}
	for _, secret := range w.secrets {
		if differs(func(t *schema.Type) bool { return t == secret }) {
			w.warnOnce("Control or Step reads " + secret.Path + " where the client does not receive it; send it, or read it in World.OnServer or Tick")
		}
	}
}

// trialLevel returns the level with the fields that the running trial blanks.
func (w *World) trialLevel() unsafe.Pointer {
	t, level := w.trial, w.Game.Level
	if t.level == nil {
		if t.level = w.Level; slices.ContainsFunc(level.Hidden(schema.Everyone), t.blank) {
			t.level = level.New()
			level.Copy(t.level, w.Level)
			level.Blank(t.level, schema.Everyone, t.blank)
		}
	}
	return t.level
}

// findUnmarkedWrites catches a write through a slice that was only read, or through a kept pointer.
func (w *World) findUnmarkedWrites() {
	const sweep = 16 // ticks to look at every entity, so that a large world stays playable
	for _, k := range w.Game.Kinds {
		if k.Builtin {
			continue
		}
		entities := w.All(k).entities
		stride := min(sweep, len(entities)/256+1)
		for i := int(w.Tick % int64(stride)); i < len(entities); i += stride {
			e := entities[i]
			if e == nil {
				continue
			}
			if audience := e.Audience(e.Owner); !w.Load(e, audience).Equal(e.Views[audience].Newest()) {
				w.warnOnce("an entity of kind " + k.Name + " changed without Edit, so clients are not told; write only through a pointer that Edit gave in the same tick")
			}
		}
	}
}
