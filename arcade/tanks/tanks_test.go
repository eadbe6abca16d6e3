package tanks

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type (
	room   = ticktest.Room[Input]
	player = ticktest.Client[Input]
)

// lane is the west end of a strip with nothing on it, along the top of the field.
var lane = geom.V(200, 70)

// enter joins a player, and parks the tank at a place, facing east.
func enter(r *room, at geom.Vec2, roundTrip time.Duration) *player {
	p := r.Join(client.Options{Network: client.Conditions{RoundTrip: roundTrip}})
	id, _ := tankOf(r, p)
	r.Do(func(w *tickwire.World) { *Tanks.Teleport(w, id) = Tank{Pos: at, HP: FullHP} })
	r.Run(time.Second)
	return p
}

// tankOf returns the server's copy of a player's tank.
func tankOf(r *room, p *player) (tickwire.ID, Tank) {
	for id, tank := range Tanks.Owned(r.World(), r.World().Player(p.Me().ID())) {
		return id, tank
	}
	return 0, Tank{}
}

func serverTank(r *room, p *player) Tank {
	_, tank := tankOf(r, p)
	return tank
}

func drawn[T any](p *player, kind *tickwire.Kind[T]) []client.Entity[T] {
	return slices.Collect(client.Entities(p.Room, kind))
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.2f, want %.2f ± %.2f", what, got, want, tolerance)
	}
}

func TestTankDrivesAt300AndCoastsForJustOverASecond(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	p := enter(r, lane, 0)
	p.Input(Input{Throttle: 1})
	r.Run(time.Second)
	from := serverTank(r, p).Pos
	r.Run(2 * time.Second)
	wantNear(t, "the distance in 2 s", serverTank(r, p).Pos.Dist(from), 600, 10)

	p.Input(Input{})
	r.RunUntil("the tank to slow", func() bool { return serverTank(r, p).Speed < topSpeed })
	released := r.Now()
	r.RunUntil("the tank to stop", func() bool { return serverTank(r, p).Speed == 0 })
	wantNear(t, "the time to stop", (r.Now() - released).Seconds(), 1.1, 0.05)
}

func TestObstaclesAndOtherTanksStopATank(t *testing.T) {
	for name, c := range map[string]struct {
		from  geom.Vec2
		stopX float64
	}{
		"wall":  {geom.V(200, 400), 300 - tankRadius},
		"crate": {geom.V(200, 552), 324 - crateHalf - tankRadius},
		"tank":  {lane, 400 - 2*tankRadius},
		"edge":  {geom.V(2200, 70), fieldWidth - tankRadius},
	} {
		t.Run(name, func(t *testing.T) {
			r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
			enter(r, geom.V(400, lane.Y), 0)
			p := enter(r, c.from, 0)
			p.Input(Input{Throttle: 1})
			r.Run(2 * time.Second)
			wantNear(t, "x", serverTank(r, p).Pos.X, c.stopX, 0.1)
		})
	}
}

func TestHoldingFireShootsTwiceASecondAt500(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	p := enter(r, lane, 200*time.Millisecond)
	shots := 0
	client.On(p.Room, Shots, func(Shot) { shots++ })
	p.Input(Input{Fire: true})
	r.Run(1900 * time.Millisecond)
	if shots != 4 {
		t.Errorf("the shooter heard %d shots, want 4", shots)
	}
	var xs []float64
	for _, bullet := range Bullets.All(r.World()) {
		xs = append(xs, bullet.Pos.X)
	}
	if len(xs) != 4 {
		t.Fatalf("%d bullets are in flight, want 4", len(xs))
	}
	for i := range 3 {
		wantNear(t, "the gap between bullets", xs[i]-xs[i+1], 250, 0.1)
	}
}

func TestThreeHitsKillAndTheTankIsBackIn3Seconds(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	gunner, victim := enter(r, lane, 0), enter(r, lane.Add(geom.V(300, 0)), 0)
	var kills []Kill
	client.On(victim.Room, Kills, func(kill Kill) { kills = append(kills, kill) })
	id, _ := tankOf(r, victim)

	gunner.Input(Input{Fire: true})
	for _, hp := range []int{20, 10, 0} {
		r.RunUntil("a hit", func() bool { return serverTank(r, victim).HP == hp })
	}
	died, wreck := r.Now(), serverTank(r, victim)
	victim.Input(Input{Throttle: 1, Fire: true})
	r.Run(2 * time.Second)
	if now := serverTank(r, victim); now != wreck {
		t.Errorf("the wreck changed from %+v to %+v", wreck, now)
	}
	r.RunUntil("the respawn", func() bool { return serverTank(r, victim).HP == FullHP })
	wantNear(t, "the time as a wreck", (r.Now() - died).Seconds(), 3, 0.1)

	if again, _ := tankOf(r, victim); again != id {
		t.Errorf("the tank was %d and is now %d", id, again)
	}
	if want := []Kill{{Killer: 0, Victim: 1, Pos: wreck.Pos}}; !slices.Equal(kills, want) {
		t.Errorf("the kills are %v, want %v", kills, want)
	}
	if a, b := gunner.Me().Score(), victim.Me().Score(); a != 1 || b != 0 {
		t.Errorf("the score is %d to %d, want 1 to 0", a, b)
	}
}

