package scenarios

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/ticktest"
)

func TestEveryTypeOfFieldArrives(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	owner, other := room.Join(client.Options{}), room.Join(client.Options{})
	sent := Thing{
		Pos: geom.V(-1234.5, 0.0625), Space: geom.Vec3{X: 0.3, Y: -7.7, Z: 1e6}, Heading: math.Pi / 2, Level: 2.25,
		Flag: true, Small: -128, Big: math.MaxUint64, Name: "Åsa 🙂", Friend: 77, Grid: [2][2]int{{1, math.MinInt64}, {3, math.MaxInt64}},
		Slots: []Slot{{1, "rope"}, {255, ""}}, Trail: []geom.Vec2{{X: 1, Y: 2}}, Secret: 42,
	}
	room.Do(func(w *World) { things.Spawn(w, w.Player(owner.Me().ID()), sent) })
	room.Run(time.Second)

	if got := drawn(owner, things)[0]; !reflect.DeepEqual(got.Value, sent) || !got.Mine {
		t.Errorf("the owner has %+v, want %+v", got, sent)
	}
	sent.Secret = 0
	if got := drawn(other, things)[0]; !reflect.DeepEqual(got.Value, sent) || got.Mine || got.Owner != 0 {
		t.Errorf("another player has %+v, want %+v", got, sent)
	}
}

// churn changes a few things at random, in every way that there is.
func churn(w *World, random *rand.Rand) {
	var ids []ID
	for id := range things.All(w) {
		ids = append(ids, id)
	}
	players := append(slices.Collect(w.Players()), nil)
	if len(ids) < 40 && random.IntN(3) == 0 {
		things.Spawn(w, players[random.IntN(len(players))], Thing{Name: fmt.Sprint(random.Int()), Secret: random.Int()})
	}
	for range min(len(ids), 3) {
		id := ids[random.IntN(len(ids))]
		thing := things.Edit(w, id)
		if thing == nil {
			continue
		}
		switch random.IntN(24) {
		case 0:
			things.Remove(w, id)
		case 1:
			things.Give(w, id, players[random.IntN(len(players))])
		case 2:
			things.Teleport(w, id).Pos = geom.V(random.Float64()*1e5, 0)
		case 3, 4:
			thing.Speed = geom.V(random.NormFloat64()*200, random.NormFloat64()*200)
		case 5, 6, 7:
			thing.Speed = geom.Vec2{}
		case 8:
			thing.Slots = append(slices.Clone(thing.Slots[len(thing.Slots)/7:]), Slot{uint8(random.Int()), "é"})
		case 9:
			thing.Name = thing.Name[len(thing.Name)/2:] + "abc"
		case 10:
			thing.Secret, thing.Big, thing.Friend = random.Int(), random.Uint64(), ids[0]
		case 11:
			thing.Flag, thing.Grid[1][0] = !thing.Flag, -random.Int()
		default:
			thing.Heading += geom.Angle(random.NormFloat64())
		}
	}
}

// churning returns the field with churn in every tick, and the function that brings it to rest.
func churning(seed uint64) (game tickwire.Game[Input], stop func(*World)) {
	game, random, stopped := field(), rand.New(rand.NewPCG(seed, 1)), false
	game.Tick = func(w *World) {
		if drift(w); !stopped {
			churn(w, random)
		}
	}
	return game, func(w *World) {
		stopped = true
		for _, thing := range things.EditAll(w) {
			thing.Speed = geom.Vec2{}
		}
	}
}

func TestClientsWhoJoinAtRandomTicksGetTheSameWorld(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		for seed := range uint64(5) {
			game, stop := churning(seed)
			room, random := ticktest.New(t, game, ticktest.Config{Seed: seed}), rand.New(rand.NewPCG(seed, 2))
			first := room.Join(over(ticktest.Home))
			room.Run(2 * time.Second)
			first.Leave()
			room.Run(3 * time.Second) // the room stands empty
			var clients []*ticktest.Client[Input]
			for range 5 {
				room.Run(time.Duration(random.Int64N(int64(2 * time.Second))))
				clients = append(clients, room.Join(over(ticktest.Home)))
			}
			room.Do(stop)
			for _, c := range clients {
				room.Converge(c)
			}
		}
	})
}

