package tickwire_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/server"
)

// serve runs a game on loopback, and returns a function that joins it.
func serve[I any](game tickwire.Game[I]) (join func(name string) *client.Room[I], stop func()) {
	games, err := server.New(server.Config{Games: []tickwire.AnyGame{game}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	web := httptest.NewServer(games)
	return func(name string) *client.Room[I] {
		room, err := client.Join(context.Background(), web.URL, game, client.Options{Name: name})
		if err != nil {
			log.Fatal(err)
		}
		return room
	}, func() { _ = games.Close(); web.Close() }
}

// A whole game: each player walks along a line, until its end.
func Example() {
	type Walker struct{ Pos geom.Vec2 }
	type Input struct {
		Walk int8 `net:"min=-1,max=1"`
	}
	walkers := tickwire.NewKind[Walker]("walker").PredictedByOwner()
	join, stop := serve(tickwire.Game[Input]{
		Name:  "walk",
		Parts: []tickwire.Part{walkers},
		Join:  func(w *tickwire.World, p *tickwire.Player) { walkers.Spawn(w, p, Walker{}) },
		Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
			for _, walker := range walkers.EditOwned(w, p) {
				walker.Pos.X = min(walker.Pos.X+float64(in.Walk)*100*w.DT(), 10)
			}
		},
	})
	defer stop()

	room := join("Ada")
	ctx, arrived := context.WithCancel(context.Background())
	defer arrived()
	_ = room.Run(ctx, func() {
		room.Input(Input{Walk: 1})
		for _, walker := range walkers.All(room.World()) {
			if walker.Pos.X == 10 {
				fmt.Println(room.Me().Name(), "is at", walker.Pos.X)
				arrived()
			}
		}
	})
	// Output: Ada is at 10
}

func ExampleNewCall() {
	type Shop struct{ Sold int }
	shop, buy := tickwire.NewState[Shop](), tickwire.NewCall[string, int]("buy")
	join, stop := serve(tickwire.Game[struct{}]{Name: "shop", Parts: []tickwire.Part{
		shop,
		buy.Handle(func(w *tickwire.World, _ *tickwire.Player, item string) (receipt int, err error) {
			if item != "rope" {
				return 0, errors.New("we have no " + item)
			}
			shop.Edit(w).Sold++
			return shop.Get(w).Sold, nil
		}),
	}})
	defer stop()

	room := join("Ada")
	ctx, answered := context.WithCancel(context.Background())
	defer answered()
	client.Call(room, buy, "rope", func(receipt int, err error) { fmt.Println(receipt, err) })
	client.Call(room, buy, "cheese", func(_ int, err error) { fmt.Println(err); answered() })
	_ = room.Run(ctx, func() {})
	// Output:
	// 1 <nil>
	// we have no cheese
}

func ExampleKind_VisibleToOwner() {
	type Card struct{ Rank int }
	cards := tickwire.NewKind[Card]("card").VisibleToOwner()
	join, stop := serve(tickwire.Game[struct{}]{
		Name: "cards", Parts: []tickwire.Part{cards},
		Join: func(w *tickwire.World, p *tickwire.Player) { cards.Spawn(w, p, Card{Rank: 7 + p.Seat()}) },
	})
	defer stop()

	first, second := join("Ada"), join("Grace")
	defer first.Leave()
	for _, card := range cards.All(second.World()) {
		fmt.Println("the second player is sent only the", card.Rank)
	}
	// Output: the second player is sent only the 8
}

func ExampleGame_Compile() {
	type Ship struct{ Speed float32 }
	_, err := tickwire.Game[struct{}]{Name: "ships", Parts: []tickwire.Part{tickwire.NewKind[Ship]("ship")}}.Compile()
	fmt.Println(err)
	// Output: game "ships": Ship.Speed: float32 drifts apart between server and browser; use float64, with a step tag to send fewer bits
}
