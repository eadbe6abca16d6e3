package lab

import (
	"math"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	DroneRadius = 18
	shotRange   = 1000
	reloadTime  = 400 * time.Millisecond
)

// A Drone is a moving target.
type Drone struct {
	Pos geom.Vec2 `net:"step=1/16"`
}

// A Shot is a beam, which arrives in no time.
type Shot struct {
	Seat     int
	From, To geom.Vec2
}

// A Verdict is what the server made of a shot.
type Verdict struct {
	Hit     bool
	Rewound geom.Vec2 // where it put the drone to test the shot
}

var (
	// Drones are rewound, so that a shot can be tested against the shooter's picture.
	Drones = tickwire.NewKind[Drone]("drone").Rewound()
	// Shots are predicted: the shooter draws the beam at once.
	Shots = tickwire.NewEvent[Shot]("shot")
	// Verdicts go to the shooter alone, a round trip later.
	Verdicts = tickwire.NewEvent[Verdict]("verdict")
)

func flyDrones(w *tickwire.World) {
	for _, drone := range Drones.EditAll(w) {
		drone.Pos = dronePath(float64(w.Tick()) * w.DT())
	}
}

// dronePath is a flat figure of eight along the top of the course.
func dronePath(seconds float64) geom.Vec2 {
	return geom.V(400+330*math.Sin(0.8*seconds), 75+35*math.Sin(1.6*seconds))
}

func (r *Racer) shoot(w *tickwire.World, p *tickwire.Player, at geom.Vec2) {
	if w.Tick() < r.ReloadedAt {
		return
	}
	r.ReloadedAt = w.After(reloadTime)
	beam, reach := geom.Ray{From: r.Pos, Dir: at.Sub(r.Pos).Unit()}, float64(shotRange)
	for _, wall := range course.Walls {
		if distance, hit := beam.HitRect(wall); hit {
			reach = min(reach, distance)
		}
	}
	Shots.Send(w, Shot{Seat: p.Seat(), From: beam.From, To: beam.At(reach)})
	w.OnServer(func() { judge(w, p, beam, reach) })
}

func judge(w *tickwire.World, shooter *tickwire.Player, beam geom.Ray, reach float64) {
	for _, drone := range Drones.Seen(w, shooter) {
		distance, hit := beam.HitCircle(geom.Circle{Center: drone.Pos, Radius: DroneRadius})
		if hit = hit && distance <= reach; hit {
			shooter.AddScore(1)
		}
		Verdicts.SendTo(w, shooter, Verdict{Hit: hit, Rewound: drone.Pos})
	}
}
