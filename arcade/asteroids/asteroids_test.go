package asteroids

import (
	"math"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
)

func TestAShipCoastsAndWrapsWithoutCrossingAnyonesScreen(t *testing.T) {
	r := openSpace(t)
	pilot, watcher := enter(r, geom.V(1350, 100), 60*ms), enter(r, geom.V(800, 600), 60*ms)
	watcher.OnFrame = func() {
		for ship := range client.Entities(watcher.Room, Ships) {
			if x := ship.Value.Pos.X; !ship.Mine && x > 500 && x < 1300 {
				t.Fatalf("the ship was drawn at %v", x)
			}
		}
	}
	pilot.Input(Input{Thrust: 1})
	r.Run(700 * ms)
	pilot.Input(Input{})
	r.Run(2 * time.Second)
	if ship := shipOf(r, pilot); ship.Pos.X > 500 || ship.Vel.X < 80 {
		t.Errorf("the ship is at %v, moving at %v", ship.Pos, ship.Vel)
	}
}

func TestNoCorrectionsInOpenSpaceAt200ms(t *testing.T) {
	r := openSpace(t)
	p := enter(r, geom.V(1500, 850), 200*ms)
	before := p.Stats().Corrections
	for i := range 60 {
		p.Input(Input{Turn: math.Sin(float64(i)) / 2, Thrust: float64(i%4) / 3, Fire: i%3 > 0})
		r.Run(333 * ms)
	}
	if got := p.Stats().Corrections - before; got != 0 || shipOf(r, p).ReloadedAt == 0 {
		t.Errorf("%d corrections, ending with %+v", got, shipOf(r, p))
	}
}

func TestHeldFireRepeatsAtTheCappedRateAlongTheHeading(t *testing.T) {
	r := openSpace(t)
	p := enter(r, geom.V(800, 450), 0)
	change(r, p, func(s *Ship) { s.Vel = geom.V(0, 300) })
	p.Input(Input{Fire: true})
	fired, end := map[tickwire.ID]bool{}, r.Now()+10*reloadTime
	r.RunUntil("ten reloads", func() bool {
		for id, missile := range Missiles.All(r.World()) {
			if fired[id] = true; missile.Vel != geom.V(missileSpeed, 0) {
				t.Fatalf("a missile flies at %v", missile.Vel)
			}
		}
		return r.Now() >= end
	})
	if len(fired) != 10 {
		t.Errorf("%d missiles", len(fired))
	}
}

func TestRocksSplitInTwoDownToDustAndScore(t *testing.T) {
	for size, wantPieces := range []int{2, 2, 0} {
		r := openSpace(t)
		p := enter(r, geom.V(1500, 450), 100*ms)
		addRock(r, size, geom.V(200, 450), geom.V(1, 0)) // beyond the edge
		r.Run(300 * ms)
		shoot(r, p)
		if pieces, score := Rocks.Count(r.World()), onServer(r, p).Score(); pieces != wantPieces || score != sizes[size].points {
			t.Errorf("size %d left %d pieces and scored %d", size, pieces, score)
		}
		for _, piece := range Rocks.All(r.World()) {
			if piece.Radius >= sizes[size].radius {
				t.Errorf("size %d left %+v", size, piece)
			}
		}
	}
}

func TestALargerWaveFollowsTheLastRock(t *testing.T) {
	r := openSpace(t)
	enter(r, geom.V(800, 450), 0)
	r.Do(func(w *tickwire.World) { Room.Edit(w).NextWaveAt = 0 })
	r.RunUntil("wave 2", func() bool { return Room.Get(r.World()).Wave == 2 })
	if got := Rocks.Count(r.World()); got != 7 {
		t.Errorf("%d rocks", got)
	}
	for _, rock := range Rocks.All(r.World()) {
		if space.Gap(rock.Pos, geom.V(800, 450)).Len() < 250 {
			t.Errorf("a rock appeared at %v, on top of the ship", rock.Pos)
		}
	}
}

func TestContactIsByTrueOutlinesAtAnySpeedAndAcrossTheEdge(t *testing.T) {
	ship := func(x, y float64, heading geom.Angle, speed float64) body {
		return Ship{Pos: geom.V(x, y), Vel: geom.V(speed, 0), Heading: heading, Radius: 20}.body()
	}
	for name, c := range map[string]struct {
		a, b body
		want bool
	}{
		"nose to nose":             {ship(100, 100, 0, 0), ship(139, 100, math.Pi, 0), true},
		"side by side, as near":    {ship(100, 100, 0, 0), ship(100, 127, 0, 0), false},
		"in formation at speed":    {ship(100, 100, 0, 3000), ship(136, 100, 0, 3000), false},
		"right through in a tick":  {ship(200, 100, 0, 6000), ship(100, 100, 0, 0), true},
		"across the edge":          {ship(1590, 100, 0, 0), ship(10, 100, 0, 0), true},
		"across the corner":        {ship(1595, 895, 0, 0), ship(5, 5, 0, 0), true},
		"through, across the edge": {ship(60, 100, 0, 3000), ship(1540, 100, math.Pi, -3000), true},
	} {
		if _, got := c.a.contact(c.b, 1.0/30); got != c.want {
			t.Errorf("%s: contact = %v", name, got)
		}
	}
}

