package tickwire

import (
	"unsafe"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/world"
)

// VisibleToOwner hides each entity from all but its owner, and from spectators. The other Visible
// methods do the same and then add a reason to see it; one reason is enough.
//
// Nothing of a hidden entity reaches a client: a reference to it arrives as zero, and an event for
// everyone that names it is not delivered.
func (k *Kind[T]) VisibleToOwner() *Kind[T] {
	return k.with(func(spec *world.Kind) { spec.Sight.Restricted = true })
}

// VisibleToTeam shows each entity to its owner's team.
func (k *Kind[T]) VisibleToTeam() *Kind[T] {
	return k.VisibleToOwner().with(func(spec *world.Kind) { spec.Sight.Team = true })
}

// VisibleWithin shows each entity to the players whose viewpoint is within a radius of it.
// See [Player.SetViewpoint].
func (k *Kind[T]) VisibleWithin(radius func(*World) float64, position func(T) geom.Vec2) *Kind[T] {
	return k.VisibleWithin3(radius, func(value T) geom.Vec3 {
		at := position(value)
		return geom.Vec3{X: at.X, Y: at.Y}
	})
}

// VisibleWithin3 is [Kind.VisibleWithin] in three dimensions.
func (k *Kind[T]) VisibleWithin3(radius func(*World) float64, position func(T) geom.Vec3) *Kind[T] {
	return k.VisibleToOwner().with(func(spec *world.Kind) {
		spec.Sight.Radius = func(w *world.World) float64 { return radius(publicWorld(w)) }
		spec.Sight.Position = func(value unsafe.Pointer) geom.Vec3 { return position(*(*T)(value)) }
	})
}

// VisibleIf shows each entity to the viewers for whom test is true; a spectator is a nil viewer.
// It is asked for every pair of viewer and entity at every snapshot, and must only read the world.
func (k *Kind[T]) VisibleIf(test func(w *World, viewer *Player, id ID, value T) bool) *Kind[T] {
	return k.VisibleToOwner().with(func(spec *world.Kind) {
		spec.Sight.Test = func(w *world.World, viewer, e *world.Entity) bool {
			return test(publicWorld(w), publicPlayer(viewer), e.ID, *(*T)(e.Value))
		}
	})
}
