package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

func tap[I any](c *ticktest.Client[I], input I) {
	var none I
	c.Input(input)
	c.Input(none)
}

func TestManyRollbacksCrossOneShot(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		c, other := settled(room, over(lag(400*time.Millisecond))), settled(room, over(ticktest.LAN))
		var bangs, othersBangs int
		client.On(c.Room, bang, func(int64) { bangs++ })
		client.On(other.Room, bang, func(int64) { othersBangs++ })
		log, othersLog := comings(c, bullets), comings(other, bullets)

		tap(c, Input{Fire: true})
		room.Run(tick + frame)
		equal(t, "the bullets at once", *log, "+")
		equal(t, "the bangs at once", bangs, 1)
		before := c.Stats().Snapshots
		room.RunUntil("the server's bullet", func() bool { return drawn(c, bullets)[0].ID < 1<<32 })
		between(t, "the rollbacks", c.Stats().Snapshots-before, 10, 15)
		room.Run(3 * time.Second)
		equal(t, "all that was seen and heard", fmt.Sprint(*log, bangs, *othersLog, othersBangs), "+-1+-1")
	})
}

func TestPredictedBulletsNeverJumpAndARefusedOneGoesAway(t *testing.T) {
	for _, shot := range []struct {
		name        string
		wall        float64
		refused     bool
		corrections int64
	}{{"far", 1e9, false, 0}, {"point-blank", 50, false, 0}, {"refused", 1e9, true, 1}} {
		t.Run(shot.name, func(t *testing.T) {
			game := field()
			game.Parts[1] = bullets.WithStep(func(w *World, id ID, b *Bullet) {
				if fly(w, id, b); b.Pos.X > shot.wall {
					bullets.Remove(w, id)
				}
			})
			room := ticktest.New(t, game, ticktest.Config{})
			c := settled(room, over(lag(200*time.Millisecond)))
			log, last := comings(c, bullets), -1.0
			c.OnFrame = func() {
				for _, b := range drawn(c, bullets) {
					if last < 0 {
						between(t, "where the bullet is first drawn", b.Value.Pos.X, 0, 11)
					} else {
						between(t, "the bullet's move", b.Value.Pos.X-last, 9.5, 10.5)
					}
					last = b.Value.Pos.X
				}
			}
			if tap(c, Input{Fire: true}); shot.refused {
				room.Do(func(w *World) { runners.Edit(w, mine(c, runners).ID).ReadyAt = w.After(time.Second) })
			}
			room.Run(3 * time.Second)
			equal(t, "the bullets", *log, "+-")
			equal(t, "corrections", c.Stats().Corrections, shot.corrections)
			if shot.refused {
				between(t, "how far the refused bullet flew", last, 1, 200)
			}
		})
	}
}

func TestAnEventThatOnlyTheServerSentStillFiresOnce(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, over(lag(200*time.Millisecond)))
	room.Do(func(w *World) { runners.Edit(w, mine(c, runners).ID).ReadyAt = w.After(time.Hour) })
	room.Run(time.Second)
	bangs, log := 0, comings(c, bullets)
	client.On(c.Room, bang, func(int64) { bangs++ })
	tap(c, Input{Fire: true})
	room.Do(func(w *World) { runners.Edit(w, mine(c, runners).ID).ReadyAt = 0 })
	room.Run(3 * time.Second)
	equal(t, "what was seen and heard", fmt.Sprint(*log, bangs), "+-1")
}

func TestACorrectionIsSmoothedAndCounted(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, over(lag(100*time.Millisecond)))
	tap(c, Input{X: 1})
	room.Run(time.Second)
	last := 10.0
	c.OnFrame = func() {
		x := mine(c, runners).Value.Pos.X
		between(t, "a frame's move", x-last, 0, 20)
		last = x
	}
	room.Do(func(w *World) { runners.Edit(w, mine(c, runners).ID).Pos.X += 100 })
	room.Run(2 * time.Second)
	equal(t, "where it ends", last, 110)
	equal(t, "corrections", c.Stats().Corrections, 1)
}

