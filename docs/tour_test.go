package docs_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/ticktest"
)

// The duel is the game that the manual takes its examples from.

type Fighter struct {
	Pos     geom.Vec2  `net:"step=1/16"` // others see it to 1/16 unit
	Facing  geom.Angle // interpolated the short way round
	HP      int
	ReadyAt int64 `net:"owner"` // only its owner receives it
	Grudges int   `net:"-"`     // never leaves the server
}

type Input struct {
	Walk int8 `net:"min=-1,max=1"`
	Aim  geom.Angle
	Fire bool
}

type Coin struct{ Pos geom.Vec2 }

var (
	Fighters = tickwire.NewKind[Fighter]("fighter").PredictedByOwner().Rewound()
	Coins    = tickwire.NewKind[Coin]("coin")
	Bang     = tickwire.NewEvent[geom.Vec2]("bang")
	Heal     = tickwire.NewCall[struct{}, int]("heal")
	Motto    = tickwire.NewService[string, string]("motto")
	Notice   = tickwire.NewEvent[string]("notice")
)

var Game = tickwire.Game[Input]{
	Name: "duel",
	Parts: []tickwire.Part{
		Fighters, Bang, Notice, Heal.Handle(heal), Motto.OnReply(announce),
		Coins.VisibleWithin(func(*tickwire.World) float64 { return 300 }, func(c Coin) geom.Vec2 { return c.Pos }),
	},
	Join:    join,
	Control: control,
	Bot:     tickwire.NewBot(think).FillTo(2),
}

func join(w *tickwire.World, p *tickwire.Player) {
	start := geom.V(500*float64(p.Seat()), 0)
	Fighters.Spawn(w, p, Fighter{Pos: start, HP: 30})
	Coins.Spawn(w, nil, Coin{start})
	p.SetViewpoint(start)
	Motto.Ask(w, p.Name())
}

func control(w *tickwire.World, p *tickwire.Player, in Input) {
	for _, me := range Fighters.EditOwned(w, p) {
		me.Pos.Y += float64(in.Walk) * 200 * w.DT()
		me.Facing = in.Aim
		if in.Fire && w.Tick() >= me.ReadyAt {
			me.ReadyAt = w.After(500 * time.Millisecond)
			Bang.Send(w, me.Pos) // heard at once by the shooter, and only once
			w.OnServer(func() { shoot(w, p, geom.Ray{From: me.Pos, Dir: in.Aim.Dir()}) })
		}
	}
}

func shoot(w *tickwire.World, shooter *tickwire.Player, ray geom.Ray) {
	for id, seen := range Fighters.Seen(w, shooter) {
		_, hit := ray.HitCircle(geom.Circle{Center: seen.Pos, Radius: 10})
		if hit && Fighters.Owner(w, id) != shooter {
			Fighters.Edit(w, id).HP -= 10
		}
	}
}

func heal(w *tickwire.World, from *tickwire.Player, _ struct{}) (hp int, err error) {
	for _, me := range Fighters.EditOwned(w, from) {
		if me.HP == 30 {
			return 0, errors.New("you are not hurt")
		}
		me.HP, hp = me.HP+5, me.HP+5
	}
	return hp, nil
}

func announce(w *tickwire.World, name, motto string, err error) {
	if err == nil {
		Notice.Send(w, name+": "+motto)
	}
}

type Mind struct{ NextShot int64 }

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) (in Input) {
	for _, self := range Fighters.Owned(w, me) {
		for id, other := range Fighters.All(w) {
			if Fighters.Owner(w, id) != me && w.Tick() >= mind.NextShot {
				in = Input{Aim: other.Pos.Sub(self.Pos).Angle(), Fire: true}
				mind.NextShot = w.After(3 * time.Second / time.Duration(me.Difficulty()))
			}
		}
	}
	return in
}

func TestAShotAtWhatIsDrawnHits(t *testing.T) {
	room := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	shooter := room.Join(client.Options{Network: ticktest.Home})
	runner := room.Join(client.Options{Network: ticktest.Home})
	runner.Input(Input{Walk: 1})
	shooter.OnFrame = func() {
		for target := range client.Entities(shooter.Room, Fighters) {
			if !target.Mine {
				shooter.Input(Input{Aim: target.Value.Pos.Angle(), Fire: true})
			}
		}
	}
	room.RunUntil("three hits", func() bool {
		for _, fighter := range Fighters.Owned(room.World(), runner.Me()) {
			return fighter.HP == 0
		}
		return false
	})
}

func mount(mux *http.ServeMux) (*server.Server, error) {
	games, err := server.New(server.Config{Games: []tickwire.AnyGame{Game}})
	if err != nil {
		return nil, err
	}
	mux.Handle("/tickwire/", games)
	return games, Setup(games, mux)
}

func Setup(s *server.Server, _ *http.ServeMux) error {
	return server.Provide(s, Motto, func(_ context.Context, _ *server.Room, name string) (string, error) {
		return "long live " + name, nil // this may block, and may use secrets
	})
}

func play(ctx context.Context, url string, heard func(string)) error {
	room, err := client.Join(ctx, url, Game, client.Options{Name: "Ada"})
	if err != nil {
		return err
	}
	client.On(room, Notice, heard)
	return room.Run(ctx, func() { room.Input(Input{Walk: 1}) })
}

func TestAMountedServerAndTheGoClient(t *testing.T) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	mux := http.NewServeMux()
	games, err := mount(mux)
	if err != nil {
		t.Fatal(err)
	}
	defer games.Close()
	web := httptest.NewServer(mux)
	defer web.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if err := play(ctx, web.URL, func(notice string) {
		if notice == "Ada: long live Ada" {
			cancel()
		}
	}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestTheBotHurtsAndTheCallHeals(t *testing.T) {
	room := ticktest.New(t, Game, ticktest.Config{})
	player, hp := room.Join(client.Options{}), 0
	room.Run(2 * time.Second)
	client.Call(player.Room, Heal, struct{}{}, func(reply int, _ error) { hp = reply })
	room.Run(time.Second)
	if coins := Coins.Count(player.World()); hp != 25 || coins != 1 {
		t.Errorf("the player has %d hit points and sees %d coins", hp, coins)
	}
}
