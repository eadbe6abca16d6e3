package steering

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
	"github.com/tickwire/tickwire/ticktest"
)

type room = ticktest.Room[Input]

func stage(t *testing.T, name string) *room {
	r := ticktest.New(t, Game, ticktest.Config{Seed: 1, Lax: true})
	r.Do(func(w *tickwire.World) {
		setStage(w, slices.IndexFunc(scenes, func(s scene) bool { return s.Name == name }))
	})
	return r
}

func agents(r *room) (all []Agent) {
	for _, a := range Agents.All(r.World()) {
		all = append(all, a)
	}
	return all
}

func TestEverySceneShowsEachOfItsForcesAndKeepsOutOfItsScenery(t *testing.T) {
	for _, s := range scenes {
		t.Run(s.Name, func(t *testing.T) {
			r := stage(t, s.Name)
			shown := make([]bool, len(s.Forces))
			for step := range 300 {
				if r.Run(100 * time.Millisecond); step == 200 && s.poke != nil {
					r.Do(s.poke)
				}
				for _, a := range agents(r) {
					for i := range shown {
						shown[i] = shown[i] || a.Forces[i].Len() > 0.05
					}
					if centre := (geom.Circle{Center: a.Pos, Radius: 1}); slices.ContainsFunc(s.Walls, centre.OverlapsRect) ||
						slices.ContainsFunc(s.Rocks, centre.Overlaps) {
						t.Fatalf("an agent is inside the scenery at %v", a.Pos)
					}
				}
			}
			if i := slices.Index(shown, false); i >= 0 {
				t.Errorf("%q never acted", s.Forces[i])
			}
		})
	}
}

func TestOnlyThePlannerLeavesTheU(t *testing.T) {
	r := stage(t, "Find a path")
	r.Run(6900 * time.Millisecond)
	if a := agents(r); a[0].Pos.Dist(geom.V(620, 240)) > 10 || a[1].Pos.X > 455 {
		t.Errorf("the planner is at %v, and the other at %v", a[0].Pos, a[1].Pos)
	}
}

func TestAFormationClosesRanksAndIsRestocked(t *testing.T) {
	r := stage(t, "Wedge")
	for _, want := range []int{6, 5, 4, 3, 7} {
		r.Do(loseMember)
		r.Run(4 * time.Second)
		members, places := agents(r), Stages.Get(r.World()).Places
		if len(members) != want || len(places) != want {
			t.Fatalf("%d members have %d places, want %d", len(members), len(places), want)
		}
		for rank, a := range members {
			if gap := a.Pos.Dist(places[rank]); gap > agentRadius {
				t.Errorf("member %d of %d is %.0f from its place", rank, want, gap)
			}
		}
	}
}

func TestTheGuardAttacksWhereThePlayerPointsAndFleesWhenHurt(t *testing.T) {
	r := stage(t, "Switching")
	at := geom.V(400, 200)
	r.Join(client.Options{}).Input(Input{At: at, Pointing: true})
	r.RunUntil("an attack", func() bool { return agents(r)[0].Mode == steer.Attacking && agents(r)[0].Pos.Dist(at) < 70 })
	r.Do(hurt)
	r.Run(2 * time.Second)
	if a := agents(r)[0]; a.Mode != steer.Fleeing || a.Pos.Dist(at) < 100 {
		t.Errorf("the guard is in mode %d at %v", a.Mode, a.Pos)
	}
}