func TestAnEntityInAnothersSlotInheritsNothing(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		game := field()
		game.SnapshotRate = 3
		room := ticktest.New(t, game, ticktest.Config{})
		c := settled(room, over(ticktest.LAN))
		var old ID
		room.Do(func(w *World) { old = things.Spawn(w, nil, Thing{Pos: geom.V(1000, 0), Name: "old", Flag: true}) })
		room.Run(2 * time.Second)
		log := comings(c, things)
		c.OnFrame = func() {
			for _, e := range drawn(c, things) {
				if v := e.Value; e.ID == old && v.Pos.X != 1000 || e.ID != old && (v.Pos.X != 0 || v.Name != "" || v.Flag) {
					t.Fatalf("drew %+v", e)
				}
			}
		}
		room.RunUntil("a snapshot", func() bool { return room.World().Tick()%10 == 0 })
		room.Do(func(w *World) { things.Remove(w, old) })
		room.Run(2 * tick)
		room.Do(func(w *World) { things.Spawn(w, nil, Thing{}) })
		room.Run(2 * time.Second)
		equal(t, "the log", strings.Count(*log, "+")*10+strings.Count(*log, "-"), 21)
	})
}

func TestWorldsFromAKilobyteToTwoMegabytesConverge(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		for _, shape := range []struct{ count, nameLength int }{{10, 100}, {500, 100}, {2000, 1000}, {40_000, 10}} {
			game := field()
			game.Tick = nil
			room := ticktest.New(t, game, ticktest.Config{Lax: true})
			early := settled(room, over(ticktest.Home))
			room.Do(func(w *World) {
				for i := range shape.count {
					things.Spawn(w, nil, Thing{Pos: geom.V(float64(i), 0), Name: fmt.Sprintf("%0*d", shape.nameLength, i)})
				}
			})
			late := room.Join(over(ticktest.Home))
			equal(t, "what a newcomer has at first", things.Count(late.World()), shape.count)
			room.Run(10 * time.Second)
			room.Converge(early)
			room.Converge(late)
		}
	})
}

func TestAnEntityLargerThanADatagramArrivesAndKeepsUp(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, client.Options{Network: ticktest.Mobile, Transport: client.WebTransport})
	var id ID
	room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{Speed: geom.V(30, 0)}) })
	for round := range 10 {
		room.Do(func(w *World) {
			things.Edit(w, id).Trail = slices.Repeat([]geom.Vec2{geom.V(float64(round), 1e4)}, 900)
		})
		room.Run(time.Duration(round) * 50 * time.Millisecond)
	}
	room.Do(func(w *World) { things.Edit(w, id).Speed = geom.Vec2{} })
	room.Converge(c)
	equal(t, "using datagrams", c.Stats().Datagrams, true)
}

func TestLossDuplicatesReorderingAndLongGapsNeverBringBackOldState(t *testing.T) {
	hostile := client.Conditions{RoundTrip: 120 * time.Millisecond, Jitter: 110 * time.Millisecond, Loss: 0.25, Duplicate: 0.2, Reorder: 0.2}
	for seed := range uint64(8) {
		game, stop := churning(seed)
		counter := tickwire.NewState[struct{ Ticks int64 }]()
		game.Parts = append(game.Parts, counter)
		churn := game.Tick
		game.Tick = func(w *World) {
			if churn(w); stop != nil {
				counter.Edit(w).Ticks = w.Tick()
			}
		}
		room := ticktest.New(t, game, ticktest.Config{Seed: seed, Lax: true})
		c := settled(room, client.Options{Network: hostile, Transport: client.WebTransport})
		newest := int64(0)
		c.OnFrame = func() {
			ticks := counter.Get(c.World()).Ticks
			if ticks < newest {
				t.Fatalf("seed %d: the state went back from tick %d to %d", seed, newest, ticks)
			}
			newest = ticks
		}
		for range 4 {
			room.Run(4 * time.Second)
			c.SetUDPBlocked(true)
			room.Run(1200 * time.Millisecond) // longer than the server remembers
			c.SetUDPBlocked(false)
		}
		room.Do(stop)
		stop = nil
		room.Converge(c)
	}
}

