package scenarios

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/driver"
	"github.com/tickwire/tickwire/ticktest"
)

func TestAnEntityGivenAwayAndBackInOneTickStaysInSync(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, client.Options{})
	var id ID
	room.Do(func(w *World) { id = things.Spawn(w, firstPlayer(w), Thing{Secret: 1}) })
	room.Run(200 * time.Millisecond)
	room.Do(func(w *World) {
		things.Give(w, id, nil)
		things.Give(w, id, firstPlayer(w))
		things.Edit(w, id).Secret = 5
	})
	room.Converge(c)
}

func TestGivingDuringAVisitVisitsEachEntityOnce(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	room.Join(client.Options{})
	room.Do(func(w *World) {
		p, loot := firstPlayer(w), things.Spawn(w, nil, Thing{})
		want := []ID{things.Spawn(w, p, Thing{}), things.Spawn(w, p, Thing{})}
		var got []ID
		for id := range things.Owned(w, p) {
			got = append(got, id)
			things.Give(w, loot, p)
		}
		equal(t, "the visit", fmt.Sprint(got), fmt.Sprint(want))
	})
}

// The page applies Replaced first, and takes a change to an empty slot for an arrival.
func TestAReplacedEntityIsNotAlsoChangedInThatFrame(t *testing.T) {
	type Cart struct {
		Pos   geom.Vec2
		Shown bool
	}
	carts := tickwire.NewKind[Cart]("cart").PredictedByOwner()
	game := field(carts.VisibleIf(func(_ *World, _ *Player, _ ID, c Cart) bool { return c.Shown }))
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	c.Netcode().Interpolation = client.Fixed
	var id ID
	room.Do(func(w *World) { id = carts.Spawn(w, nil, Cart{Shown: true}) })
	room.Run(3 * time.Second)
	c.FrameRate = 0
	room.Do(func(w *World) { carts.Edit(w, id).Shown = false })
	room.Do(func(w *World) { carts.Give(w, id, firstPlayer(w)) })
	player := (*driver.Handle)(c.Room).Player()
	for range 30 {
		room.Run(frame)
		player.Pump()
		f := player.View.Draw()
		for _, e := range f.Replaced {
			equal(t, "whether a replaced entity is in Changed", slices.Contains(f.Changed, e), false)
		}
	}
}

func TestChurnOfOwnersSightAndSocketsConverges(t *testing.T) {
	type Box struct {
		Pos    geom.Vec2 `net:"step=1/16"`
		Shown  bool
		Friend ID
		Secret int   `net:"owner"`
		List   []int `net:"len=4"`
	}
	shown := func(_ *World, _ *Player, _ ID, b Box) bool { return b.Shown }
	kinds := []*tickwire.Kind[Box]{
		tickwire.NewKind[Box]("a"), tickwire.NewKind[Box]("b").VisibleIf(shown),
		tickwire.NewKind[Box]("c").PredictedByOwner().VisibleIf(shown), tickwire.NewKind[Box]("d").PredictedByAll().VisibleIf(shown),
	}
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			game := field(kinds[0], kinds[1], kinds[2], kinds[3])
			game.SnapshotRate, game.Budget = []int{30, 10}[seed%2], []int{0, 0, 1500}[seed%3]
			room := ticktest.New(t, game, ticktest.Config{Seed: seed, Lax: true})
			clients := []*ticktest.Client[Input]{
				room.Join(over(ticktest.Mobile)), room.Join(client.Options{Network: ticktest.Awful, Transport: client.WebTransport}),
				room.Join(client.Options{Network: ticktest.Mobile, Transport: client.WebTransport}),
			}
			for range 900 {
				room.Do(func(w *World) {
					players := append(slices.Collect(w.Players()), nil)
					for _, k := range kinds {
						var ids []ID
						for id := range k.All(w) {
							ids = append(ids, id)
						}
						if len(ids) < 4 {
							k.Spawn(w, players[random.IntN(len(players))], Box{Shown: true})
							continue
						}
						switch id := ids[random.IntN(4)]; random.IntN(8) {
						case 0:
							k.Remove(w, id)
						case 1:
							k.Give(w, id, players[random.IntN(len(players))])
						case 2:
							k.Edit(w, id).Shown = random.IntN(2) == 0
						case 3:
							k.Edit(w, id).Friend = id - ID(random.IntN(5))
						case 4:
							b := k.Teleport(w, id)
							b.Secret, b.List = random.IntN(9), []int{random.IntN(9)}
						default:
							k.Edit(w, id).Pos.X += random.Float64()
						}
					}
				})
				c := clients[random.IntN(3)]
				c.Input(Input{X: int8(random.IntN(3) - 1), Fire: random.IntN(4) == 0})
				if random.IntN(150) == 0 {
					c.Cut()
				}
			}
			for _, c := range clients {
				c.Input(Input{})
			}
			room.Run(8 * time.Second)
			for _, c := range clients {
				room.Converge(c)
				for _, k := range kinds {
					for _, e := range drawn(c, k) {
						want, _ := k.Get(room.World(), e.ID)
						between(t, k.Name()+": the drawn error", e.Value.Pos.X-want.Pos.X, -0.04, 0.04)
						equal(t, k.Name()+": the drawn list", fmt.Sprint(e.Value.List), fmt.Sprint(want.List))
					}
				}
			}
		})
	}
}

func TestAnEntityThatMovesAsItChangesHandsIsDrawnWhereItIs(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, client.Options{})
	var id ID
	room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{}) })
	settled(room, client.Options{})
	room.Do(func(w *World) {
		things.Give(w, id, slices.Collect(w.Players())[1])
		things.Edit(w, id).Pos.X = 100
	})
	room.Run(5 * time.Second)
	equal(t, "where an onlooker draws it", drawn(c, things)[0].Value.Pos.X, 100)
}
