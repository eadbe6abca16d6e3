package world

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unsafe"
)

// A Phase is a stage of the match lifecycle.
//
//	Waiting --host starts--> Loading --all loaded, or time-out--> Countdown --> Playing
//	                            ^                                                  |
//	                            +--- all want a rematch, or host starts --- Results <
type Phase uint8

// The phases. A game without the lifecycle is always Playing.
const (
	Playing Phase = iota
	Waiting
	Loading
	Countdown
	Results
)

func (p Phase) String() string {
	return [...]string{"playing", "waiting", "loading", "countdown", "results"}[p]
}

// MatchRules is a game's choice of lifecycle.
type MatchRules struct {
	MinPlayers, Teams  int
	LateJoin           bool
	Loading, Countdown time.Duration
	Rematch            time.Duration
	Start              func(*World)
}

// Match is the state of the lifecycle.
type Match struct {
	Phase      Phase
	Until      int64 // the tick at which a timed phase ends
	Host       int   // a seat
	MinPlayers int
	Round      int
	ResultID   string     `net:"-"`
	ResultFrom int64      `net:"-"`
	Recording  Recording  `net:"-"`
	Standings  []Standing `net:"len=16384"`
	Ends       int64      // the tick at which play runs out of time, or zero
	// Banked makes up each team's score beside those of its present players.
	Banked []TeamPoints `net:"len=16384"`
}

// Match returns the state of the lifecycle, for reading.
func (w *World) Match() *Match { return (*Match)(w.Single(w.Game.Kinds[MatchKind]).Value) }

func (w *World) editMatch() *Match { return (*Match)(w.Edit(w.Single(w.Game.Kinds[MatchKind]))) }

// Playing reports whether the rules run at a tick. A client knows the end of the countdown ahead,
// so it predicts the very first move.
func (w *World) Playing(tick int64) bool {
	m := w.Match()
	return (m.Phase == Playing || m.Phase == Countdown) && tick >= m.Until
}

// Joinable reports whether the lifecycle lets a newcomer take a seat now.
func (w *World) Joinable() bool {
	phase := w.Match().Phase
	return w.Game.Match == nil || w.Game.Match.LateJoin || phase == Waiting || phase == Results
}

// OpenMatch puts a new room in its lobby.
func (w *World) OpenMatch() {
	if rules := w.Game.Match; rules != nil {
		*w.editMatch() = Match{Phase: Waiting, Host: Nobody, MinPlayers: rules.MinPlayers}
	}
	w.editMatch().ResultID = w.newResultID()
}

// AdvanceMatch makes the changes of host and phase that are due.
func (w *World) AdvanceMatch() {
	rules, m := w.Game.Match, w.Match()
	if rules == nil {
		return
	}
	host, present, ready, bots := Nobody, 0, 0, 0
	for e := range w.Players().All {
		if p := e.Player(); p.House {
			bots++
		} else if !p.Dropped {
			if present++; host == Nobody || p.Seat == m.Host {
				host = p.Seat
			}
			if p.Ready {
				ready++
			}
		}
	}
	if host != m.Host && w.Seat(m.Host) == nil { // a dropped host keeps the role with the seat
		w.editMatch().Host = host
	}
	switch {
	case m.Phase != Waiting && w.Players().Len() == 0:
		w.enter(Waiting, 0)
	case m.Phase == Loading && w.Players().Len() < rules.MinPlayers:
		w.enter(Waiting, 0)
	case m.Phase == Loading && (ready+bots == w.Players().Len() || w.Tick >= m.Until):
		w.startMatch()
	case m.Phase == Countdown && w.Tick >= m.Until:
		w.editMatch().Phase = Playing
	case m.Phase == Playing && m.Ends != 0 && w.Tick >= m.Ends:
		w.EndMatch()
	case m.Phase == Results && (ready == present || rules.Rematch > 0 && w.Tick >= m.Until) && present > 0 && present+bots >= rules.MinPlayers:
		w.enter(Loading, rules.Loading)
	}
}

func (w *World) enter(phase Phase, lasts time.Duration) {
	m := w.editMatch()
	m.Phase, m.Until, m.Ends = phase, w.Tick+w.Game.WholeTicks(lasts), 0
	for e := range w.Players().All {
		(*Player)(w.Edit(e)).Ready = false
	}
}

