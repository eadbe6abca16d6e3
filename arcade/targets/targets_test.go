package targets

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

type (
	room   = ticktest.Room[Input]
	screen = ticktest.Client[Input]
)

var (
	slowLink = client.Conditions{RoundTrip: 250 * time.Millisecond}
	corner   = geom.Vec2{}
)

func gallery(t *testing.T, links ...client.Conditions) (*room, []*screen) {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1, NoBots: true})
	var screens []*screen
	for _, link := range links {
		screens = append(screens, r.Join(client.Options{Network: link}))
	}
	r.Run(3 * time.Second)
	return r, screens
}

func click(s *screen, at geom.Vec2) {
	s.Input(Input{Aim: at, Fire: true})
	s.Input(Input{Aim: at})
}

// begin starts a round, and replaces its target with a known one.
func begin(r *room, s *screen, target Target) {
	click(s, corner)
	r.RunUntil("the round", func() bool { return Targets.Count(r.World()) == 1 })
	r.Do(func(w *tickwire.World) {
		for id := range Targets.All(w) {
			Targets.Remove(w, id)
		}
		target.ShownAt = w.Tick()
		Targets.Spawn(w, nil, target)
	})
}

// react makes a player click on each target a fixed time after their own screen shows it.
func react(r *room, s *screen, reaction time.Duration) {
	var shownAt time.Duration
	var aim *geom.Vec2
	client.OnArrive(s.Room, Targets, func(e client.Entity[Target]) { shownAt, aim = r.Now(), &e.Value.Pos })
	s.OnFrame = func() {
		if aim != nil && r.Now()-shownAt >= reaction {
			click(s, *aim)
			aim = nil
		}
	}
}

func scoreOf(r *room, s *screen) int { return r.World().Player(s.Me().ID()).Score() }

func TestTheQuickerPlayerWinsOnEitherLink(t *testing.T) {
	for name, links := range map[string][]client.Conditions{
		"on the slower link": {slowLink, ticktest.LAN},
		"on the faster link": {ticktest.LAN, slowLink},
	} {
		t.Run(name, func(t *testing.T) {
			r, screens := gallery(t, links...)
			quick, slow := screens[0], screens[1]
			react(r, quick, 300*time.Millisecond)
			react(r, slow, 350*time.Millisecond)
			click(slow, corner)
			r.Run(9 * time.Second)
			if scoreOf(r, quick) < 10 || scoreOf(r, slow) != 0 {
				t.Errorf("the quicker player scored %d and the slower %d", scoreOf(r, quick), scoreOf(r, slow))
			}
		})
	}
}

func TestAClaimWaitsOnlyAsLongAsItMust(t *testing.T) {
	for name, c := range map[string]struct {
		rivalIsSilent bool
		limit         time.Duration
	}{"for a rival nearby": {false, 100 * time.Millisecond}, "for a silent rival": {true, longestWait}} {
		t.Run(name, func(t *testing.T) {
			r, screens := gallery(t, ticktest.LAN, ticktest.LAN)
			begin(r, screens[0], Target{Pos: field.Center()})
			r.Run(time.Second)
			screens[1].SetOffline(c.rivalIsSilent)
			click(screens[0], field.Center())
			r.Run(c.limit)
			if got := scoreOf(r, screens[0]); got != 1 {
				t.Errorf("after %v the score is %d", c.limit, got)
			}
		})
	}
}

func TestAHitIsAnOverlap(t *testing.T) {
	for name, c := range map[string]struct {
		offset float64
		golden bool
		want   int
	}{"just inside": {14.8, false, 1}, "just outside": {15.2, false, 0}, "golden": {0, true, 3}} {
		t.Run(name, func(t *testing.T) {
			r, screens := gallery(t, ticktest.Home, ticktest.Home)
			begin(r, screens[0], Target{Pos: field.Center(), Golden: c.golden})
			r.Run(time.Second)
			var shots []Shot
			for _, s := range screens {
				client.On(s.Room, Fired, func(shot Shot) { shots = append(shots, shot) })
			}
			r.Run(time.Second)
			shots = nil
			click(screens[0], field.Center().Add(geom.V(c.offset, 0)))
			r.Run(time.Second)
			if got := scoreOf(r, screens[0]); got != c.want {
				t.Errorf("scored %d, want %d", got, c.want)
			}
			if len(shots) != 2 || shots[0] != shots[1] || shots[0].Hit != (c.want > 0) {
				t.Errorf("the two screens showed %v", shots)
			}
			for _, target := range Targets.All(r.World()) {
				if moved := target.Pos != field.Center(); moved != (c.want > 0) {
					t.Errorf("the target is at %v", target.Pos)
				}
			}
		})
	}
}

func TestARoundEndsPausesAndStartsAfresh(t *testing.T) {
	r, screens := gallery(t, ticktest.LAN)
	first := screens[0]
	begin(r, first, Target{Pos: field.Center()})
	round := Round.Get(r.World())
	if left := float64(round.EndsAt-r.World().Tick()) * r.World().DT(); left < 9.9 || left > 10 {
		t.Errorf("the round lasts %v s", left)
	}

	newcomer := r.Join(client.Options{Network: ticktest.LAN})
	r.Run(2 * time.Second)
	click(newcomer, field.Center())
	r.RunUntil("the end", func() bool { return r.World().Tick() > round.EndsAt })
	r.Run(800 * time.Millisecond)
	click(first, corner)
	r.Run(300 * time.Millisecond)
	if Round.Get(r.World()) != round || Targets.Count(r.World()) != 0 || scoreOf(r, newcomer) != 1 {
		t.Fatalf("after a click in the pause: round %v, score %d", Round.Get(r.World()), scoreOf(r, newcomer))
	}

	click(newcomer, corner)
	r.Run(200 * time.Millisecond)
	if Round.Get(r.World()) == round || Targets.Count(r.World()) != 1 || scoreOf(r, newcomer) != 0 {
		t.Errorf("after a later click: round %v, score %d", Round.Get(r.World()), scoreOf(r, newcomer))
	}
}

func TestAHeldButtonShootsOnceAndTheCrosshairStaysInside(t *testing.T) {
	r, screens := gallery(t, ticktest.Home)
	shots := 0
	client.On(screens[0].Room, Fired, func(Shot) { shots++ })
	screens[0].Input(Input{Aim: geom.V(0, 300), Fire: true})
	r.Run(2 * time.Second)
	if shots != 1 {
		t.Errorf("%d shots", shots)
	}
	for _, crosshair := range Crosshairs.All(r.World()) {
		if crosshair.Pos != geom.V(5, 195) {
			t.Errorf("the crosshair is at %v", crosshair.Pos)
		}
	}
}