func TestSyncGoesOnPastEveryCountersLimit(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		for _, limit := range []int64{1 << 15, 1 << 16, 1 << 31, 1 << 32} {
			game, stop := churning(1)
			room := ticktest.New(t, game, ticktest.Config{})
			room.Do(func(w *World) {
				core := (*world.Handle[world.World])(w).Target()
				core.StartIDs(ID(limit - 20))
			})
			core := (*world.Handle[world.World])(room.World()).Target()
			core.Tick = limit - 100
			room = ticktest.New(t, game, ticktest.Config{Saved: room.Save()})
			c := settled(room, over(lag(60*time.Millisecond)))
			c.Input(Input{X: 1})
			room.Run(5 * time.Second)
			c.Input(Input{})
			room.Do(stop)
			room.Converge(c)
			between(t, "the distance run", truth(room, c).Pos.X, 1490, 1510)
			equal(t, "corrections", c.Stats().Corrections, 0)
		}
	})
}

func TestAnEntityThatRestedForHalfAnHourMovesOn(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{Lax: true})
		c := settled(room, over(lag(60*time.Millisecond)))
		c.FrameRate = 30
		var id ID
		room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{}) })
		for _, rest := range []time.Duration{tick << 15, tick<<15 + 3*tick} { // every 16-bit number wraps meanwhile
			room.Run(rest)
			room.Do(func(w *World) { things.Edit(w, id).Pos.X += 100 })
			room.Converge(c)
		}
		room.Run(time.Second)
		equal(t, "the drawn position", drawn(c, things)[0].Value.Pos.X, 200)
	})
}

func TestBadValuesAreDefinedAndLoggedOnce(t *testing.T) {
	var log []string
	room := ticktest.New(t, field(), ticktest.Config{Report: func(problem string) { log = append(log, problem) }})
	c := room.Join(client.Options{})
	for range 3 {
		room.Do(func(w *World) {
			things.Spawn(w, nil, Thing{
				Pos: geom.V(math.NaN(), math.Inf(-1)), Heading: geom.Angle(math.Inf(1)), Level: 11,
				Name: strings.Repeat("é", 2000), Slots: make([]Slot, 9), Small: 5,
			})
		})
	}
	room.Converge(c)
	got := drawn(c, things)[2].Value
	want := Thing{Pos: geom.V(0, -(1 << 36)), Level: 10, Name: strings.Repeat("é", 1024), Slots: make([]Slot, 8), Small: 5}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the client has %+v", got)
	}
	for _, field := range []string{"Pos.X", "Pos.Y", "Heading", "Level", "Name", "Slots"} {
		lines := slices.DeleteFunc(slices.Clone(log), func(line string) bool { return !strings.HasPrefix(line, "Thing."+field+" ") })
		equal(t, "the number of lines about "+field, len(lines), 1)
	}
	equal(t, "the number of lines", len(log), 6)
}

func TestAnEventFromTheJoinHookFindsItsEntity(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		game := field()
		game.Join = func(w *World, p *Player) { point.Send(w, things.Spawn(w, p, Thing{})) }
		room := ticktest.New(t, game, ticktest.Config{})
		var heard []*int
		for range 6 {
			c, count := room.Join(over(ticktest.Awful)), new(int)
			client.On(c.Room, point, func(id ID) {
				*count++
				if !slices.ContainsFunc(drawn(c, things), func(e client.Entity[Thing]) bool { return e.ID == id }) {
					t.Errorf("the event names %d, which is not drawn", id)
				}
			})
			heard = append(heard, count)
			room.Run(3 * time.Second)
		}
		room.Run(20 * time.Second)
		for i, count := range heard {
			equal(t, "the number of events", *count, len(heard)-i)
		}
	})
}

func TestLevelDataArrivesExactlyAndOnce(t *testing.T) {
	type Map struct{ Walls []geom.Rect }
	level, walls := tickwire.NewLevel[Map](), make([]geom.Rect, 5000)
	for i := range walls {
		walls[i] = geom.Square(geom.V(float64(i)/3, math.Pi), 10)
	}
	game := field(level)
	game.Open = func(w *World) { level.Set(w, Map{walls}) }
	room := ticktest.New(t, game, ticktest.Config{})
	c := room.Join(over(ticktest.Home))
	if !slices.Equal(level.Get(c.World()).Walls, walls) {
		t.Error("the level differs")
	}
	before := c.Stats().BytesDown
	c.Cut()
	room.Run(3 * time.Second)
	room.Converge(c)
	between(t, "the bytes after a reconnection", c.Stats().BytesDown-before, 1, 2000)
}

