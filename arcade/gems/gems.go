// Package gems is a hunt in the dark. One gem lies somewhere on a map whose edges wrap round, and
// the server tells a player of it only within the view distance, so no page can show it sooner.
package gems

import (
	"errors"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	maxPlayers = 6
	BallRadius = 16
	gemRadius  = 14
	topSpeed   = 260 // units a second
	grip       = 6   // how quickly a ball takes up the speed that it is steered to, per second
)

// Options are what a room's creator chooses.
type Options struct {
	Gems         int  `net:"min=1,max=50"`
	FirstTo      bool // play until someone has that many, not until that many are taken
	MapSize      int  `net:"min=400,max=2000"`
	ViewDistance int  `net:"min=50,max=500"`
	// Bots is how well those that fill the room play. Zero is a room without.
	Bots tickwire.Difficulty `net:"min=0,max=3"`
}

// A Ball is one player's piece.
type Ball struct {
	Pos geom.Vec2 `net:"step=1/16,wrap"`
	Vel geom.Vec2 `net:"owner"`
}

// A Gem is worth a point.
type Gem struct {
	Pos geom.Vec2
}

// Input is what a player sends each tick.
type Input struct {
	Steer geom.Vec2 `net:"min=-1,max=1,step=1/16"`
}

// A Find is a gem that has been taken.
type Find struct {
	Seat int
	Pos  geom.Vec2
}

// A Jump is a ball that a collision has thrown across the map.
type Jump struct {
	Seat     int
	From, To geom.Vec2
}

// The game's parts.
var (
	Settings = tickwire.NewOptions(Options{Gems: 7, MapSize: 900, ViewDistance: 150, Bots: tickwire.Normal}).WithCheck(checkOptions)
	Balls    = tickwire.NewKind[Ball]("ball").PredictedByOwner()
	Gems     = tickwire.NewKind[Gem]("gem").VisibleWithin(viewDistance, func(g Gem) geom.Vec2 { return g.Pos })
	Hunt     = tickwire.NewState[struct{ Taken int }]()
	Found    = tickwire.NewEvent[Find]("found")
	Jumped   = tickwire.NewEvent[Jump]("jumped")
)

// Game is the rules.
var Game = tickwire.Game[Input]{
	Name:        "gems",
	Leaderboard: tickwire.TotalScore,
	Replays:     &tickwire.Replays{OwnerFields: true},
	Parts:       []tickwire.Part{Settings, Balls, Gems, Hunt, Found, Jumped},
	MaxPlayers:  maxPlayers,
	Match:       &tickwire.Match{Start: start},
	Chat:        true,
	Bot:         tickwire.NewBot(think).StandingIn(),
	Open:        open,
	Control:     control,
	Tick:        tick,
}

func checkOptions(o Options) error {
	if 2*o.ViewDistance > o.MapSize {
		return errors.New("the view distance can be at most half the map size")
	}
	return nil
}

func open(w *tickwire.World) {
	w.SetWrap(geom.Vec3{X: mapSize(w), Y: mapSize(w)})
	if difficulty := Settings.Get(w).Bots; difficulty != 0 {
		w.FillWithBots(botsFillTo, difficulty)
	}
}

func start(w *tickwire.World) {
	Hunt.Edit(w).Taken = 0
	for id := range Balls.All(w) {
		Balls.Remove(w, id)
	}
	for id := range Gems.All(w) {
		Gems.Remove(w, id)
	}
	for p := range w.Players() {
		Balls.Spawn(w, p, Ball{Pos: lonelyPlace(w)})
	}
	Gems.Spawn(w, nil, Gem{Pos: lonelyPlace(w)})
	lookFromBalls(w)
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	wanted := in.Steer.Limit(1).Scale(topSpeed)
	for _, ball := range Balls.EditOwned(w, p) {
		ball.Vel = ball.Vel.Add(wanted.Sub(ball.Vel).Scale(grip * w.DT()))
		if wanted == (geom.Vec2{}) && ball.Vel.Len() < 1 {
			ball.Vel = geom.Vec2{}
		}
		ball.Pos = wrap(w, ball.Pos.Add(ball.Vel.Scale(w.DT())))
	}
}

func tick(w *tickwire.World) {
	for id, gem := range Gems.All(w) {
		if ball, gap := nearestBall(w, gem.Pos, 0); gap < BallRadius+gemRadius {
			Gems.Remove(w, id)
			score(w, Balls.Owner(w, ball), gem)
		}
	}
	for id, ball := range Balls.All(w) {
		if other, gap := nearestBall(w, ball.Pos, id); gap < 2*BallRadius {
			jump(w, id)
			jump(w, other)
		}
	}
	lookFromBalls(w)
}

func score(w *tickwire.World, p *tickwire.Player, gem Gem) {
	p.AddScore(1)
	Hunt.Edit(w).Taken++
	Found.Send(w, Find{Seat: p.Seat(), Pos: gem.Pos})

	options, progress := Settings.Get(w), Hunt.Get(w).Taken
	if options.FirstTo {
		progress = p.Score()
	}
	if progress >= options.Gems {
		w.EndMatch()
	} else {
		Gems.Spawn(w, nil, Gem{Pos: lonelyPlace(w)})
	}
}

func jump(w *tickwire.World, id tickwire.ID) {
	to := lonelyPlace(w)
	ball := Balls.Teleport(w, id)
	Jumped.Send(w, Jump{Seat: Balls.Owner(w, id).Seat(), From: ball.Pos, To: to})
	*ball = Ball{Pos: to}
}

func lookFromBalls(w *tickwire.World) {
	for id, ball := range Balls.All(w) {
		Balls.Owner(w, id).SetViewpoint(ball.Pos)
	}
}
