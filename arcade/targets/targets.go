// Package targets is a shooting gallery: ten seconds, one target, and everyone aiming at it.
//
// # Two hits on one target
//
// The shortest reaction time wins, measured on each shooter's own screen: from the tick at which
// the target appeared to the tick that the screen showed at the click. A slow link delays both
// alike, so it costs nothing. An exact tie is decided by a coin.
//
// A hit is therefore only a claim at first, since a quicker one may still be on its way. It is
// settled as soon as every player's screen has passed the moment of that hit, so a lone player
// never waits, and at the latest 400 ms after that moment. That is also as far back as the server
// believes a client about what it saw, which bounds both the lag that is made up for and what a
// forged client can gain.
package targets

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/rivalry"
	"github.com/tickwire/tickwire/geom"
)

const (
	CrosshairRadius = 5
	TargetRadius    = 10
	goldenChance    = 0.15
	goldenPoints    = 3
	RoundLength     = 10 * time.Second
	pauseLength     = time.Second
	longestWait     = 400 * time.Millisecond
)

// FieldWidth and FieldHeight are also the range of Input.Aim.
const FieldWidth, FieldHeight = 300, 200

var field = geom.Rect{Max: geom.V(FieldWidth, FieldHeight)}

// Input is what a player sends each tick.
type Input struct {
	Aim  geom.Vec2 `net:"min=0,max=300,step=1/16,hold"`
	Fire bool
}

// A Crosshair is where one player aims.
type Crosshair struct {
	Pos    geom.Vec2 `net:"step=1/16"`
	Firing bool      `net:"owner"` // a button that is held down shoots once
}

// A Target is what everyone aims at.
type Target struct {
	Pos     geom.Vec2
	Golden  bool
	ShownAt int64 `net:"-"`
	Claim   Claim `net:"-"`
}

// Times are the ticks at which the latest round ends, and after which a click starts another.
// Both are zero before the first.
type Times struct {
	EndsAt, ReadyAt int64
}

// A Shot is a click, on the target or not.
type Shot struct {
	Seat int
	Pos  geom.Vec2
	Hit  bool
}

// The game's parts.
var (
	Crosshairs = tickwire.NewKind[Crosshair]("crosshair").PredictedByOwner()
	Targets    = tickwire.NewKind[Target]("target").Rewound()
	Round      = tickwire.NewState[Times]()
	Fired      = tickwire.NewEvent[Shot]("fired")
	Scored     = tickwire.NewEvent[Score]("scored")
)

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "targets",
	Leaderboard: tickwire.BestScore,
	Replays:     &tickwire.Replays{},
	Parts:       []tickwire.Part{Crosshairs, Targets, Round, Fired, Scored},
	TickRate:    60,
	MaxPlayers:  8,
	MaxRewind:   longestWait,
	Bot:         tickwire.NewBot(think).FillTo(botsFillTo),
	Join:        join,
	Control:     control,
	Tick:        tick,
}

func join(w *tickwire.World, p *tickwire.Player) {
	Crosshairs.Spawn(w, p, Crosshair{Pos: field.Center()})
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, crosshair := range Crosshairs.EditOwned(w, p) {
		clicked := in.Fire && !crosshair.Firing
		*crosshair = Crosshair{Pos: field.Inset(CrosshairRadius).Clamp(in.Aim), Firing: in.Fire}
		switch round := Round.Get(w); {
		case clicked && w.Tick() < round.EndsAt:
			shoot(w, p, crosshair.Pos)
		case clicked && w.Tick() >= round.ReadyAt:
			Fired.Send(w, Shot{Seat: p.Seat(), Pos: crosshair.Pos})
			w.OnServer(func() { startRound(w) })
		}
	}
}

func shoot(w *tickwire.World, p *tickwire.Player, at geom.Vec2) {
	shot, sight := Shot{Seat: p.Seat(), Pos: at}, geom.Circle{Center: at, Radius: CrosshairRadius}
	for id, target := range Targets.Seen(w, p) {
		if sight.Overlaps(geom.Circle{Center: target.Pos, Radius: TargetRadius}) {
			shot.Hit = true
			w.OnServer(func() { claim(w, p, Targets.Edit(w, id)) })
		}
	}
	Fired.Send(w, shot)
}

func startRound(w *tickwire.World) {
	rivalry.KeepClose(w, botsFillTo, closeRound)
	*Round.Edit(w) = Times{EndsAt: w.After(RoundLength), ReadyAt: w.After(RoundLength + pauseLength)}
	for p := range w.Players() {
		p.SetScore(0)
	}
	showTarget(w, field.Center())
}

func tick(w *tickwire.World) {
	running := w.Tick() < Round.Get(w).EndsAt
	for id, target := range Targets.All(w) {
		switch {
		case target.Claim.Player == 0 && !running:
			Targets.Remove(w, id)
		case target.Claim.Player != 0 && isSettled(w, target.Claim):
			Targets.Remove(w, id)
			award(w, target)
			if running {
				showTarget(w, target.Pos)
			}
		}
		if Targets.Count(w) == 0 { // the round is over, and its last claim is settled
			w.RecordRound()
		}
	}
}

// showTarget puts a new target well away from the last, so that a double click cannot hit both.
func showTarget(w *tickwire.World, last geom.Vec2) {
	area, pos := field.Inset(TargetRadius), last
	for pos.Dist(last) < 5*TargetRadius {
		size := area.Max.Sub(area.Min)
		pos = area.Min.Add(geom.V(w.Rand().Float64()*size.X, w.Rand().Float64()*size.Y))
	}
	Targets.Spawn(w, nil, Target{Pos: pos, Golden: w.Rand().Float64() < goldenChance, ShownAt: w.Tick()})
}
