package arena

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	droneRadius = 0.7
	droneHP     = 75
	droneReload = 1800 * time.Millisecond
	// replaceDelay is how long the patrol flies short of a drone.
	replaceDelay = 12 * time.Second
)

var (
	// route is a loop over the middle of the arena, clear of where the teams start.
	route = []geom.Vec3{
		{X: 0, Y: 10, Z: -13}, {X: 14, Y: 8, Z: -9}, {X: 14, Y: 8, Z: 9},
		{X: 0, Y: 10, Z: 13}, {X: -14, Y: 8, Z: 9}, {X: -14, Y: 8, Z: -9},
	}
	sky         = geom.Box{Min: geom.V3(-24, 3, -19), Max: geom.V3(24, 15, 19)}
	hangar      = geom.V3(0, 24, 0)
	droneTemper = steer.Temper{Notice: 10, Reach: 8, Memory: 1, FleeBelow: 30, RecoverAt: droneHP}
)

// A Drone is run by the server, and is on nobody's side.
type Drone struct {
	Pos  geom.Vec3 `net:"step=1/32"`
	Rot  geom.Quat
	Mode steer.Mode

	HP         float64     `net:"-"`
	Vel        geom.Vec3   `net:"-"`
	Brain      steer.Brain `net:"-"`
	Threat     geom.Vec3   `net:"-"` // where it last knew of an enemy
	ReloadedAt int64       `net:"-"`
}

// Drones are rewound for shots.
var Drones = tickwire.NewKind[Drone]("drone").Rewound()

// A Patrol is what the drones share. Its leader is only a point, so it cannot be shot down.
type Patrol struct {
	Leader    steer.Agent[geom.Vec3]
	Path      steer.Path[geom.Vec3]
	Formation steer.Formation[geom.Vec3]
	ReplaceAt int64 // a tick
}

func (d Drone) hull() geom.Sphere { return geom.Sphere{Center: d.Pos, Radius: droneRadius} }

func (d Drone) agent() steer.Agent[geom.Vec3] {
	return steer.Agent[geom.Vec3]{Pos: d.Pos, Vel: d.Vel, MaxSpeed: 6.5, MaxForce: 14, Radius: droneRadius}
}

func launchPatrol(w *tickwire.World) {
	for id := range Drones.All(w) {
		Drones.Remove(w, id)
	}
	for id := range Bolts.All(w) {
		Bolts.Remove(w, id)
	}
	patrol := Patrol{
		Leader:    steer.Agent[geom.Vec3]{Pos: route[0], MaxSpeed: 3, MaxForce: 3},
		Path:      steer.Path[geom.Vec3]{Points: route, Loop: true},
		Formation: steer.Formation[geom.Vec3]{Layout: steer.Wedge, Spacing: 2.6, Pos: route[0]},
	}
	State.Edit(w).Patrol = patrol
	count := Options.Get(w).Drones
	for rank := range count {
		Drones.Spawn(w, nil, Drone{Pos: patrol.Formation.Place(rank, count), HP: droneHP})
	}
}

func flyPatrol(w *tickwire.World) {
	patrol := &State.Edit(w).Patrol
	patrol.Leader.Move(steer.FollowPath(patrol.Leader, &patrol.Path, 3), w.DT())
	patrol.Formation.Lead(patrol.Leader.Pos, patrol.Leader.Vel, w.DT())
	if Drones.Count(w) < Options.Get(w).Drones && w.Tick() >= patrol.ReplaceAt {
		Drones.Spawn(w, nil, Drone{Pos: hangar, HP: droneHP})
		patrol.ReplaceAt = w.After(replaceDelay)
	}

	// Ranks are dealt afresh each tick, so the wedge closes up when a drone is lost or leaves it.
	flight := make([]steer.Agent[geom.Vec3], 0, 9)
	inWedge := 0
	for _, d := range Drones.EditAll(w) {
		flight = append(flight, d.agent())
		if d.decide(w); d.Mode == steer.Patrolling {
			inWedge++
		}
	}
	index, rank := 0, 0
	for _, d := range Drones.EditAll(w) {
		a := flight[index]
		var goal geom.Vec3
		switch d.Mode {
		case steer.Patrolling:
			goal = steer.KeepFormation(a, patrol.Formation, rank, inWedge)
			rank++
		case steer.Chasing, steer.Attacking:
			goal = steer.Follow(a, d.Threat.Add(geom.Vec3{Y: 3}), geom.Vec3{}, 5.5)
		case steer.Fleeing:
			goal = steer.Flee(a, d.Threat)
		}
		d.fly(w, steer.Prioritize(a, steer.Avoid(a, Map.Get(w).Solids), steer.StayIn(a, sky), steer.Separate(flight, index, 2), goal))
		index++
	}
}

// decide looks for the nearest fighter in sight, chooses a mode, and shoots or mends.
func (d *Drone) decide(w *tickwire.World) {
	level := Map.Get(w)
	prey, sees := geom.Nearest(Fighters.All(w), 2*droneTemper.Notice, func(_ tickwire.ID, f Fighter) (float64, bool) {
		distance := d.Pos.Dist(f.chest())
		exposed := f.HP > 0 && w.Tick() >= f.ShieldedUntil && distance < 2*droneTemper.Notice
		return distance, exposed && level.inSight(d.Pos, f.chest())
	})
	if sees {
		d.Threat = prey.Value.chest()
	}
	d.Mode = d.Brain.Think(droneTemper, steer.Senses{Sees: sees, Distance: prey.Distance, Health: d.HP}, w.DT())
	switch {
	case d.Mode == steer.Fleeing:
		d.HP = min(d.HP+12*w.DT(), droneHP)
	case d.Mode == steer.Attacking && d.Brain.Elapsed > 0.6 && w.Tick() >= d.ReloadedAt: // its eye turns red first
		d.ReloadedAt = w.After(droneReload)
		shootBolt(w, d.Pos, prey.Value)
	}
}

// fly applies a force. The drone leans into it, and faces its prey or else the way that it goes.
func (d *Drone) fly(w *tickwire.World, force geom.Vec3) {
	a := d.agent()
	a.Move(force, w.DT())
	d.Pos, d.Vel = a.Pos, a.Vel
	facing := d.Vel
	if d.Mode == steer.Chasing || d.Mode == steer.Attacking {
		facing = d.Threat.Sub(d.Pos)
	}
	d.Rot = d.Rot.Towards(geom.LookAlong(facing, force.Add(geom.Vec3{Y: gravity})), geom.Angle(4*w.DT()))
}

func hurtDrone(w *tickwire.World, id tickwire.ID, attacker *tickwire.Player, from geom.Vec3) {
	d := Drones.Edit(w, id)
	if d == nil {
		return
	}
	if d.HP, d.Threat = d.HP-rifleDamage, from; d.HP > 0 {
		return
	}
	attacker.AddScore(dronePoints)
	Kills.Send(w, Kill{Killer: attacker.Seat(), Victim: DroneSeat, At: d.Pos})
	Drones.Remove(w, id)
	State.Edit(w).Patrol.ReplaceAt = w.After(replaceDelay)
}