func TestAShotThatHitsOnTheShootersScreenDoesDamage(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	gunner, runner := enter(r, geom.V(600, 180), 250*time.Millisecond), enter(r, lane, 0)
	runner.Input(Input{Throttle: 1})
	// The bullet needs a tenth of a second to cross the gap, in which the runner goes 30 units.
	r.RunUntil("the runner to be drawn in line", func() bool { return drawn(gunner, Tanks)[1].Value.Pos.X > 565 })
	if x := serverTank(r, runner).Pos.X; x < 600 {
		t.Fatalf("the server has the runner at %.0f, so the shot needs no lag compensation", x)
	}
	gunner.Input(Input{Aim: -math.Pi / 2, Fire: true})
	r.Run(500 * time.Millisecond)
	if hp := serverTank(r, runner).HP; hp != 20 {
		t.Errorf("the runner has %d hit points, want 20", hp)
	}
}

func TestWallsStopBullets(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	gunner, sheltered := enter(r, geom.V(276, 400), 0), enter(r, geom.V(400, 400), 0)
	gunner.Input(Input{Fire: true})
	r.Run(2 * time.Second)
	if hp := serverTank(r, sheltered).HP; hp != FullHP {
		t.Errorf("the tank behind the wall has %d hit points", hp)
	}
}

func TestASmashedCrateIsGoneForLatecomers(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	gunner, before := enter(r, geom.V(200, 552), 0), Crates.Count(r.World())
	gunner.Input(Input{Fire: true})
	r.RunUntil("a crate to go", func() bool { return Crates.Count(r.World()) < before })
	gunner.Input(Input{})

	latecomer := enter(r, lane, 0)
	crates := drawn(latecomer, Crates)
	smashed := func(c client.Entity[Crate]) bool { return c.Value.Pos == geom.V(324, 552) }
	if len(crates) != before-1 || slices.ContainsFunc(crates, smashed) {
		t.Errorf("the latecomer sees %d crates of %d: %v", len(crates), before, crates)
	}
}

func TestDrivingAndFiringAt200msNeedsNoCorrection(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	p := enter(r, geom.V(1200, 480), 200*time.Millisecond)
	before := p.Stats().Corrections
	for _, in := range []Input{
		{Throttle: 1, Turn: 1, Fire: true}, {Turn: -1, Aim: 1}, {Throttle: -1, Turn: 1, Aim: -2, Fire: true}, {},
	} {
		p.Input(in)
		r.Run(2 * time.Second)
	}
	if n := p.Stats().Corrections - before; n != 0 {
		t.Errorf("there were %d corrections", n)
	}
}

func TestADroppedTankLeavesTheFieldAndComesBackTheSame(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	gunner, absent := enter(r, lane, 0), enter(r, lane.Add(geom.V(200, 0)), 0)
	spectator := r.Join(client.Options{Spectate: true})
	id, parked := tankOf(r, absent)
	wantTanks := func(n int) {
		t.Helper()
		if a, b := len(drawn(gunner, Tanks)), len(drawn(spectator, Tanks)); a != n || b != n {
			t.Fatalf("a player sees %d tanks and a spectator %d, want %d", a, b, n)
		}
	}

	absent.FrameRate = 0 // so that it does not reconnect
	absent.Cut()
	r.Run(500 * time.Millisecond)
	wantTanks(1)
	gunner.Input(Input{Fire: true})
	r.Run(2 * time.Second)
	gunner.Input(Input{})
	r.Run(time.Second)

	absent.FrameRate = 60
	absent.Reload()
	r.Run(500 * time.Millisecond)
	wantTanks(2)
	if again, tank := tankOf(r, absent); again != id || tank != parked {
		t.Errorf("tank %d, %+v, came back as %d, %+v", id, parked, again, tank)
	}
}

func TestAFullRoomSpawnsApartOnOpenGround(t *testing.T) {
	for seed := range uint64(3) {
		r := ticktest.New(t, Game, ticktest.Config{Seed: seed, Lax: true, NoBots: true})
		for range 16 {
			r.Join(client.Options{})
		}
		for id, tank := range Tanks.All(r.World()) {
			for _, box := range obstacles(r.World()) {
				if tank.hull().OverlapsRect(box) {
					t.Errorf("seed %d: a tank at %v is in the obstacle %v", seed, tank.Pos, box)
				}
			}
			for otherID, other := range Tanks.All(r.World()) {
				if otherID > id && tank.Pos.Dist(other.Pos) < 200 {
					t.Errorf("seed %d: tanks are at %v and %v", seed, tank.Pos, other.Pos)
				}
			}
		}
	}
}

func TestANewNameIsTidiedAndReachesEveryone(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	p, other := r.Join(client.Options{}), r.Join(client.Options{})
	for wanted, want := range map[string]string{"  Ada \n Lovelace": "Ada Lovelace", " ": "Player 1"} {
		if err := client.Send(p.Room, Rename, NewName{Name: wanted}); err != nil {
			t.Fatal(err)
		}
		r.Run(time.Second)
		if got := other.World().Player(p.Me().ID()).Name(); got != want {
			t.Errorf("%q shows as %q, want %q", wanted, got, want)
		}
	}
}
