package tickwire

import (
	"errors"
	"reflect"

	"github.com/tickwire/tickwire/internal/world"
)

// A Ranking says how a game's leaderboards rank a player.
type Ranking = world.Ranking

// The rankings.
const (
	BestScore  = world.BestScore  // by the best of their results
	TotalScore = world.TotalScore // by the sum of them
)

// Replays says what a game's replays hold beside what every player is sent. They never hold chat,
// an event for one player, a server-only field or a progress document.
type Replays struct {
	// OwnerFields adds what only an owner is sent, and lets a viewer watch from any seat.
	OwnerFields bool
	// NoSecrets is for a game with no [Match]. If its replays show more than a spectator sees, they
	// wait until the room has closed. With NoSecrets, each opens as soon as its result is recorded.
	NoSecrets bool
}

// RecordRound stores every player's score and outcome as one result, for a game with rounds of its
// own. [World.EndMatch] does it for a [Match]. It needs [Game.Leaderboard], and never waits.
func (w *World) RecordRound() {
	if world.Serves {
		w.core().RecordRound()
	}
}

// RecordScore stores the player's score as a result of their own, for a game that never ends: call
// it when a life or a visit does, and then reset the score. It needs [Game.Leaderboard].
func (p *Player) RecordScore() {
	if world.Serves {
		p.entity().World.RecordRun(p.entity())
	}
}

// Progress is a small document that is kept for each account, from one visit to the next.
// A player's own client receives it too. A game has at most one.
type Progress[T any] struct{ decl *world.Decl }

// NewProgress declares the document, which starts as its zero value. It is stored by field name,
// so fields can be added later.
func NewProgress[T any]() *Progress[T] { return &Progress[T]{world.NewDecl("$progress")} }

func (d *Progress[T]) addTo(g *world.Game) error {
	if g.Progress != nil {
		return errors.New("its Parts lists two progress documents; merge them into one")
	}
	return g.AddProgress(d.decl, reflect.TypeFor[T]())
}

func (d *Progress[T]) of(p *Player) *world.Entity {
	w := p.entity().World
	if e := w.Owned(w.Game.Kind(d.decl), p.Seat()).First(); e != nil && w.Readable(e) {
		return e
	}
	return nil
}

// Get returns a player's document, which is loaded by the time that Join runs.
func (d *Progress[T]) Get(p *Player) (document T) {
	if e := d.of(p); e != nil {
		return *(*T)(e.World.Read(e))
	}
	return document
}

// Set changes a player's document, and stores it without waiting. For a bot, or a player whom the
// server does not know, it lasts only as long as the seat.
func (d *Progress[T]) Set(p *Player, document T) {
	if e := d.of(p); world.Serves && e != nil && e.World.ServerOnly("saves progress") {
		*(*T)(e.World.Edit(e)) = document
		e.World.SaveProgress(p.entity())
	}
}
