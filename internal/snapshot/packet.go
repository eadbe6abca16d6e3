// Package snapshot sends a world to a client as differences from what that client is known to have.
//
// Views, budgets and lost datagrams leave each client with its own knowledge of each entity, so
// every record names its own baselines: up to three earlier ticks at which the client had that
// entity. Both sides extrapolate from them in integers, and only the error travels. An entity with
// no record is unchanged, or must wait; it is never "as extrapolated".
//
//	packet:  1 | view | numbered? | tick | repeats? | ran | through | usual baselines | record...
//	record:  1                                plain body   the next handle, against the usual baselines
//	         01 gap                           plain body
//	         00 gap | 1 to 3                  body         against that many of the usual baselines
//	         00 gap | 0 | 1  kind id owner origin  body, whole
//	         00 gap | 0 | 01                               the entity is gone
//	         00 gap | 0 | 00 baselines        body
//
// On the ordered channel a packet counts as known as soon as it is sent. A numbered packet counts
// once it is acknowledged, and until then its entities are sent again.
package snapshot

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	maxHandles = 1 << 22
	maxTicks   = 1 << 53
)

// baselines are ticks, newest first, with zeros for those that are missing.
type baselines = [3]int64

// A Header starts a packet.
type Header struct {
	View     int
	Numbered bool
	Sequence int64
	Tick     int64
	// Lead is set on the one packet of each snapshot that holds all that the client predicts from.
	Lead bool
	// Ran is the tick of the client's last input that has run, and Received of the last that arrived.
	Ran, Received int64
	// Through is the last tick whose new entities the client has, once it has this packet.
	Through int64

	usual baselines
	// repeats makes "the next handle" the next of those that the last ordered packet left in place.
	repeats bool
}

// code takes the tick of the previous ordered packet, and the newest tick and sequence of any.
func (h *Header) code(s bits.Stream, ordered, tick, sequence int64) {
	s.Flag(true)
	bits.Small(s, &h.View, 0, wire.MaxViews-1)
	if s.Bool(&h.Numbered) {
		bits.Fixed(s, &h.Sequence, 16)
		bits.Fixed(s, &h.Tick, 16)
		h.Sequence, h.Tick = wire.Expand(h.Sequence, sequence), wire.Expand(h.Tick, tick)
		s.Bool(&h.Lead)
		ahead := h.Received - h.Tick
		bits.Number(s, &ahead)
		h.Received = h.Tick + ahead
	} else {
		gap := h.Tick - ordered - 1
		bits.Small(s, &gap, 0, maxTicks)
		h.Tick, h.Lead = ordered+gap+1, true
		s.Bool(&h.repeats)
	}
	codeAge(s, &h.Ran, h.Tick)
	codeAge(s, &h.Through, h.Tick)
	pace := h.Tick - ordered
	if even := (baselines{ordered, ordered - pace, ordered - 2*pace}); !h.Numbered && s.Flag(h.usual == even) {
		h.usual = even
	} else {
		codeBaselines(s, &h.usual, h.Tick, true)
	}
}

// codeAge codes a tick by how long before another it is.
func codeAge(s bits.Stream, tick *int64, from int64) {
	age := from - *tick
	bits.Small(s, &age, 0, maxTicks)
	*tick = from - age
}

func codeBaselines(s bits.Stream, b *baselines, tick int64, mayBeEmpty bool) {
	for i := range b {
		if (i > 0 || mayBeEmpty) && !s.Flag(b[i] != 0) {
			return
		}
		codeAge(s, &b[i], tick-1)
		tick = b[i]
	}
}

// ViewOf returns the view that a packet is for.
func ViewOf(packet []byte) int {
	r := bits.NewReader(packet)
	r.Bool()
	return r.Count(0, wire.MaxViews-1)
}

// An Arrival introduces an entity.
type Arrival struct {
	Kind  int
	ID    world.ID
	Owner int
	// Origin is set only for the client that predicted the spawn.
	Origin world.Origin
}

func (a *Arrival) code(s bits.Stream, game *world.Game, tick int64) {
	owner := a.Owner + 1
	bits.Small(s, &a.Kind, 3, len(game.Kinds)-1)
	bits.Number(s, &a.ID)
	bits.Small(s, &owner, 3, world.MaxSeats)
	a.Owner = owner - 1
	if game.Kinds[a.Kind].Prediction != world.Unpredicted && s.Bool(&a.Origin.Predicted) {
		codeAge(s, &a.Origin.Input, tick)
		bits.Small(s, &a.Origin.Ordinal, 0, maxHandles)
	}
}
