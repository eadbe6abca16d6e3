package arena

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

// tours are the places that bots roam through, in the west half. Two lead up a ramp.
var tours = [][]geom.Vec2{
	{{X: -15, Y: 0}, {X: 0, Y: 0}},
	{{X: -6, Y: -18}, {X: -20, Y: -17}},
	{{X: -7, Y: 10}},
	{{X: -3, Y: -9}},
	{{X: -13, Y: -5}},
	{{X: 0, Y: 14}},
}

// shelter is behind the wall at a team's own end.
func shelter(p *tickwire.Player) geom.Vec2 {
	if p.Team() == Blue {
		return geom.V(-25, 0)
	}
	return geom.V(25, 0)
}

// Legs get a bot from place to place.
type Legs struct {
	Tour     steer.Path[geom.Vec2]
	Path     steer.Path[geom.Vec2]
	Goal     geom.Vec2
	ReplanAt int64   // a tick
	Stalled  float64 // seconds
}

// roam returns the way to run on a tour, and picks another at its end.
func (l *Legs) roam(w *tickwire.World, self Fighter) geom.Vec2 {
	if l.Tour.Done() {
		stops := slices.Clone(tours[w.Rand().IntN(len(tours))])
		if w.Rand().IntN(2) == 0 {
			for i := range stops {
				stops[i] = stops[i].Scale(-1)
			}
		}
		l.Tour = steer.Path[geom.Vec2]{Points: stops}
	}
	return l.runTo(w, self, l.Tour.Target(self.Pos.Ground(), 1.5))
}

// runTo returns the way to run to get to a goal, at length 1 for full speed.
func (l *Legs) runTo(w *tickwire.World, self Fighter, goal geom.Vec2) geom.Vec2 {
	here := self.Pos.Ground()
	if w.Tick() >= l.ReplanAt || goal.Dist(l.Goal) > 4 {
		l.Path, _ = steer.FindPath(terrainAt(Map.Get(w), self.Pos), here, goal)
		l.Goal, l.ReplanAt = goal, w.After(2*time.Second)
	}
	return l.Path.Target(here, 0.6).Sub(here).Limit(1)
}

// terrainAt is the level seen from above, with whatever is a wall to a fighter at feet. What lies
// lower is no obstacle, since a fall does no harm.
func terrainAt(level Level, feet geom.Vec3) steer.Terrain[geom.Vec2, geom.Rect] {
	terrain := steer.Terrain[geom.Vec2, geom.Rect]{Bounds: level.Floor, Radius: bodyRadius, Step: 1}
	terrain.Obstacles = make([]geom.Rect, 0, len(level.Solids))
	onRamp := slices.ContainsFunc(level.Solids, func(s Solid) bool {
		return s.Uphill != (geom.Vec2{}) && !s.blocks(feet) && feet.Ground().Dist(s.Ground().Clamp(feet.Ground())) < 4
	})
	for _, s := range level.Solids {
		if s.blocks(feet) && (!onRamp || s.Look != "deck") { // a ramp leads on to a deck
			terrain.Obstacles = append(terrain.Obstacles, s.Ground())
		}
	}
	return terrain
}

// isStuck reports whether the bot has been running on the spot, and should try a jump.
func (l *Legs) isStuck(w *tickwire.World, self Fighter, run geom.Vec2) bool {
	if l.Stalled += w.DT(); run.Len() < 0.3 || self.Vel.Ground().Len() > 1 {
		l.Stalled = 0
	}
	return l.Stalled > 0.25
}