func TestAShotHitsARockWhereItIsDrawnOnTheEdge(t *testing.T) {
	for y := 700.0; y < 780; y += 7 {
		r := openSpace(t)
		p := enter(r, geom.V(400, 0), 200*ms)
		addRock(r, 2, geom.V(450, y), geom.V(0, 200))
		p.OnFrame = func() {
			for rock := range client.Entities(p.Room, Rocks) {
				p.Input(Input{Fire: math.Abs(space.Gap(geom.V(400, 0), rock.Value.Pos).Y+10) < 4})
			}
		}
		if r.Run(2 * time.Second); Rocks.Count(r.World()) != 0 {
			t.Errorf("missed a rock that set out from %v", y)
		}
	}
}

func TestShipsThatCollideExplodeOnEveryScreenAndComeBackShielded(t *testing.T) {
	r := openSpace(t)
	ada, bob := enter(r, geom.V(1300, 450), 40*ms), enter(r, geom.V(300, 450), 150*ms)
	change(r, bob, func(s *Ship) { s.Heading = math.Pi })
	seen := map[*player]int{}
	for _, p := range []*player{ada, bob} {
		client.On(p.Room, Wrecks, func(Wreck) { seen[p]++ })
		p.Input(Input{Thrust: 1})
	}
	r.RunUntil("two wrecks on two screens", func() bool { return seen[ada] == 2 && seen[bob] == 2 })
	ada.Input(Input{})
	r.RunUntil("a new ship", func() bool { return !shipOf(r, ada).Wrecked })

	bob.Input(Input{})
	addRock(r, 0, shipOf(r, ada).Pos, geom.Vec2{})
	if r.Run(shieldTime - 200*ms); shipOf(r, ada).Wrecked {
		t.Fatal("the shield let a rock through")
	}
	if r.Run(600 * ms); !shipOf(r, ada).Wrecked {
		t.Error("the shield did not end")
	}
}

func TestAKillGrowsAShipAndItsHitShapeUntilItDies(t *testing.T) {
	r := openSpace(t)
	ada, bob := enter(r, geom.V(400, 450), 60*ms), enter(r, geom.V(800, 450), 60*ms)
	grazer := enter(r, geom.V(100, 450+0.65*(shipRadius+missileRadius+growth/2)), 60*ms)
	if shoot(r, grazer); shipOf(r, ada).Wrecked {
		t.Fatal("a near miss hit")
	}
	shoot(r, ada)
	if got := shipOf(r, ada); !shipOf(r, bob).Wrecked || got.Radius != shipRadius+growth || onServer(r, ada).Score() != 300 {
		t.Fatalf("after a kill, the ship is %+v and the score %d", got, onServer(r, ada).Score())
	}
	if shoot(r, grazer); !shipOf(r, ada).Wrecked {
		t.Fatal("the same shot missed the larger ship")
	}
	r.RunUntil("a ship of the first size", func() bool { return shipOf(r, ada).Radius == shipRadius })
}

func TestARunIsRecordedAtItsLastLifeOrOnLeaving(t *testing.T) {
	r := openSpace(t)
	p := r.Join(client.Options{Token: "ada"})
	r.Do(func(*tickwire.World) { onServer(r, p).SetScore(170) })
	for range livesInARun {
		if len(r.Results()) != 0 {
			t.Fatal("the run ended early")
		}
		change(r, p, func(s *Ship) { s.ShieldedUntil = 0 })
		addRock(r, 2, shipOf(r, p).Pos, geom.Vec2{})
		r.RunUntil("a wreck", func() bool { return shipOf(r, p).Wrecked })
		r.RunUntil("a new ship", func() bool { return !shipOf(r, p).Wrecked })
	}
	r.Do(func(*tickwire.World) { onServer(r, p).AddScore(20) })
	p.Leave()
	r.Run(time.Second)
	if got := r.Results(); len(got) != 2 || got[0].Entries[0].Score != 170 || got[1].Entries[0].Score != 20 {
		t.Errorf("recorded %+v", got)
	}
}

func TestADroppedShipIsOutOfPlayUntilItsPilotIsBack(t *testing.T) {
	r := openSpace(t)
	p := enter(r, geom.V(400, 450), 0)
	p.SetOffline(true)
	r.Run(15 * time.Second)
	if !shipOf(r, p).Wrecked {
		t.Fatal("the ship is still in play")
	}
	p.SetOffline(false)
	r.RunUntil("the ship to return", func() bool { return !shipOf(r, p).Wrecked })
	if got := shipOf(r, p).Lives; got != livesInARun {
		t.Errorf("%d lives", got)
	}
}
