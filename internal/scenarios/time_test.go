package scenarios

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

func TestTicksDoNotDriftAndCatchingUpIsCapped(t *testing.T) {
	game, work, ticks := field(), 20*time.Millisecond, 0
	var room *ticktest.Room[Input]
	game.TickRate = 20
	game.Tick = func(*World) {
		if ticks++; room != nil {
			room.Stall(work)
		}
	}
	room = ticktest.New(t, game, ticktest.Config{})
	room.Run(time.Minute)
	between(t, "ticks in a minute", ticks, 1199, 1201)
	equal(t, "time lost", room.TimeLost(), 0)

	work, ticks = 100*time.Millisecond, 0
	room.Run(time.Minute)
	between(t, "ticks in a minute of overload", ticks, 590, 610)
	between(t, "time lost", room.TimeLost(), 29*time.Second, 31*time.Second)

	work, ticks = 0, 0
	room.Run(time.Second)
	between(t, "ticks in the second after", ticks, 10, 26)
}

func TestAHeldKeyMovesTheSameAtEveryFrameRate(t *testing.T) {
	for _, rate := range []int{30, 60, 144, 240} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			room := ticktest.New(t, field(), ticktest.Config{})
			c := room.Join(over(lag(80 * time.Millisecond)))
			c.FrameRate = rate
			room.Run(5 * time.Second)
			c.Input(Input{X: 1, Fire: true})
			room.Run(200 * time.Millisecond)
			last, stride := mine(c, runners).Value.Pos.X, runSpeed/float64(rate)
			c.OnFrame = func() {
				x := mine(c, runners).Value.Pos.X
				between(t, "a frame's move", x-last, 0.95*stride, 1.05*stride)
				last = x
			}
			room.Run(9800 * time.Millisecond)
			c.OnFrame = nil
			c.Input(Input{})
			room.Run(time.Second)
			between(t, "the distance", truth(room, c).Pos.X, 2990, 3010)
			between(t, "the number of inputs", truth(room, c).Presses, 299, 301)
		})
	}
}

func TestAPressShorterThanATickCountsOnce(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		c := settled(room, over(ticktest.Home))
		c.FrameRate = 240
		frames := 0
		c.OnFrame = func() {
			frames++
			c.Input(Input{Fire: frames%37 == 0 && frames <= 37*100})
		}
		room.Run(20 * time.Second)
		equal(t, "presses", truth(room, c).Presses, 100)
	})
}

func TestInputsAfterAStallRunOnceEachOrNotAtAll(t *testing.T) {
	for _, outage := range []time.Duration{400 * time.Millisecond, 2 * time.Second} {
		room := ticktest.New(t, field(), ticktest.Config{})
		c := settled(room, over(lag(40*time.Millisecond)))
		c.Input(Input{Fire: true})
		room.Run(time.Second)
		before := truth(room, c).Presses
		c.SetOffline(true)
		room.Run(outage)
		between(t, "inputs run while none came", truth(room, c).Presses-before, 0, 2)
		c.SetOffline(false)
		room.Run(time.Second)
		if ran := truth(room, c).Presses - before; outage < 500*time.Millisecond {
			between(t, "inputs run", ran, 41, 43)
			equal(t, "corrections", c.Stats().Corrections, 0)
		} else {
			between(t, "inputs run", ran, 30+13, 30+17) // half a second of the late ones
		}
	}
}

func TestDelayReturnsToItsTargetAfterAStallOrAChangeOfRoute(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		c := settled(room, over(lag(20*time.Millisecond)))
		c.Input(Input{X: 1})
		check := func(when string, roundTrip time.Duration) {
			t.Helper()
			room.Run(7 * time.Second)
			before := c.Stats()
			room.Run(time.Second)
			after := c.Stats()
			between(t, "the delay "+when, after.InterpolationDelay, tick, 50*time.Millisecond)
			between(t, "the input's lead "+when, after.InputLead, roundTrip/2, roundTrip/2+tick)
			between(t, "the error of the server's tick "+when, c.ServerTick()-float64(room.World().Tick()), -0.6, 1.1)
			equal(t, "starved frames "+when, after.StarvedFrames, before.StarvedFrames)
			equal(t, "corrections "+when, after.Corrections, before.Corrections)
		}
		check("at first", 20*time.Millisecond)
		room.Stall(2 * time.Second)
		check("after a stall", 20*time.Millisecond)
		c.SetNetwork(lag(200 * time.Millisecond))
		check("on the long route", 200*time.Millisecond)
		c.SetNetwork(lag(20 * time.Millisecond))
		check("on the short route again", 20*time.Millisecond)
	})
}

func TestAnglesWrapsAndTeleportsAreDrawnTheRightWay(t *testing.T) {
	const size = 1000
	var turner, wrapper, jumper ID
	game := field()
	game.SnapshotRate = 10
	game.Open = func(w *World) {
		w.SetWrap(geom.Vec3{X: size})
		turner, wrapper, jumper = things.Spawn(w, nil, Thing{}), things.Spawn(w, nil, Thing{}), things.Spawn(w, nil, Thing{})
	}
	game.Tick = func(w *World) {
		degrees := []float64{359, 1}[w.Tick()/6%2]
		things.Edit(w, turner).Heading = geom.Angle(degrees * math.Pi / 180)
		things.Edit(w, turner).Space.X = float64(w.Tick())
		things.Edit(w, wrapper).Pos.X = float64(w.Tick() * 20 % size)
		if w.Tick()%20 == 0 {
			things.Teleport(w, jumper).Pos.Y = float64(w.Tick() / 20 % 2 * 400)
		}
	}
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, over(ticktest.LAN))
	last, wraps, jumps := drawn(c, things), 0, 0
	c.OnFrame = func() {
		now := drawn(c, things)
		between(t, "the heading", float64(now[0].Value.Heading), -0.02, 0.02)
		move := now[1].Value.Pos.X - last[1].Value.Pos.X
		if move < 0 {
			move, wraps = move+size, wraps+1
		}
		between(t, "the move round the world", move, 8, 12)
		if y := now[2].Value.Pos.Y; y != 0 && y != 400 {
			t.Errorf("the jumper was drawn on its way, at %v", y)
		} else if y != last[2].Value.Pos.Y {
			jumps++
		}
		last = now
	}
	room.Run(10 * time.Second)
	between(t, "wraps", wraps, 5, 7)
	between(t, "jumps", jumps, 14, 16)
}

