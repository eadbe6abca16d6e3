package arena

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
	"github.com/tickwire/tickwire/ticktest"
)

// corner is far from the drones' route.
var corner = geom.V3(-28, 0, 18)

func firstDrone(r *room) (tickwire.ID, Drone) {
	for id, d := range Drones.All(r.World()) {
		return id, d
	}
	return 0, Drone{}
}

// stray returns how far the drone that is most out of place is from its place in the wedge.
func stray(w *tickwire.World) (most float64) {
	rank := 0
	for _, d := range Drones.All(w) {
		most = max(most, d.Pos.Dist(State.Get(w).Patrol.Formation.Place(rank, Drones.Count(w))))
		rank++
	}
	return most
}

func TestDronesPatrolTheRouteInAWedge(t *testing.T) {
	r := emptyRoom(t, 5)
	p := enter(r, corner)
	passed := 0
	r.RunUntil("a lap", func() bool {
		if off := stray(r.World()); off > 1 {
			t.Fatalf("a drone is %.2f m out of place", off)
		}
		if _, d := firstDrone(r); d.Pos.Dist(route[(passed+1)%len(route)]) < 3.5 {
			passed++
		}
		return passed == len(route)
	})
	for e := range client.Entities(p.Room, Drones) {
		if d, _ := Drones.Get(r.World(), e.ID); e.Value.Rot.Forward().Dot(d.Vel.Unit()) < 0.9 {
			t.Errorf("a drone is drawn facing %v, and flies along %v", e.Value.Rot.Forward(), d.Vel)
		}
	}

	id, _ := firstDrone(r)
	r.Do(func(w *tickwire.World) {
		for range 3 {
			hurtDrone(w, id, w.Player(p.Me().ID()), corner)
		}
	})
	r.Run(5 * time.Second)
	if count, off := Drones.Count(r.World()), stray(r.World()); count != 4 || off > 1 || p.Me().Score() != dronePoints {
		t.Errorf("after a loss: %d drones, one %.2f m out of place, score %d", count, off, p.Me().Score())
	}
	r.RunUntil("a new drone to join the wedge", func() bool { return Drones.Count(r.World()) == 5 && stray(r.World()) < 1 })
}

func TestDroneAttacksWhoComesNearAndFleesWhenHurt(t *testing.T) {
	r := emptyRoom(t, 1)
	p := enter(r, geom.V3(14, 0, 0))
	mode := func() steer.Mode { _, d := firstDrone(r); return d.Mode }
	r.RunUntil("a bolt to strike", func() bool { return fighterOf(r, p).HP == fullHP-boltDamage })
	if mode() != steer.Attacking {
		t.Fatalf("the drone's mode is %d", mode())
	}

	for range 2 {
		shootAt(r, p, func() (at geom.Vec3) {
			for e := range client.Entities(p.Room, Drones) {
				at = e.Value.Pos
			}
			return at
		})
	}
	r.Run(3 * time.Second)
	if _, d := firstDrone(r); d.Mode != steer.Fleeing || d.Pos.Dist(fighterOf(r, p).Pos) < 14 {
		t.Fatalf("after two hits the drone is %+v", d)
	}
	place(r, p, corner)
	r.RunUntil("it to mend and return", func() bool { return mode() == steer.Patrolling && stray(r.World()) < 1 })
}

func TestPatrolGoesOnFromASave(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{})
	r.Do(func(w *tickwire.World) { w.AddBot(tickwire.Easy) })
	r.Run(10 * time.Second)
	restored := ticktest.New(t, Game, ticktest.Config{Saved: r.Save()})
	for _, each := range []*room{r, restored} {
		each.RunUntil("tick 900", func() bool { return each.World().Tick() == 900 })
	}
	if got, want := State.Get(restored.World()).Patrol.Leader, State.Get(r.World()).Patrol.Leader; got.Pos.Dist(want.Pos) > 0.01 {
		t.Errorf("the leader is %v, want %v", got, want)
	}
}
