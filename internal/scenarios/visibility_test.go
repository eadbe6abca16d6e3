package scenarios

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type Spy struct {
	Pos  geom.Vec3
	Note string
	Turn int
}

var spies = tickwire.NewKind[Spy]("spy")

func nearSpies() *tickwire.Kind[Spy] {
	return spies.VisibleWithin3(func(*World) float64 { return 100 }, func(s Spy) geom.Vec3 { return s.Pos })
}

func fog(spies tickwire.Part) tickwire.Game[Input] {
	game := field(spies)
	game.Join = func(_ *World, p *Player) { p.SetViewpoint(geom.Vec2{}) }
	return game
}

func TestAnEntityLeavesViewChangesAndReturns(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, fog(nearSpies()), ticktest.Config{})
		c := settled(room, over(client.Conditions{RoundTrip: 80 * time.Millisecond, Loss: 0.2}))
		var id ID
		room.Do(func(w *World) { id = spies.Spawn(w, nil, Spy{}) })
		log, random := comings(c, spies), rand.New(rand.NewPCG(1, 1))
		for turn := range 100 {
			room.Do(func(w *World) { spies.Edit(w, id).Pos.X = 500 })
			room.Do(func(w *World) { spies.Edit(w, id).Turn = turn })
			room.Run(time.Duration(random.IntN(10)) * tick)
			room.Do(func(w *World) { spies.Edit(w, id).Pos.X = 50 })
			if room.Run(time.Duration(random.IntN(10)) * tick); turn%10 == 9 {
				room.Converge(c)
				room.Run(time.Second)
				equal(t, "the turn drawn", drawn(c, spies)[0].Value.Turn, turn)
			}
		}
		equal(t, "the log", *log, strings.Repeat("+-", len(*log)/2)+"+")
		between(t, "arrivals and departures", len(*log), 100, 201)
	})
}

func TestLosingOneOfTwoReasonsToSeeIsNoDeparture(t *testing.T) {
	room := ticktest.New(t, fog(nearSpies().VisibleToTeam()), ticktest.Config{})
	owner, mate := room.Join(client.Options{}), room.Join(client.Options{})
	setTeam := func(c *ticktest.Client[Input], team int) {
		room.Do(func(w *World) { w.Player(c.Me().ID()).SetTeam(team) })
		room.Run(time.Second)
	}
	var id ID
	move := func(x float64) {
		room.Do(func(w *World) { spies.Edit(w, id).Pos.X = x })
		room.Run(time.Second)
	}
	room.Do(func(w *World) { id = spies.Spawn(w, w.Player(owner.Me().ID()), Spy{}) })
	log, ownersLog := comings(mate, spies), comings(owner, spies)
	setTeam(owner, 1)
	setTeam(mate, 1)
	move(500)
	move(0)
	setTeam(mate, 2)
	equal(t, "the log with one reason left", *log, "+")
	move(500)
	equal(t, "the log with none", *log, "+-")
	equal(t, "the owner's log", *ownersLog, "+")
}

func TestNothingOfAHiddenEntityIsInAnOutsidersBytes(t *testing.T) {
	for name, kind := range map[string]*tickwire.Kind[Spy]{
		"owner": spies.VisibleToOwner(), "team": spies.VisibleToTeam(), "radius": nearSpies(),
		"function": spies.VisibleIf(func(_ *World, viewer *Player, _ ID, _ Spy) bool { return viewer != nil && viewer.Seat() == 0 }),
	} {
		// The outsiders get the same bytes whether the spy is busy or was never there.
		record := func(withSpy bool) (outsiders []byte, insiderSaw string) {
			room := ticktest.New(t, fog(kind), ticktest.Config{})
			insider := room.Join(client.Options{})
			log := comings(insider, spies)
			for _, spectate := range []bool{false, true} {
				room.Join(client.Options{Spectate: spectate}).Watch(func(message []byte) { outsiders = append(outsiders, message...) })
			}
			var holder, spy ID
			room.Do(func(w *World) { holder = things.Spawn(w, nil, Thing{}) })
			for step := range 30 {
				room.Do(func(w *World) {
					switch {
					case !withSpy:
					case step == 0:
						spy = spies.Spawn(w, w.Player(insider.Me().ID()), Spy{Pos: geom.Vec3{X: 500}, Note: "attack at dawn"})
						things.Edit(w, holder).Friend = spy
					case step == 29:
						spies.Remove(w, spy)
						point.Send(w, spy)
					default:
						spies.Edit(w, spy).Pos.Y += w.Rand().Float64()
						point.Send(w, spy)
					}
				})
			}
			room.Run(time.Second)
			return outsiders, *log
		}
		with, saw := record(true)
		without, _ := record(false)
		equal(t, name+": what the insider saw", saw, "+-")
		if len(with) == 0 || !bytes.Equal(with, without) {
			t.Errorf("%s: the outsiders got %d bytes with the spy and %d other bytes without", name, len(with), len(without))
		}
	}
}

