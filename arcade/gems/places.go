package gems

import (
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

func mapSize(w *tickwire.World) float64      { return float64(Settings.Get(w).MapSize) }
func viewDistance(w *tickwire.World) float64 { return float64(Settings.Get(w).ViewDistance) }

func surface(w *tickwire.World) geom.Torus { return geom.Torus{Width: mapSize(w), Height: mapSize(w)} }

// wrap brings a place that is off one edge of the map back in at the other.
func wrap(w *tickwire.World, pos geom.Vec2) geom.Vec2 {
	return surface(w).Wrap(pos)
}

// shortWay returns the step from one place to another, which may cross an edge.
func shortWay(w *tickwire.World, from, to geom.Vec2) geom.Vec2 {
	return surface(w).Gap(from, to)
}

func distance(w *tickwire.World, a, b geom.Vec2) float64 { return shortWay(w, a, b).Len() }

// nearestBall gives an infinite gap if there is no ball but the excepted one.
func nearestBall(w *tickwire.World, pos geom.Vec2, except tickwire.ID) (nearest tickwire.ID, gap float64) {
	gap = math.Inf(1)
	for id, ball := range Balls.All(w) {
		if d := distance(w, pos, ball.Pos); d < gap && id != except {
			nearest, gap = id, d
		}
	}
	return nearest, gap
}

// lonelyPlace picks a random place out of view of every ball and gem, so that luck alone scores
// nothing. On a crowded map it settles for the loneliest that it tried.
func lonelyPlace(w *tickwire.World) geom.Vec2 {
	const tries = 20
	best, bestGap := geom.Vec2{}, -1.0
	for range tries {
		pos := geom.V(w.Rand().Float64(), w.Rand().Float64()).Scale(mapSize(w))
		_, gap := nearestBall(w, pos, 0)
		for _, gem := range Gems.All(w) {
			gap = min(gap, distance(w, pos, gem.Pos))
		}
		if gap > viewDistance(w) {
			return pos
		}
		if gap > bestGap {
			best, bestGap = pos, gap
		}
	}
	return best
}