func TestAThinBudgetSendsWhatMattersOftenAndEverythingEventually(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		type Mote struct{ At int64 }
		dust, stars := tickwire.NewKind[Mote]("dust"), tickwire.NewKind[Mote]("star").WithPriority(20)
		game := field(dust, stars)
		game.Budget = 2000
		game.Open = func(w *World) {
			for range 500 {
				dust.Spawn(w, nil, Mote{})
			}
			stars.Spawn(w, nil, Mote{})
		}
		game.Tick = func(w *World) {
			for _, kind := range []*tickwire.Kind[Mote]{dust, stars} {
				for _, mote := range kind.EditAll(w) {
					mote.At = w.Tick()
				}
			}
		}
		room := ticktest.New(t, game, ticktest.Config{Lax: true})
		c := settled(room, over(lag(50*time.Millisecond)))
		c.Input(Input{X: 1})
		room.Run(2 * time.Second)
		before, oldest := c.Stats().BytesDown, map[*tickwire.Kind[Mote]]int64{}
		c.OnFrame = func() {
			for _, kind := range []*tickwire.Kind[Mote]{dust, stars} {
				for _, mote := range kind.All(c.World()) {
					oldest[kind] = max(oldest[kind], room.World().Tick()-mote.At)
				}
			}
		}
		room.Run(10 * time.Second)
		between(t, "bytes a second", (c.Stats().BytesDown-before)/10, 1500, 2100)
		between(t, "the most ticks that a star is behind", oldest[stars], 0, 8)
		between(t, "the most ticks that dust is behind", oldest[dust], 10, 120)
		equal(t, "corrections", c.Stats().Corrections, 0)
	})
}

func TestALinkThinnerThanTheBudgetDoesNotFillUp(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		game := field()
		game.Tick = func(w *World) {
			for _, thing := range things.EditAll(w) {
				thing.Pos.X = w.Rand().Float64() * 1000
			}
		}
		room := ticktest.New(t, game, ticktest.Config{Lax: true})
		c := settled(room, over(client.Conditions{RoundTrip: 50 * time.Millisecond, Bandwidth: 8000}))
		room.Do(func(w *World) {
			for range 200 {
				things.Spawn(w, nil, Thing{})
			}
		})
		room.Run(15 * time.Second)
		var behind, frames int64
		c.OnFrame = func() { behind, frames = behind+room.World().Tick()-c.World().Tick(), frames+1 }
		before := c.Stats().BytesDown
		room.Run(30 * time.Second)
		between(t, "the mean ticks that the newest snapshot is behind", behind/frames, 0, 7)
		between(t, "bytes a second", (c.Stats().BytesDown-before)/30, 5000, 8000)
	})
}

func TestPredictedEntitiesOverTheBudgetDoNotStarveTheRest(t *testing.T) {
	type Ball struct{ Pos geom.Vec2 }
	balls := tickwire.NewKind[Ball]("ball").PredictedByAll().WithStep(func(w *World, _ ID, b *Ball) {
		b.Pos = b.Pos.Add(geom.V(w.Rand().Float64(), w.Rand().Float64()))
	})
	echo := tickwire.NewCall[int, int]("echo")
	game := field(balls, echo.Handle(func(_ *World, _ *Player, n int) (int, error) { return n, nil }))
	game.Budget = 2000
	game.Open = func(w *World) {
		for range 20 {
			balls.Spawn(w, nil, Ball{})
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	room.Do(func(w *World) { things.Spawn(w, nil, Thing{}) })
	outcomes := 0
	client.Call(c.Room, echo, 1, func(int, error) { outcomes++ })
	room.Run(30 * time.Second)
	equal(t, "the things drawn after 30 s", len(drawn(c, things)), 1)
	equal(t, "the outcomes of the call after 30 s", outcomes, 1)
}

func TestALargeLevelArrivesOverASlowLink(t *testing.T) {
	type Map struct {
		Heights []float64 `net:"len=200000"`
	}
	level := tickwire.NewLevel[Map]()
	game := field(level)
	game.Open = func(w *World) { level.Set(w, Map{slices.Repeat([]float64{0.1}, 190_000)}) } // 1.5 MB
	room := ticktest.New(t, game, ticktest.Config{Lax: true})
	c := room.Dial(over(client.Conditions{RoundTrip: 50 * time.Millisecond, Bandwidth: 125_000})) // 1 Mbit/s
	room.RunUntil("an outcome", func() bool { return c.Ready() || c.Err() != nil })
	equal(t, "the error", c.Err(), nil)
}
