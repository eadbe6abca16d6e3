package scenarios

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

// In the range, a target flies round a circle at 600 units a second, and players fire straight up.

type Shot struct {
	X      float64 `net:"min=-4000,max=4000,step=1/16,hold"`
	Number int     `net:"min=0,max=65535"`
	Fire   bool
}

type Target struct {
	Pos geom.Vec2 `net:"step=1/16"`
}

const targetRadius = 20

var targets = tickwire.NewKind[Target]("target").Rewound()

type shootingRange struct {
	*ticktest.Room[Shot]
	judged map[int]bool // the server's verdict on each shot
}

func newRange(t testing.TB, seed uint64) *shootingRange {
	r := &shootingRange{judged: map[int]bool{}}
	r.Room = ticktest.New(t, tickwire.Game[Shot]{
		Name: "range", Parts: []tickwire.Part{targets},
		Open: func(w *World) { targets.Spawn(w, nil, Target{}) },
		Tick: func(w *World) {
			for _, target := range targets.EditAll(w) {
				target.Pos = geom.Angle(float64(w.Tick()) * w.DT() * 0.6).Dir().Scale(1000)
			}
		},
		Control: func(w *World, p *Player, in Shot) {
			if !in.Fire {
				return
			}
			w.OnServer(func() {
				for _, target := range targets.Seen(w, p) {
					ray := geom.Ray{From: geom.V(in.X, -2000), Dir: geom.V(0, 1)}
					_, r.judged[in.Number] = ray.HitCircle(geom.Circle{Center: target.Pos, Radius: targetRadius})
				}
			})
		},
	}, ticktest.Config{Seed: seed, Lax: true})
	return r
}

// agreement fires shots one unit inside or outside the target's drawn edge, and returns the share
// that the server judged as the shooter saw them. A shot that never ran counts against it.
func (r *shootingRange) agreement(c *ticktest.Client[Shot], shots int, seed uint64) float64 {
	random, aimed := rand.New(rand.NewPCG(seed, 3)), []bool{}
	wait := 0
	c.OnFrame = func() {
		if c.Input(Shot{}); len(aimed) == shots {
			return
		}
		if wait--; wait < 0 {
			inside := random.IntN(2) == 0
			edge := targetRadius + map[bool]float64{true: -1, false: 1}[inside]
			wait, aimed = 6+random.IntN(6), append(aimed, inside)
			c.Input(Shot{drawn(c, targets)[0].Value.Pos.X + math.Copysign(edge, random.NormFloat64()), len(aimed), true})
		}
	}
	r.Run(time.Duration(shots)*12*frame + 2*time.Second)
	agreed := 0
	for i, inside := range aimed {
		if hit, ran := r.judged[i+1]; ran && hit == inside {
			agreed++
		}
	}
	return float64(agreed) / float64(shots)
}

func TestTheServerAgreesWithTheShootersPicture(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		for _, roundTrip := range []time.Duration{0, 100 * time.Millisecond, 250 * time.Millisecond} {
			r := newRange(t, 1)
			equal(t, fmt.Sprint("the agreement at ", roundTrip), r.agreement(settled(r.Room, over(lag(roundTrip))), 200, 1), 1)
		}
	})
}

func TestTheServerDoesNotRewindPastItsCapOrWhenToldNotTo(t *testing.T) {
	r := newRange(t, 1)
	between(t, "the agreement at 700 ms", r.agreement(settled(r.Room, over(lag(700*time.Millisecond))), 200, 1), 0.3, 0.7)

	r = newRange(t, 1)
	c := settled(r.Room, over(lag(100*time.Millisecond)))
	c.Netcode().LagCompensation = false
	between(t, "the agreement without lag compensation", r.agreement(c, 200, 1), 0.3, 0.7)
}
