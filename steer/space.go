package steer

import "github.com/tickwire/tickwire/geom"

// lift and lower let code that needs single coordinates work in space. The plane is Z = 0.

func lift[V geom.Vector[V]](v V) geom.Vec3 {
	if flat, ok := any(v).(geom.Vec2); ok {
		return geom.Vec3{X: flat.X, Y: flat.Y}
	}
	return any(v).(geom.Vec3)
}

func lower[V geom.Vector[V]](v geom.Vec3) V {
	if same, ok := any(v).(V); ok {
		return same
	}
	return any(geom.Vec2{X: v.X, Y: v.Y}).(V)
}

// depth is how many cells a cell's neighbours reach along Z: 0 in the plane, 1 in space.
func depth[V geom.Vector[V]]() int {
	if _, flat := any(*new(V)).(geom.Vec2); flat {
		return 0
	}
	return 1
}

// direction returns v at length 1, or +X if v is zero, for when any way is better than none.
func direction[V geom.Vector[V]](v V) V {
	if unit := v.Unit(); unit != *new(V) {
		return unit
	}
	return lower[V](geom.Vec3{X: 1})
}