func TestControlsRandomStreamIsSharedAndEachSeatsOwn(t *testing.T) {
	game := field()
	game.Control = func(w *World, p *Player, _ Input) {
		for _, r := range runners.EditOwned(w, p) {
			r.Pos = geom.V(w.Rand().Float64()*100, w.Rand().NormFloat64())
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	a, b := room.Join(over(ticktest.Home)), room.Join(over(ticktest.Home))
	room.Run(10 * time.Second)
	equal(t, "corrections", a.Stats().Corrections+b.Stats().Corrections, 0)
	if truth(room, a).Pos == truth(room, b).Pos {
		t.Error("two seats drew the same numbers")
	}
}

func TestABallThatEveryonePredictsMovesAtOnceForItsKicker(t *testing.T) {
	type Ball struct{ Pos, Velocity geom.Vec2 }
	balls := tickwire.NewKind[Ball]("ball").PredictedByAll()
	game := field(balls.WithStep(func(w *World, _ ID, b *Ball) {
		b.Pos, b.Velocity = b.Pos.Add(b.Velocity.Scale(w.DT())), b.Velocity.Scale(0.9)
	}))
	game.Open = func(w *World) { balls.Spawn(w, nil, Ball{}) }
	game.Control = func(w *World, _ *Player, in Input) {
		for _, b := range balls.EditAll(w) {
			if in.Fire {
				b.Velocity.X = 300
			}
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	kicker := settled(room, over(lag(200*time.Millisecond)))
	watcher := settled(room, client.Options{Network: lag(100 * time.Millisecond), Spectate: true})
	last := 0.0
	kicker.OnFrame = func() {
		x := drawn(kicker, balls)[0].Value.Pos.X
		between(t, "the ball's move", x-last, 0, 5.3)
		last = x
	}
	tap(kicker, Input{Fire: true})
	room.Run(tick + frame)
	between(t, "where the kicker sees it at once", last, 0.01, 20)
	room.Run(6 * time.Second)
	between(t, "where the kicker sees it stop", last, 99.9, 100.1)
	between(t, "where a spectator sees it stop", drawn(watcher, balls)[0].Value.Pos.X, 99.9, 100.1)
}

func TestEachSwitchTurnsOffItsTechnique(t *testing.T) {
	start := func(change func(*client.Netcode)) (*ticktest.Room[Input], *ticktest.Client[Input]) {
		room := ticktest.New(t, field(), ticktest.Config{})
		room.Do(func(w *World) {
			w.SetSnapshotRate(10)
			things.Spawn(w, nil, Thing{Speed: geom.V(300, 0)})
		})
		c := settled(room, over(lag(200*time.Millisecond)))
		change(c.Netcode())
		room.Run(3 * time.Second)
		return room, c
	}
	t.Run("prediction", func(t *testing.T) {
		room, c := start(func(n *client.Netcode) { n.Prediction = false })
		c.Input(Input{X: 1})
		room.Run(200 * time.Millisecond)
		equal(t, "the position after a round trip", mine(c, runners).Value.Pos.X, 0)
		room.Run(time.Second)
		c.Netcode().Prediction = true
		room.Run(frame)
		between(t, "the position with it on again", mine(c, runners).Value.Pos.X, 345, 375)
	})
	t.Run("reconciliation", func(t *testing.T) {
		room, c := start(func(n *client.Netcode) { n.Reconciliation = false })
		c.Input(Input{X: 1})
		room.Run(150 * time.Millisecond)
		last, backward := 0.0, 0
		c.OnFrame = func() {
			x := mine(c, runners).Value.Pos.X
			if x < last {
				backward++
			}
			last = x
		}
		room.Run(time.Second)
		between(t, "moves backward", backward, 1, 60)
	})
	t.Run("interpolation", func(t *testing.T) {
		room, c := start(func(n *client.Netcode) { n.Interpolation = client.NoInterpolation })
		places := map[float64]bool{}
		c.OnFrame = func() { places[drawn(c, things)[0].Value.Pos.X] = true }
		room.Run(time.Second)
		between(t, "places drawn in a second", len(places), 10, 11)
		c.Netcode().Interpolation = client.Fixed
		room.Run(3 * time.Second)
		between(t, "the fixed delay", c.Stats().InterpolationDelay, 99*time.Millisecond, 101*time.Millisecond)
	})
	t.Run("extrapolation", func(t *testing.T) {
		room, c := start(func(n *client.Netcode) { n.Extrapolation = false })
		c.SetOffline(true)
		room.Run(time.Second)
		for _, newest := range things.All(c.World()) {
			equal(t, "the drawn position", drawn(c, things)[0].Value.Pos, newest.Pos)
		}
	})
}

func TestWhatCannotBePredictedIsNamed(t *testing.T) {
	type Map struct {
		Treasure int64 `net:"-"`
	}
	level := tickwire.NewLevel[Map]()
	for want, control := range map[string]func(*World, *Player, Input){
		"edits an entity of kind thing":   func(w *World, _ *Player, _ Input) { visit(things.EditAll(w)) },
		"spawns an entity of kind thing":  func(w *World, _ *Player, _ Input) { things.Spawn(w, nil, Thing{}) },
		"edits an entity of kind runner":  func(w *World, _ *Player, _ Input) { visit(runners.EditAll(w)) },
		"edits an entity of kind $player": func(_ *World, p *Player, _ Input) { p.AddScore(1) },
		"reads Runner.Jammed": func(w *World, p *Player, _ Input) {
			for _, r := range runners.EditOwned(w, p) {
				if !r.Jammed {
					r.Pos.X++
				}
			}
		},
		"reads Thing.Secret": func(w *World, p *Player, _ Input) {
			for _, thing := range things.All(w) {
				bang.SendTo(w, p, int64(thing.Secret))
			}
		},
		"reads Spy where": func(w *World, p *Player, _ Input) { bang.SendTo(w, p, int64(spies.Count(w))) },
		".Treasure where": func(w *World, p *Player, _ Input) { bang.SendTo(w, p, level.Get(w).Treasure) },
		"changed without Edit": func(w *World, _ *Player, _ Input) {
			w.OnServer(func() {
				for _, thing := range things.All(w) {
					thing.Slots[0].Count++
				}
			})
		},
		"": func(w *World, p *Player, _ Input) {
			w.OnServer(func() {
				p.AddScore(1)
				visit(things.EditAll(w))
			})
		},
	} {
		var log []string
		game := field(level, spies.VisibleToOwner())
		game.Control = control
		game.Join = func(w *World, p *Player) { runners.Spawn(w, p, Runner{Jammed: true}) }
		game.Open = func(w *World) {
			level.Set(w, Map{1})
			spies.Spawn(w, nil, Spy{})
			things.Spawn(w, nil, Thing{Secret: 1, Slots: make([]Slot, 1)})
		}
		room := ticktest.New(t, game, ticktest.Config{Report: func(problem string) { log = append(log, problem) }})
		room.Join(client.Options{})
		room.Join(client.Options{})
		room.Run(time.Second)
		if len(log) != min(len(want), 1) || !strings.Contains(strings.Join(log, ""), want) {
			t.Errorf("the log is %q, want one line with %q", log, want)
		}
	}
}

func ids[T any](entities func(func(ID, T) bool)) func(func(ID) bool) {
	return func(yield func(ID) bool) { entities(func(id ID, _ T) bool { return yield(id) }) }
}

func visit[T any](entities func(func(ID, T) bool)) { entities(func(ID, T) bool { return true }) }

func TestAPredictedSpawnsIDCanBeKeptWithoutACorrection(t *testing.T) {
	type Hand struct{ Holds ID }
	hands := tickwire.NewKind[Hand]("hand").PredictedByOwner()
	game := field(hands)
	game.Join = func(w *World, p *Player) { hands.Spawn(w, p, Hand{}) }
	game.Control = func(w *World, p *Player, in Input) {
		for _, hand := range hands.EditOwned(w, p) {
			if in.Fire {
				hand.Holds = bullets.Spawn(w, p, Bullet{Until: w.After(time.Minute)})
			}
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, over(lag(100*time.Millisecond)))
	c.Input(Input{Fire: true})
	c.Input(Input{})
	room.Run(time.Second)
	equal(t, "the corrections", c.Stats().Corrections, 0)
}

func TestAMispredictedEventDoesNotSwallowAnotherOne(t *testing.T) {
	type Door struct{ Open bool }
	doors, said := tickwire.NewKind[Door]("door"), tickwire.NewEvent[string]("said")
	game := field(doors, said)
	var door ID
	game.Open = func(w *World) { door = doors.Spawn(w, nil, Door{Open: true}) }
	game.Control = func(w *World, p *Player, in Input) {
		if d, _ := doors.Get(w, door); in.Fire {
			said.SendTo(w, p, map[bool]string{true: "entered", false: "locked out"}[d.Open])
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, over(lag(200*time.Millisecond)))
	var heard []string
	client.On(c.Room, said, func(s string) { heard = append(heard, s) })
	room.Do(func(w *World) { doors.Edit(w, door).Open = false })
	c.Input(Input{Fire: true})
	c.Input(Input{})
	room.Run(time.Second)
	equal(t, fmt.Sprint("whether the server's value is among ", heard), slices.Contains(heard, "locked out"), true)
}
