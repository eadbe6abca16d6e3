package world

import (
	"slices"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
)

// Replays is a game's choice of what its replays hold.
type Replays struct{ OwnerFields, NoSecrets bool }

// A Recording names the footage that a room is adding to, so that another server can go on with it.
type Recording struct {
	ID         string // empty if there is none
	Take       string // the newest
	Generation int    // counts the servers that have added to it
}

// ChangedOthers is Changed for the kinds with restricted sight.
func (w *World) ChangedOthers() []Change { return w.changedOthers }

// OwnerOnly reports whether nobody but an entity's owner ever sees it.
func (s *Sight) OwnerOnly() bool { return s.Restricted && !s.Team && s.Radius == nil && s.Test == nil }

// IsForOneOwner reports whether an event for everyone names what only an owner sees, and so reaches nobody else.
func (w *World) IsForOneOwner(item *Outgoing) (found bool) {
	t := item.Message.Request
	if !slices.ContainsFunc(w.Game.Kinds, func(k *Kind) bool { return !k.Builtin && k.Sight.OwnerOnly() }) || !t.Has(schema.Ref, schema.Everyone) {
		return false
	}
	value, _ := t.Unmarshal(w.Outbox.Payload(item), schema.Sent)
	t.Visit(value, schema.Everyone, func(field *schema.Type, p unsafe.Pointer) {
		if field.Class == schema.Ref && *(*ID)(p)%2 == otherIDs {
			e := w.findRecent(*(*ID)(p))
			found = found || e == nil || e.Kind.Sight.OwnerOnly()
		}
	})
	return found
}
