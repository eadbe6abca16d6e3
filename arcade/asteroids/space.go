package asteroids

import (
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	rockShapes  = 12
	rockCorners = 11
)

var (
	space = geom.Torus{Width: 1600, Height: 900}
	hull  = geom.Polygon{{X: 1}, {X: -0.7, Y: 0.65}, {X: -0.7, Y: -0.65}}
)

// Shapes gives the page the very outlines that collide. Each fits in a circle of radius 1.
type Shapes struct {
	Space geom.Torus
	Hull  geom.Polygon   `net:"len=3"`
	Rocks []geom.Polygon `net:"len=12"`
}

// Map is the level.
var Map = tickwire.NewLevel[Shapes]()

func layOutSpace(w *tickwire.World) {
	w.SetWrap(geom.V3(space.Width, space.Height, 0))
	shapes := Shapes{Space: space, Hull: hull}
	for range rockShapes {
		shapes.Rocks = append(shapes.Rocks, craggyOutline(w))
	}
	Map.Set(w, shapes)
}

func craggyOutline(w *tickwire.World) (outline geom.Polygon) {
	for i := range rockCorners {
		angle := geom.Angle((float64(i) + between(w, -0.3, 0.3)) * 2 * math.Pi / rockCorners)
		dent := w.Rand().Float64()
		outline = append(outline, angle.Dir().Scale(1-0.4*dent*dent))
	}
	return outline
}

func between(w *tickwire.World, low, high float64) float64 {
	return low + w.Rand().Float64()*(high-low)
}

func anyAngle(w *tickwire.World) geom.Angle { return geom.Angle(between(w, -math.Pi, math.Pi)) }

// emptiestPlace returns the best of a few dozen places within an area: the one that is farthest from
// every ship and rock.
func emptiestPlace(w *tickwire.World, area geom.Rect) (best geom.Vec2) {
	mostRoom := math.Inf(-1)
	for range 30 {
		pos := geom.V(between(w, area.Min.X, area.Max.X), between(w, area.Min.Y, area.Max.Y))
		room := space.Width
		for _, rock := range Rocks.All(w) {
			room = min(room, space.Gap(pos, rock.Pos).Len()-rock.Radius)
		}
		for _, ship := range Ships.All(w) {
			room = min(room, space.Gap(pos, ship.Pos).Len()/2) // a ship needs the wider berth
		}
		if room > mostRoom {
			best, mostRoom = pos, room
		}
	}
	return best
}

func wholeSpace() geom.Rect { return geom.Rect{Max: geom.V(space.Width, space.Height)} }