func TestAStarvedViewExtrapolatesBrieflyAndThenWaits(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	room.Do(func(w *World) { things.Spawn(w, nil, Thing{Speed: geom.V(300, 0)}) })
	c := settled(room, over(ticktest.LAN))
	c.SetOffline(true)
	room.Run(time.Second)
	for _, newest := range things.All(c.World()) {
		between(t, "the distance past the newest snapshot", drawn(c, things)[0].Value.Pos.X-newest.Pos.X, 29, 31)
	}
}

func TestAnEntityThatStopsIsDrawnWhereItStopped(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		c := settled(room, over(ticktest.Mobile))
		var id ID
		room.Do(func(w *World) { id = things.Spawn(w, nil, Thing{}) })
		for range 20 {
			room.Do(func(w *World) { things.Edit(w, id).Speed.X = 300 })
			room.Run(300 * time.Millisecond)
			room.Do(func(w *World) { things.Edit(w, id).Speed.X = 0 })
			room.Run(2 * time.Second)
			stopped, _ := things.Get(room.World(), id)
			equal(t, "the drawn position", drawn(c, things)[0].Value.Pos, stopped.Pos)
		}
	})
}

func TestRatesChangeWhileTheRoomRuns(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		room := ticktest.New(t, field(), ticktest.Config{})
		c, watcher := settled(room, over(lag(60*time.Millisecond))), settled(room, over(lag(60*time.Millisecond)))
		c.Input(Input{X: 1})
		for _, rate := range []int{20, 1, 7, 30} {
			room.Do(func(w *World) { w.SetSnapshotRate(rate) })
			c.Netcode().InputRate = rate
			room.Run(10 * time.Second)
			before, from := c.Stats(), drawn(watcher, runners)[0].Value.Pos.X
			room.Run(10 * time.Second)
			after := c.Stats()
			equal(t, "the rate that the client knows", c.World().SnapshotRate(), rate)
			between(t, fmt.Sprint("snapshots at ", rate), int(after.Snapshots-before.Snapshots), 10*rate-1, 10*rate+1)
			between(t, fmt.Sprint("the distance that others see at ", rate), drawn(watcher, runners)[0].Value.Pos.X-from, 2980, 3020)
			equal(t, fmt.Sprint("corrections at ", rate), after.Corrections, before.Corrections)
			equal(t, fmt.Sprint("starved frames at ", rate), after.StarvedFrames, before.StarvedFrames)
		}
	})
}

func TestABusyPageIsNotTakenForABadNetwork(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	c := settled(room, client.Options{Network: ticktest.LAN})
	for range 5 {
		c.FrameRate = 0
		room.Run(300 * time.Millisecond)
		c.FrameRate = 60
		room.Run(700 * time.Millisecond)
	}
	equal(t, "the loss", c.Stats().Loss, 0)
	equal(t, "using datagrams", c.Stats().Datagrams, false)
	between(t, "the delay", c.Stats().InterpolationDelay, tick, 50*time.Millisecond)
}

func TestRotationsArePackedAndInterpolatedOnTheSphere(t *testing.T) {
	type Top struct{ Spin geom.Quat }
	const turn = 0.3 // radians a tick, about a tilted axis
	at := func(tick float64) geom.Quat {
		sin, cos := math.Sincos(math.Mod(tick*turn, 2*math.Pi) / 2) // so the sign flips every turn
		return geom.Quat{X: 0.6 * sin, Z: 0.8 * sin, W: cos}
	}
	apart := func(a, b geom.Quat) float64 { return 2 * math.Acos(min(1, math.Abs(a.X*b.X+a.Y*b.Y+a.Z*b.Z+a.W*b.W))) }
	tops := tickwire.NewKind[Top]("top").PredictedByOwner()
	game := field(tops.WithStep(func(w *World, _ ID, top *Top) { top.Spin = at(float64(w.Tick())) }))
	game.SnapshotRate = 6
	game.Join = func(w *World, p *Player) { tops.Spawn(w, p, Top{}) }
	room := ticktest.New(t, game, ticktest.Config{})
	owner, watcher := settled(room, over(lag(100*time.Millisecond))), settled(room, client.Options{Spectate: true})
	last := drawn(owner, tops)[0].Value.Spin
	owner.OnFrame = func() {
		spin := drawn(owner, tops)[0].Value.Spin
		between(t, "the owner's turn in a frame", apart(spin, last), 0.9*turn/2, 1.1*turn/2)
		last = spin
	}
	watcher.OnFrame = func() {
		between(t, "the watcher's error", apart(drawn(watcher, tops)[0].Value.Spin, at(watcher.Tick())), 0, 0.005)
	}
	room.Run(10 * time.Second)
	equal(t, "corrections", owner.Stats().Corrections, 0)
}