func (w *World) startMatch() {
	w.enter(Countdown, w.Game.Match.Countdown)
	m := w.editMatch()
	m.Round, m.Standings, m.Banked, m.ResultID = m.Round+1, nil, nil, w.newResultID()
	for e := range w.Players().All {
		(*Player)(w.Edit(e)).Score = 0
	}
	w.evenTeams()
	if w.Game.Match.Start != nil {
		w.Game.Match.Start(w)
	}
}

// StartMatch begins loading, unless a match is under way.
func (w *World) StartMatch() {
	m := w.Match()
	enough := max(w.Players().Len(), w.Settings().BotFill) >= m.MinPlayers // bots may be about to fill it
	if (m.Phase == Waiting || m.Phase == Results) && enough && w.ServerOnly("starts the match") {
		w.enter(Loading, w.Game.Match.Loading)
	}
}

// EndMatchAfter sets how much play is left. The countdown does not count.
func (w *World) EndMatchAfter(d time.Duration) {
	if w.Game.Match == nil {
		panic("tickwire: EndMatchAfter needs a match lifecycle; set Game.Match")
	}
	if m := w.Match(); (m.Phase == Playing || m.Phase == Countdown) && w.ServerOnly("sets the match's end") {
		w.OnServer(func() { w.editMatch().Ends = max(w.Tick, m.Until) + max(w.Game.WholeTicks(d), 1) })
	}
}

// EndMatch ranks the players by score, each team as one, and shows the results.
func (w *World) EndMatch() {
	if w.Game.Match == nil {
		panic("tickwire: EndMatch needs a match lifecycle; set Game.Match")
	}
	if phase := w.Match().Phase; phase != Playing && phase != Countdown || !w.ServerOnly("ends the match") {
		return
	}
	w.OnServer(func() {
		w.enter(Results, w.Game.Match.Rematch)
		if w.editMatch().Standings = w.Standings(); w.Game.Ranking != 0 {
			w.RecordRound()
		}
	})
}

// The names of the calls that drive the lifecycle.
const (
	StartCall = "$start"
	ReadyCall = "$ready"
	KickCall  = "$kick"
)

// AddMatch gives the game a lifecycle.
func (g *Game) AddMatch(rules MatchRules) error {
	g.Match = &rules
	return errors.Join(
		addBuiltinCall(g, StartCall, func(w *World, player *Entity, _ struct{}) error { return w.hostStarts(player) }),
		addBuiltinCall(g, ReadyCall, (*World).playerIsReady),
		addBuiltinCall(g, KickCall, (*World).hostKicks),
	)
}

func addBuiltinCall[T any](g *Game, name string, handle func(*World, *Entity, T) error) error {
	return g.AddMessage(&Decl{Name: name}, reflect.TypeFor[T](), reflect.TypeFor[struct{}](), &Message{
		Class: Call, Builtin: true,
		FromPlayer: func(w *World, player *Entity, request, _ unsafe.Pointer) error {
			return handle(w, player, *(*T)(request))
		},
	})
}

func (w *World) hostStarts(player *Entity) error {
	switch m := w.Match(); {
	case player.Owner != m.Host:
		return errors.New("only the host can start the match")
	case m.Phase != Waiting && m.Phase != Results:
		return errors.New("the match has already started")
	case w.Players().Len() < m.MinPlayers:
		return errors.New("the match needs at least " + strconv.Itoa(m.MinPlayers) + " players")
	}
	w.StartMatch()
	return nil
}

// playerIsReady names its phase, so that a late "loaded" is not taken as a wish for a rematch.
func (w *World) playerIsReady(player *Entity, phase Phase) error {
	if phase == w.Match().Phase && (phase == Loading || phase == Results) {
		(*Player)(w.Edit(player)).Ready = true
	}
	return nil
}

// hostKicks names a player, not a seat, which someone else may have taken meanwhile.
func (w *World) hostKicks(player *Entity, target ID) error {
	switch {
	case player.Owner != w.Match().Host:
		return errors.New("only the host can remove a player")
	case target == player.ID || w.Players().Find(target) == nil || slices.ContainsFunc(w.Kicks, func(k Kick) bool { return k.Player == target }):
		return errors.New("there is no such other player")
	}
	if w.Players().Find(target).Player().Filler { // or another would take its place at once
		w.EditSettings().BotFill = w.Players().Len() - 1 - len(w.Kicks)
	}
	w.Kicks = append(w.Kicks, Kick{target, "the host removed you from the room"})
	return nil
}
