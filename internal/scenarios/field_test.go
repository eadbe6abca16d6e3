package scenarios

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

// The field is the game that most scenarios play: runners who shoot, among things of every sort.

type (
	World  = tickwire.World
	Player = tickwire.Player
	ID     = tickwire.ID
)

type Input struct {
	X, Y int8 `net:"min=-1,max=1"`
	Aim  geom.Angle
	Fire bool
}

type Runner struct {
	Pos     geom.Vec2 `net:"step=1/16"`
	Presses int
	ReadyAt int64 `net:"owner"`
	Jammed  bool  `net:"-"`
}

type Bullet struct {
	Pos, Velocity geom.Vec2 `net:"step=1/16"`
	Until         int64     `net:"owner"`
}

type Slot struct {
	Count uint8
	Label string
}

type Thing struct {
	Pos     geom.Vec2 `net:"step=1/16,wrap"`
	Space   geom.Vec3 `net:"step=0.1"`
	Heading geom.Angle
	Level   float64 `net:"min=0,max=10,step=1/4"`
	Flag    bool
	Small   int8
	Big     uint64
	Name    string
	Friend  ID
	Grid    [2][2]int
	Slots   []Slot      `net:"len=8"`
	Trail   []geom.Vec2 `net:"len=1000,step=1/16"`
	Secret  int         `net:"owner"`
	Speed   geom.Vec2   `net:"-"`
}

var (
	runners = tickwire.NewKind[Runner]("runner").PredictedByOwner()
	bullets = tickwire.NewKind[Bullet]("bullet").PredictedByOwner()
	things  = tickwire.NewKind[Thing]("thing")
	bang    = tickwire.NewEvent[int64]("bang")
	point   = tickwire.NewEvent[ID]("point")
)

const (
	runSpeed    = 300.0
	bulletSpeed = 600.0
	tick        = time.Second / 30
	frame       = time.Second / 60
)

func field(parts ...tickwire.Part) tickwire.Game[Input] {
	return tickwire.Game[Input]{
		Name:    "field",
		Parts:   append([]tickwire.Part{runners, bullets.WithStep(fly), things, bang, point}, parts...),
		Join:    func(w *World, p *Player) { runners.Spawn(w, p, Runner{}) },
		Control: run,
		Tick:    drift,
	}
}

func run(w *World, p *Player, in Input) {
	for _, r := range runners.EditOwned(w, p) {
		r.Pos = r.Pos.Add(geom.V(float64(in.X), float64(in.Y)).Scale(runSpeed * w.DT()))
		if !in.Fire {
			continue
		}
		if r.Presses++; w.Tick() >= r.ReadyAt {
			r.ReadyAt = w.After(500 * time.Millisecond)
			bullets.Spawn(w, p, Bullet{r.Pos, in.Aim.Dir().Scale(bulletSpeed), w.After(time.Second)})
			bang.Send(w, w.Tick())
		}
	}
}

func fly(w *World, id ID, b *Bullet) {
	if b.Pos = b.Pos.Add(b.Velocity.Scale(w.DT())); w.Tick() >= b.Until {
		bullets.Remove(w, id)
	}
}

func drift(w *World) {
	for id, thing := range things.All(w) {
		if thing.Speed != (geom.Vec2{}) {
			things.Edit(w, id).Pos = thing.Pos.Add(thing.Speed.Scale(w.DT()))
		}
	}
}

func lag(roundTrip time.Duration) client.Conditions { return client.Conditions{RoundTrip: roundTrip} }

func over(network client.Conditions) client.Options {
	return client.Options{Network: network, Transport: client.WebSocket}
}

// onEachChannel runs a test with snapshots and inputs on the ordered channel, and then in datagrams.
func onEachChannel(t *testing.T, test func(t *testing.T, over func(client.Conditions) client.Options)) {
	t.Run("ordered", func(t *testing.T) { test(t, over) })
	t.Run("datagrams", func(t *testing.T) {
		test(t, func(network client.Conditions) client.Options {
			return client.Options{Network: network, Transport: client.WebTransport}
		})
	})
}

// settled joins, and waits until the client is on the channel that it asked for.
func settled[I any](room *ticktest.Room[I], options client.Options) *ticktest.Client[I] {
	c := room.Join(options)
	room.RunUntil("datagrams", func() bool { return c.Stats().Datagrams || options.Transport != client.WebTransport })
	room.Run(time.Second)
	return c
}

func drawn[I, T any](c *ticktest.Client[I], kind *tickwire.Kind[T]) []client.Entity[T] {
	return slices.Collect(client.Entities(c.Room, kind))
}

func mine[I, T any](c *ticktest.Client[I], kind *tickwire.Kind[T]) (own client.Entity[T]) {
	for e := range client.Entities(c.Room, kind) {
		if e.Mine {
			return e
		}
	}
	return own
}

func truth[I any](room *ticktest.Room[I], c *ticktest.Client[I]) Runner {
	runner, _ := runners.Get(room.World(), mine(c, runners).ID)
	return runner
}

// comings records each arrival and departure of a kind as "+" and "-".
func comings[I, T any](c *ticktest.Client[I], kind *tickwire.Kind[T]) *string {
	log := new(string)
	client.OnArrive(c.Room, kind, func(client.Entity[T]) { *log += "+" })
	client.OnDepart(c.Room, kind, func(client.Entity[T]) { *log += "-" })
	return log
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func between[T int | int64 | float64 | time.Duration](t *testing.T, what string, got, lowest, highest T) {
	t.Helper()
	if inside := got >= lowest && got <= highest; !inside {
		t.Errorf("%s is %v, want %v to %v", what, got, lowest, highest)
	}
}

func reason[I any](c *client.Room[I]) string {
	if err, ok := c.Err().(*client.Error); ok { //nolint:errorlint // Err is documented not to wrap
		return string(err.Reason)
	}
	return ""
}

func firstPlayer(w *World) *Player { return slices.Collect(w.Players())[0] }
