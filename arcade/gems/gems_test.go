package gems

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

// A match is two players in play, on a map of 900 with a view distance of 150.
type match struct {
	*ticktest.Room[Input]
	screens [2]*ticktest.Client[Input]
}

func play(t *testing.T, gems int, firstTo bool) match {
	options := Options{Gems: gems, FirstTo: firstTo, MapSize: 900, ViewDistance: 150}
	m := match{Room: ticktest.New(t, Game, ticktest.Config{Seed: 1, Options: options})}
	for i := range m.screens {
		m.screens[i] = m.Join(client.Options{Network: client.Conditions{RoundTrip: 80 * time.Millisecond}})
	}
	m.screens[0].Start(nil)
	m.await(tickwire.Playing)
	return m
}

func (m match) await(phase tickwire.Phase) {
	m.RunUntil(phase.String(), func() bool { return m.World().Phase() == phase })
}

// arrange places the gem and each seat's ball, and lets the screens catch up.
func (m match) arrange(gem geom.Vec2, balls ...geom.Vec2) {
	m.Do(func(w *tickwire.World) {
		for _, g := range Gems.EditAll(w) {
			g.Pos = gem
		}
		for id := range Balls.All(w) {
			Balls.Teleport(w, id).Pos = balls[Balls.Owner(w, id).Seat()]
		}
	})
	m.Run(500 * time.Millisecond)
}

func (m match) give(seat int) {
	places := []geom.Vec2{geom.V(100, 100), geom.V(500, 500)}
	m.arrange(places[seat], places...)
}

// drawn lists what a screen shows, by seat.
func drawn[T any](screen *ticktest.Client[Input], kind *tickwire.Kind[T]) []client.Entity[T] {
	return slices.SortedFunc(client.Entities(screen.Room, kind), func(a, b client.Entity[T]) int { return a.Owner - b.Owner })
}

func TestTheGemIsSeenOnlyWithinTheViewDistance(t *testing.T) {
	m := play(t, 5, false)
	for name, c := range map[string]struct {
		gem  geom.Vec2
		want int
	}{
		"just inside":           {geom.V(195, 50), 1},
		"just outside":          {geom.V(205, 50), 0},
		"inside, over an edge":  {geom.V(50, 805), 1},
		"outside, over an edge": {geom.V(795, 50), 0},
	} {
		m.arrange(c.gem, geom.V(50, 50), geom.V(500, 500))
		near, far := m.screens[0], m.screens[1]
		if len(drawn(near, Gems)) != c.want || len(drawn(far, Gems)) != 0 || len(drawn(far, Balls)) != 2 {
			t.Errorf("%s: one sees %v, and the other %v and %v", name, drawn(near, Gems), drawn(far, Gems), drawn(far, Balls))
		}
	}
}

func TestABallWrapsRoundWithoutCrossingTheMap(t *testing.T) {
	m := play(t, 5, false)
	m.arrange(geom.V(450, 800), geom.V(850, 100), geom.V(450, 450))
	corrections := m.screens[0].Stats().Corrections
	var x float64
	m.screens[1].OnFrame = func() {
		if x = drawn(m.screens[1], Balls)[0].Value.Pos.X; x > 300 && x < 840 {
			t.Fatalf("the rival's ball is drawn at %v", x)
		}
	}
	m.screens[0].Input(Input{Steer: geom.V(1, 0)})
	m.Run(time.Second)
	if x > 300 || m.screens[0].Stats().Corrections != corrections {
		t.Errorf("the ball is at %v after %d corrections", x, m.screens[0].Stats().Corrections-corrections)
	}
}

func TestBallsThatCollideBothJump(t *testing.T) {
	m := play(t, 5, false)
	var jumps []Jump
	client.On(m.screens[0].Room, Jumped, func(j Jump) { jumps = append(jumps, j) })
	m.arrange(geom.V(450, 450), geom.V(10, 100), geom.V(890, 100))
	if len(jumps) != 2 {
		t.Fatalf("the jumps were %v", jumps)
	}
	for _, ball := range drawn(m.screens[0], Balls) {
		j := jumps[slices.IndexFunc(jumps, func(j Jump) bool { return j.Seat == ball.Owner })]
		if ball.Value.Pos.Dist(j.To) > 0.1 || distance(m.World(), j.From, j.To) < 150 {
			t.Errorf("after %v the ball is drawn at %v", j, ball.Value.Pos)
		}
	}
}

func TestHowAMatchEnds(t *testing.T) {
	for name, c := range map[string]struct {
		gems    int
		firstTo bool
		takers  []int
		want    [2]tickwire.Outcome
	}{
		"with the last gem":    {3, false, []int{1, 1, 0}, [2]tickwire.Outcome{tickwire.Defeat, tickwire.Victory}},
		"in a draw":            {2, false, []int{0, 1}, [2]tickwire.Outcome{tickwire.Draw, tickwire.Draw}},
		"when someone has two": {2, true, []int{0, 1, 0}, [2]tickwire.Outcome{tickwire.Victory, tickwire.Defeat}},
	} {
		t.Run(name, func(t *testing.T) {
			m := play(t, c.gems, c.firstTo)
			for i, seat := range c.takers {
				if m.World().Phase() != tickwire.Playing || Gems.Count(m.World()) != 1 {
					t.Fatalf("after %d gems: %v, with %d on the map", i, m.World().Phase(), Gems.Count(m.World()))
				}
				m.give(seat)
			}
			standings := m.World().Standings()
			if len(standings) != 2 {
				t.Fatalf("the standings are %v", standings)
			}
			for _, s := range standings {
				if s.Outcome != c.want[s.Seat] {
					t.Errorf("the standings are %v", standings)
				}
			}
		})
	}
}

func TestARematchStartsAfresh(t *testing.T) {
	m := play(t, 1, false)
	m.give(0)
	for _, screen := range m.screens {
		screen.Rematch(nil)
	}
	m.await(tickwire.Playing)
	if w := m.World(); Balls.Count(w) != 2 || Gems.Count(w) != 1 || Hunt.Get(w).Taken != 0 {
		t.Errorf("%d balls, %d gems, %d taken", Balls.Count(w), Gems.Count(w), Hunt.Get(w).Taken)
	}
}
