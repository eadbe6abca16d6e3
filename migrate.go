package tickwire

import (
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

type migration struct{ add func(*world.Game) error }

func (m *migration) addTo(g *world.Game) error { return m.add(g) }

// NewMigration lets a running room go on in a build whose type T has dropped or retyped a field.
// T is the type of a kind, or of the room-wide struct, level, options or progress. Old is a struct
// with those fields as they were, and any others that migrate needs.
//
// It runs once for each saved value, and only if Old holds something that T has no place for. By
// then, value has every field that kept its name and type.
func NewMigration[Old, T any](migrate func(old Old, value *T)) Part {
	return &migration{func(g *world.Game) error {
		if !world.Serves {
			return nil
		}
		old, err := schema.Of(reflect.TypeFor[Old](), schema.PrivateRole)
		g.Migrations = append(g.Migrations, world.Migration{
			Old: old, Current: reflect.TypeFor[T](),
			Run: func(old, value unsafe.Pointer) { migrate(*(*Old)(old), (*T)(value)) },
		})
		return err
	}}
}

// Retired lets a running room go on in a build that no longer has the kind with a name, whose
// entities are then dropped. The other names are "$state", "$level", "$options", "$progress" and,
// for a game that no longer has a bot, "$mind".
func Retired(name string) Part {
	return &migration{func(g *world.Game) error {
		g.Retired = append(g.Retired, name)
		return nil
	}}
}
