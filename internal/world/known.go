package world

import (
	"cmp"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
)

// A bot on the server, and a trial, read the real world but must know only what a client would.

// censors reports whether reads must be cut down to what the thinking bot may know.
func (w *World) censors() bool { return w.thinker != nil && w.Predictor == nil }

// Readable reports whether the running rules may know of an entity.
func (w *World) Readable(e *Entity) bool {
	return !Serves || !w.hides(e.Kind) || w.clientSees(cmp.Or(w.thinker, w.step.player), e)
}

// hides reports whether the running rules stand in for a client, which may not see all of a kind.
func (w *World) hides(k *Kind) bool {
	return k.Sight.Restricted && (w.censors() || w.trial != nil && w.step.player != nil && w.trial.blank(k.Type))
}

func (w *World) clientSees(player, e *Entity) bool {
	thinker, trial := w.thinker, w.trial
	w.thinker, w.trial = nil, nil // a sight function reads the whole world
	defer func() { w.thinker, w.trial = thinker, trial }()
	return w.Sees(player, e)
}

// censored returns an entity's value without what the thinking bot's seat is not sent.
func (w *World) censored(e *Entity) unsafe.Pointer {
	k, thinker := e.Kind, w.thinker
	if !k.Secretive && !k.Masked {
		return e.Value
	}
	value, audience := w.tables[k.Index].spare.Value, schema.Everyone
	if e.Owner == thinker.Owner {
		audience = schema.Owner
	}
	k.Type.Copy(value, e.Value)
	k.Type.Blank(value, audience, func(*schema.Type) bool { return true })
	if k.Masked {
		w.thinker = nil
		w.mask(thinker, k.Type, value, w.Find)
		w.thinker = thinker
	}
	return value
}

// KnownLevel returns the level as the running rules may know it.
func (w *World) KnownLevel() unsafe.Pointer {
	if Serves && w.trial != nil {
		return w.trialLevel()
	}
	if !Serves || !w.censors() {
		return w.Level
	}
	if w.sentLevel == nil {
		w.sentLevel, _ = w.Game.Level.Unmarshal(w.Game.Level.Marshal(w.Level, schema.Sent), schema.Sent)
	}
	return w.sentLevel
}

// Lookup returns the entity of a kind with an id, if the running rules may know of it, or nil.
func (w *World) Lookup(k *Kind, id ID) *Entity {
	if e := w.All(k).Find(id); e != nil && w.Readable(e) {
		return e
	}
	return nil
}

// Count returns how many entities of a kind the running rules may know of.
func (w *World) Count(k *Kind) (n int) {
	if !Serves || !w.hides(k) {
		return w.All(k).Len()
	}
	for e := range w.All(k).All {
		if w.Readable(e) {
			n++
		}
	}
	return n
}
