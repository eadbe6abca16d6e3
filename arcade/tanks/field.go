package tanks

import (
	"iter"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	fieldWidth, fieldHeight = 2400, 1600

	crateHalf = 24
	crateHP   = 20
)

// A Field is the part of the world that never changes.
type Field struct {
	Bounds geom.Rect
	Walls  []geom.Rect `net:"len=64"`
}

// A Crate is an obstacle that can be shot away for good.
type Crate struct {
	Pos geom.Vec2 `net:"step=1"`
	HP  int
}

var (
	// Map is sent to each client once.
	Map = tickwire.NewLevel[Field]()
	// Crates cost no bytes while nobody shoots them.
	Crates = tickwire.NewKind[Crate]("crate")
)

// One quarter of the field. The other three mirror it, so that no side has the better cover.
var (
	quarterWalls = []geom.Rect{
		{Min: geom.V(300, 260), Max: geom.V(560, 308)},
		{Min: geom.V(300, 308), Max: geom.V(348, 480)},
		{Min: geom.V(780, 140), Max: geom.V(828, 380)},
		{Min: geom.V(640, 600), Max: geom.V(900, 648)},
	}
	quarterCrates = []geom.Vec2{
		{X: 324, Y: 504}, {X: 324, Y: 552}, {X: 804, Y: 404}, {X: 924, Y: 624}, {X: 972, Y: 624},
		{X: 1030, Y: 300}, {X: 1078, Y: 300}, {X: 1054, Y: 348}, {X: 480, Y: 776},
		{X: 1128, Y: 776}, {X: 1176, Y: 728},
	}
)

func layOutField(w *tickwire.World) {
	field := Field{Bounds: geom.Rect{Max: geom.V(fieldWidth, fieldHeight)}}
	field.Walls = append(field.Walls, geom.Square(field.Bounds.Center(), 48))
	for _, wall := range quarterWalls {
		half := wall.Max.Sub(wall.Min).Scale(0.5)
		for _, center := range mirrored(wall.Center()) {
			field.Walls = append(field.Walls, geom.Rect{Min: center.Sub(half), Max: center.Add(half)})
		}
	}
	Map.Set(w, field)
	for _, place := range quarterCrates {
		for _, pos := range mirrored(place) {
			Crates.Spawn(w, nil, Crate{Pos: pos, HP: crateHP})
		}
	}
}

func mirrored(p geom.Vec2) [4]geom.Vec2 {
	x, y := fieldWidth-p.X, fieldHeight-p.Y
	return [4]geom.Vec2{p, geom.V(x, p.Y), geom.V(p.X, y), geom.V(x, y)}
}

// obstacles yields each crate with its id, and then each wall with none.
func obstacles(w *tickwire.World) iter.Seq2[tickwire.ID, geom.Rect] {
	return func(yield func(tickwire.ID, geom.Rect) bool) {
		for id, crate := range Crates.All(w) {
			if !yield(id, geom.Square(crate.Pos, crateHalf)) {
				return
			}
		}
		for _, wall := range Map.Get(w).Walls {
			if !yield(0, wall) {
				return
			}
		}
	}
}
