package world

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// A Ranking says how a game's leaderboards rank a player. Zero means that it has none.
type Ranking uint8

// The rankings.
const (
	BestScore Ranking = iota + 1
	TotalScore
)

// A Result is what the rules recorded of one match, round or run.
type Result struct {
	// ID was drawn when the match began and is part of the world, so a room that is restored and
	// finishes the same match again gives the same one.
	ID      string
	Entries []Entry // best first
	From    int64   // the tick at which a round or a run began; zero for a match
}

// An Entry is one player's part in a result.
type Entry struct {
	Standing
	Account string // empty for a bot, and for a player whom the server does not know
	Solo    bool   // a run of one's own, with no outcome
}

// An Identity is who the server knows a player to be.
type Identity struct {
	Account string
	// Progress is a value of the game's progress type, or nil if the account has none yet.
	Progress unsafe.Pointer
}

// A Progress is a player's saved document, which the rules have changed.
type Progress struct {
	Account string
	Value   unsafe.Pointer // a copy
}

// AddProgress gives the game a saved document for each player, held in an entity that its owner
// alone receives.
func (g *Game) AddProgress(decl *Decl, goType reflect.Type) error {
	g.Progress = &Kind{Builtin: true, Sight: Sight{Restricted: true}}
	return g.AddKind(decl, goType, g.Progress)
}

// Identify tells the world who a new player is.
func (w *World) Identify(player *Entity, identity Identity) {
	p := player.Player()
	if p.Bot == 0 {
		p.Account = identity.Account
	}
	if k := w.Game.Progress; k != nil {
		e := w.Spawn(k, p.Seat)
		if k.Type.Zero(e.Value); identity.Progress != nil && p.Account != "" {
			k.Type.Copy(e.Value, identity.Progress)
		}
	}
}

// SaveProgress queues a copy of a player's document to be stored.
func (w *World) SaveProgress(player *Entity) {
	k, account := w.Game.Progress, player.Player().Account
	if e := w.Owned(k, player.Owner).First(); account != "" && e != nil {
		saved := Progress{account, k.Type.New()}
		k.Type.Copy(saved.Value, e.Value)
		w.Progress = append(slices.DeleteFunc(w.Progress, func(p Progress) bool { return p.Account == account }), saved)
	}
}

func (w *World) newResultID() string {
	const top = 1 << 63 // makes every id the same length
	return strconv.FormatUint(w.random.Uint64()|top, 16) + strconv.FormatUint(w.random.Uint64()|top, 16)
}

func (w *World) mayRecord() bool {
	if w.Game.Ranking == 0 {
		panic("tickwire: to record a result, set Game.Leaderboard")
	}
	return w.ServerOnly("records a result")
}

// RecordRound records every player's standing, and begins the next round's result.
func (w *World) RecordRound() {
	if !w.mayRecord() {
		return
	}
	match := w.Match() // no client is sent the id, so nothing is marked
	result := Result{ID: match.ResultID, From: match.ResultFrom}
	for _, standing := range w.Standings() {
		result.Entries = append(result.Entries, Entry{Standing: standing, Account: w.Seat(standing.Seat).Player().Account})
	}
	w.Results, match.ResultID = append(w.Results, result), w.newResultID()
	if w.Game.Match == nil {
		match.ResultFrom = w.Tick
	}
}

// RecordRun records one player's score, and begins that player's next result.
func (w *World) RecordRun(player *Entity) {
	if !w.mayRecord() {
		return
	}
	p := player.Player()
	w.Results = append(w.Results, Result{p.ResultID, []Entry{{standingOf(player), p.Account, true}}, p.ResultFrom})
	p.ResultID, p.ResultFrom = w.newResultID(), w.Tick
}
