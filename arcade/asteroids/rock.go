package asteroids

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	mostBoulders = 12
	waveBreak    = 3 * time.Second
)

// sizes runs from the largest rock to the smallest, which is ground to dust.
var sizes = [...]struct {
	radius, speed float64
	points        int
}{{68, 45, 20}, {38, 75, 50}, {20, 110, 100}}

// A Rock drifts and tumbles until it is hit.
type Rock struct {
	Pos    geom.Vec2  `net:"step=1/16,wrap"`
	Vel    geom.Vec2  `net:"step=1"`
	Angle  geom.Angle `net:"step=1/1024"`
	Radius float64    `net:"step=1"`
	Shape  int        // which of Shapes.Rocks
	Size   int        // which of sizes
	Spin   float64    `net:"-"` // radians a second
}

// A Split is a rock breaking.
type Split struct {
	Pos    geom.Vec2
	Radius float64
	Seat   int // who shot it, or -1
	Points int
}

var (
	// Rocks are rewound, so that each pilot meets them where they were drawn.
	Rocks = tickwire.NewKind[Rock]("rock").Rewound()
	// Splits wait for the server's word.
	Splits = tickwire.NewEvent[Split]("split")
)

func (r Rock) body(outlines []geom.Polygon) body {
	return body{pos: r.Pos, vel: r.Vel, outline: outlines[r.Shape], angle: r.Angle, radius: r.Radius}
}

func drift(w *tickwire.World, _ tickwire.ID, rock *Rock) {
	rock.Pos = space.Wrap(rock.Pos.Add(rock.Vel.Scale(w.DT())))
	rock.Angle += geom.Angle(rock.Spin * w.DT())
}

func spawnRock(w *tickwire.World, size int, pos geom.Vec2, course geom.Angle) {
	haste := 1 + 0.06*float64(min(Room.Get(w).Wave-1, 10))
	Rocks.Spawn(w, nil, Rock{
		Pos:    space.Wrap(pos),
		Vel:    course.Dir().Scale(sizes[size].speed * haste * between(w, 0.7, 1.3)),
		Radius: sizes[size].radius,
		Shape:  w.Rand().IntN(rockShapes),
		Size:   size,
		Spin:   between(w, -0.6, 0.6) * float64(size+1),
	})
}

// splitRock reports whether id was a rock. The shooter may be nil.
func splitRock(w *tickwire.World, id tickwire.ID, shooter *tickwire.Player) bool {
	rock, found := Rocks.Get(w, id)
	if !found {
		return false
	}
	Rocks.Remove(w, id)
	split := Split{Pos: rock.Pos, Radius: rock.Radius, Seat: -1}
	if shooter != nil {
		split.Seat, split.Points = shooter.Seat(), sizes[rock.Size].points
		score(w, shooter, split.Points)
	}
	Splits.Send(w, split)

	if smaller := rock.Size + 1; smaller < len(sizes) {
		for _, side := range [...]float64{-1, 1} {
			course := rock.Vel.Angle() + geom.Angle(side*between(w, 0.5, 1.4))
			spawnRock(w, smaller, rock.Pos.Add(course.Dir().Scale(rock.Radius-sizes[smaller].radius)), course)
		}
	}
	return true
}

func awaitWave(w *tickwire.World) {
	switch due := Room.Get(w).NextWaveAt; {
	case due == 0 && Rocks.Count(w) == 0:
		Room.Edit(w).NextWaveAt = w.After(waveBreak)
	case due != 0 && w.Tick() >= due:
		launchWave(w)
	}
}

func launchWave(w *tickwire.World) {
	room := Room.Edit(w)
	room.Wave, room.NextWaveAt = room.Wave+1, 0
	for range min(5+room.Wave, mostBoulders) {
		spawnRock(w, 0, emptiestPlace(w, wholeSpace()), anyAngle(w))
	}
}