func TestAReferenceAppearsWhenItsTargetDoes(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, fog(nearSpies()), ticktest.Config{})
		c := settled(room, over(ticktest.Home))
		var spy ID
		var told []ID
		client.On(c.Room, point, func(id ID) { told = append(told, id) })
		room.Do(func(w *World) {
			spy = spies.Spawn(w, nil, Spy{})
			things.Spawn(w, nil, Thing{Friend: spy})
		})
		for _, x := range []float64{500, 0, 500} {
			room.Do(func(w *World) {
				spies.Edit(w, spy).Pos.X = x
				point.SendTo(w, w.Player(c.Me().ID()), spy)
			})
			room.Run(2 * time.Second)
			want := map[float64]ID{0: spy}[x]
			equal(t, "the reference in the state", drawn(c, things)[0].Value.Friend, want)
			equal(t, "the reference in the event", told[len(told)-1], want)
		}
	})
}

func TestTheSpatialIndexAgreesWithMeasuringEveryDistance(t *testing.T) {
	for seed, wrap := range []geom.Vec3{{}, {X: 700, Y: 450}, {X: 150, Y: 1000, Z: 330}} {
		random, radius := rand.New(rand.NewPCG(uint64(seed), 5)), 100.0
		anywhere := func() geom.Vec3 {
			return geom.Vec3{X: random.Float64()*900 - 100, Y: random.Float64()*900 - 100, Z: random.Float64() * wrap.Z}
		}
		game := fog(spies.VisibleWithin3(func(*World) float64 { return radius }, func(s Spy) geom.Vec3 { return s.Pos }))
		game.Open = func(w *World) { w.SetWrap(wrap) }
		room := ticktest.New(t, game, ticktest.Config{Lax: true})
		c := room.Join(client.Options{})
		total := 0
		for range 40 {
			var want []ID
			room.Do(func(w *World) {
				for id, spy := range spies.EditAll(w) {
					if roll := random.IntN(10); roll == 0 {
						spies.Remove(w, id)
					} else if roll < 4 {
						spy.Pos = anywhere()
					}
				}
				for range 30 {
					spies.Spawn(w, nil, Spy{Pos: anywhere()})
				}
				eye := anywhere()
				radius = 30 + 300*random.Float64()
				w.Player(c.Me().ID()).SetViewpoint3(eye)
				for id, spy := range spies.All(w) {
					if d := spy.Pos.Sub(eye); (geom.Vec3{X: short(d.X, wrap.X), Y: short(d.Y, wrap.Y), Z: short(d.Z, wrap.Z)}).Len() <= radius {
						want = append(want, id)
					}
				}
			})
			room.Run(3 * tick)
			if got := slices.Collect(ids(spies.All(c.World()))); !slices.Equal(got, want) {
				t.Fatalf("wrap %v, radius %v: the client has %v, want %v", wrap, radius, got, want)
			}
			total += len(want)
		}
		between(t, "the spies seen", total, 500, 10_000)
	}
}

func short(d, size float64) float64 {
	if size == 0 {
		return d
	}
	return math.Remainder(d, size)
}

