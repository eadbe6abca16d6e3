package scenarios

import (
	"encoding/hex"
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/ticktest"
)

var (
	numbered  = tickwire.NewEvent[int]("numbered")
	sentSoFar = tickwire.NewState[struct{ Count int }]()
)

// counting sends a numbered event at every tick, and scores each that a player sends in order.
func counting(hooks *string) tickwire.Game[Input] {
	game := field(sentSoFar, numbered.FromPlayer(func(_ *World, p *Player, n int) {
		if n == p.Score()+1 {
			p.SetScore(n)
		}
	}))
	game.Tick = func(w *World) {
		sentSoFar.Edit(w).Count++
		numbered.Send(w, sentSoFar.Get(w).Count)
	}
	game.Drop = func(*World, *Player) { *hooks += "drop " }
	game.Return = func(*World, *Player) { *hooks += "return " }
	game.Leave = func(*World, *Player) { *hooks += "leave " }
	return game
}

func TestAMoveLosesAndRepeatsNothing(t *testing.T) {
	for name, network := range map[string]client.Conditions{"lan": ticktest.LAN, "mobile": ticktest.Mobile} {
		t.Run(name, func(t *testing.T) {
			onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
				var hooks string
				game := counting(&hooks)
				room := ticktest.New(t, game, ticktest.Config{Seed: 3})
				c, watcher := settled(room, over(network)), room.Join(client.Options{Spectate: true})
				second, _ := c.AddPlayer("Second")
				room.RunUntil("the second player", second.Ready)
				room.Run(time.Second)
				log, me, sent, heard := comings(c, runners), c.Me().ID(), 0, 0
				before := *log
				client.On(c.Room, numbered, func(n int) {
					if heard != 0 && n != heard+1 {
						t.Fatalf("event %d came after %d", n, heard)
					}
					heard = n
				})
				c.OnFrame = func() {
					sent++
					c.Input(Input{X: 1})
					_ = client.Send(c.Room, numbered, sent) // a failure shows in the score
				}
				for i := range 10 {
					room.Run(time.Duration(i*i) * 20 * time.Millisecond) // the first ones overlap
					equal(t, "the error of the move", room.Deploy(game), nil)
				}
				room.Run(5 * time.Second)
				c.OnFrame = nil
				room.Run(2 * time.Second)
				equal(t, "the events that the rules got in order", room.World().Player(me).Score(), sent)
				between(t, "the events yet to be heard", sentSoFar.Get(room.World()).Count-heard, 0, 20)
				equal(t, "the hooks that ran", hooks, "")
				equal(t, "the arrivals and departures", *log, before)
				equal(t, "whether the others are connected", second.Stats().Connected && watcher.Stats().Connected, true)
			})
		})
	}
}

func TestAMovedRoomWaitsForItsPlayersAndDropsOneWhoDoesNotFollow(t *testing.T) {
	var hooks string
	game := counting(&hooks)
	room := ticktest.New(t, game, ticktest.Config{})
	slow, lost := room.Join(over(lag(400*time.Millisecond))), room.Join(client.Options{})
	lost.FrameRate = 0
	equal(t, "the error of the move", room.Deploy(game), nil)
	at := room.World().Tick()
	room.Run(300 * time.Millisecond)
	equal(t, "the tick while nobody is back", room.World().Tick(), at)
	room.Run(5 * time.Second)
	equal(t, "the hooks", hooks, "drop ")
	equal(t, "whether the slow one is back", slow.Stats().Connected, true)
	room.Run(30 * time.Second)
	equal(t, "the hooks", hooks, "drop leave ")
}

func TestClientsGoBackWithARoomThatResumesFromACheckpoint(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		for seed := range uint64(8) {
			churning, game := true, field()
			game.Tick = func(w *World) {
				if churning {
					churn(w, w.Rand())
					bang.Send(w, -1)
				}
			}
			room := ticktest.New(t, game, ticktest.Config{Seed: seed})
			c := settled(room, over(ticktest.Home))
			second, _ := c.AddPlayer("Second")
			room.RunUntil("the second player", second.Ready)
			me, other, bangs := c.Me().ID(), second.Me().ID(), 0
			client.On(c.Room, bang, func(int64) { bangs++ })
			c.OnFrame = func() {
				c.Input(Input{X: 1, Fire: churning})
				equal(t, "whether there is a player to draw", c.Me() != nil && mine(c, runners).ID != 0, true)
			}
			for range 3 {
				room.Crash(time.Duration(seed) * 500 * time.Millisecond)
				room.Run(3 * time.Second)
			}
			bangs = 0
			room.Run(time.Second)
			between(t, "the events in a second", bangs, 20, 45)
			churning, c.OnFrame = false, nil
			c.Input(Input{})
			room.Converge(c)
			equal(t, "the players", [2]ID{c.Me().ID(), second.Me().ID()}, [2]ID{me, other})
			equal(t, "whether the second is connected", second.Stats().Connected && !second.Me().Dropped(), true)
		}
	})
}

type Barrel struct {
	Pos   geom.Vec2
	Kilos float64
	Slots []struct{ Count uint8 } `net:"len=4"`
	Label string
}

type oldCrate struct {
	Weight int16
	Slots  []Slot `net:"len=4"`
}

func TestADeployThatLosesAFieldNeedsAMigration(t *testing.T) {
	old, _ := depot(crate)
	room := ticktest.New(t, old, ticktest.Config{})
	next, barrels := depot(Barrel{})
	refusal := func() string { return room.Deploy(next).Error() }
	equal(t, "the refusal", refusal(), `Barrel no longer has the saved field "Weight"; to allow that, give the game a migration`)

	runs := 0
	next.Parts = append(next.Parts, tickwire.NewMigration(func(old oldCrate, b *Barrel) {
		b.Kilos, b.Label, runs = float64(old.Weight)/10, old.Slots[0].Label, runs+1
	}))
	equal(t, "whether the field that is still lost is named", strings.Contains(refusal(), `"Lock"`), true)

	next.Parts = append(next.Parts, tickwire.NewMigration(func(struct{ Lock string }, *Barrel) {}))
	for range 2 {
		equal(t, "the error of the move", room.Deploy(next), nil)
		room.Do(func(*World) {})
	}
	want := Barrel{crate.Pos, -30, []struct{ Count uint8 }{{7}}, "tea"}
	if got := drawnOrHeld(room, barrels); !reflect.DeepEqual(got, want) || runs != 1 {
		t.Errorf("after %d migrations, the barrel is %+v", runs, got)
	}

	bare := tickwire.Game[struct{}]{Name: "depot"}
	equal(t, "whether a missing kind is refused", strings.Contains(room.Deploy(bare).Error(), `no longer has "crate"`), true)
	bare.Parts = []tickwire.Part{tickwire.Retired("crate")}
	equal(t, "the error with the kind retired", room.Deploy(bare), nil)
}

func TestAMigrationThatPanicsLeavesTheRoomWhereItIs(t *testing.T) {
	old, crates := depot(crate)
	var problems []string
	room := ticktest.New(t, old, ticktest.Config{Report: func(problem string) { problems = append(problems, problem) }})
	next, _ := depot(Barrel{})
	next.Parts = append(next.Parts, tickwire.NewMigration(func(Crate, *Barrel) { panic("oops") }))
	equal(t, "whether it was refused, and reported", room.Deploy(next) != nil && len(problems) == 1, true)
	room.Do(func(*World) {})
	equal(t, "the weight", drawnOrHeld(room, crates).Weight, crate.Weight)
}

var writeFixture = flag.Bool("write-room", false, "write testdata/room-1.hex, which must never change once released")

type quietHost struct{ room.Host }

func (quietHost) Warn(string) {}

type tokenLink struct {
	room.Link
	token *string
}

func (l tokenLink) Send(_ wire.Channel, data []byte) {
	if m, _ := wire.Decode(data); m.Type == wire.Welcome && wire.IsControl(data) {
		*l.token = m.Token
	}
}

// handover returns a private room of the depot with one player, and that player's token.
func handover(game *world.Game) (saved []byte, token string) {
	core, _ := room.New(room.Config{Game: game, Host: quietHost{}, Code: "DEPOT1", Private: true}, 0)
	core.Attach(tokenLink{token: &token}, wire.Message{Name: "Ada"}, world.Identity{Account: "ada"}, 0)
	core.Freeze(func(handover []byte) { saved = handover })
	core.Step(0)
	core.Flush(0)
	return saved, token
}

func TestASavedRoomOfFormatOneStillOpens(t *testing.T) {
	game, crates := depot(crate)
	compiled, _ := game.Compile()
	if saved, token := handover(compiled); *writeFixture {
		equal(t, "the error of writing", os.WriteFile("testdata/room-1.hex", []byte(hex.EncodeToString([]byte(token))+"\n"+hex.EncodeToString(saved)+"\n"), 0o644), nil)
	}
	text, _ := os.ReadFile("testdata/room-1.hex")
	data, _ := hex.DecodeString(strings.Join(strings.Fields(string(text)), ""))
	core, err := room.New(room.Config{Game: compiled, Host: quietHost{}, Inherited: data[16:]}, 0)
	if err != nil {
		t.Fatal(err)
	}
	w := (*World)(core.World().Handle())
	equal(t, "the room", core.Code+" "+firstPlayer(w).Name()+" "+core.World().Seat(0).Player().Account, "DEPOT1 Ada ada")
	equal(t, "whether it is private, and has its crate", core.Private && crates.Count(w) == 1, true)
	equal(t, "the refusal of the token", core.Admits(&wire.Message{Token: string(data[:16])}), nil)
}

func FuzzSavedRoom(f *testing.F) {
	game, _ := depot(crate)
	compiled, _ := game.Compile()
	saved, _ := handover(compiled)
	f.Add(saved[:len(saved)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		core, err := room.New(room.Config{Game: compiled, Host: quietHost{}, Inherited: sealed(slices.Clone(body)), Lenient: true}, 0)
		if err != nil {
			return
		}
		var again []byte
		core.Do(func() {})
		core.Checkpoint(func(handover []byte) { again = handover })
		core.Step(time.Hour)
		if _, err := room.New(room.Config{Game: compiled, Host: quietHost{}, Inherited: again}, 0); err != nil {
			t.Fatalf("an accepted room cannot be handed over again: %v", err)
		}
	})
}