func TestOwnerOnlyFieldsFollowTheOwner(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		clients := []*ticktest.Client[Input]{settled(room, over(ticktest.Mobile)), settled(room, over(ticktest.Mobile))}
		var id ID
		room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{Secret: 7, Speed: geom.V(10, 0)}) })
		log := comings(clients[0], things)
		for turn := range 6 {
			room.Do(func(w *World) { things.Give(w, id, w.Player(clients[turn%2].Me().ID())) })
			room.Run(2 * time.Second)
			equal(t, "the owner's secret", drawn(clients[turn%2], things)[0].Value.Secret, 7)
			equal(t, "the other's secret", drawn(clients[1-turn%2], things)[0].Value.Secret, 0)
		}
		equal(t, "the log", *log, "+")
	})
}

func TestAPlayerCannotHaveSeenWhatIsHidden(t *testing.T) {
	room := ticktest.New(t, fog(nearSpies().Rewound()), ticktest.Config{})
	c := room.Join(client.Options{})
	var near ID
	room.Do(func(w *World) {
		near = spies.Spawn(w, nil, Spy{})
		spies.Spawn(w, nil, Spy{Pos: geom.Vec3{X: 500}})
	})
	room.Run(time.Second)
	if seen := slices.Collect(ids(spies.Seen(room.World(), room.World().Player(c.Me().ID())))); !slices.Equal(seen, []ID{near}) {
		t.Errorf("the player saw %v, want %v alone", seen, near)
	}
}

func TestRestingEntitiesWithReferencesCostNothing(t *testing.T) {
	type Spy struct{ N int }
	type Post struct{ Watches ID }
	asked := 0
	spies := tickwire.NewKind[Spy]("spy").VisibleWithin(func(*World) float64 { asked++; return 10 }, func(Spy) geom.Vec2 { return geom.Vec2{} })
	posts := tickwire.NewKind[Post]("post")
	game := field(spies, posts)
	game.Join = func(_ *World, p *Player) { p.SetViewpoint(geom.V(100, 100)) }
	game.Open = func(w *World) {
		spy := spies.Spawn(w, nil, Spy{})
		for range 2000 {
			posts.Spawn(w, nil, Post{spy})
		}
	}
	room := ticktest.New(t, game, ticktest.Config{Lax: true})
	settled(room, client.Options{})
	asked = 0
	room.Run(time.Second)
	between(t, "the sight checks in 30 ticks in which nothing changed", asked, 0, 300)
}

func TestAnEventStillNamesAPublicEntityThatHasGone(t *testing.T) {
	type Wallet struct{ Coins int }
	for name, parts := range map[string][]tickwire.Part{"plain": nil, "with progress": {tickwire.NewProgress[Wallet]()}} {
		room := ticktest.New(t, field(parts...), ticktest.Config{})
		c := settled(room, client.Options{})
		var id, heard ID
		client.On(c.Room, point, func(named ID) { heard = named })
		room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{}) })
		room.Do(func(w *World) { things.Remove(w, id) })
		room.Do(func(w *World) { point.Send(w, id) })
		room.Run(time.Second)
		equal(t, name+": the id", heard, id)
	}
}

func TestAnEventThatNamesAHiddenEntityIsWithheldAfterItsRemovalToo(t *testing.T) {
	type Mine struct{ Pos geom.Vec2 }
	type Defused struct {
		Mine ID
		At   geom.Vec2
	}
	mines, defused := tickwire.NewKind[Mine]("mine").VisibleToOwner(), tickwire.NewEvent[Defused]("defused")
	room := ticktest.New(t, field(mines, defused), ticktest.Config{})
	c := settled(room, client.Options{})
	heard := 0
	client.On(c.Room, defused, func(Defused) { heard++ })
	var id ID
	room.Do(func(w *World) { id = mines.Spawn(w, nil, Mine{}) })
	room.Do(func(w *World) { mines.Remove(w, id) })
	room.Do(func(w *World) { defused.Send(w, Defused{id, geom.V(3, 4)}) })
	room.Run(time.Second)
	equal(t, "the events that an outsider heard", heard, 0)
}
