package world

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// LevelName stands for the level where a kind's name would.
const LevelName = "$level"

// A Migration carries the saved fields that a type no longer has into those that it has.
type Migration struct {
	Old     *schema.Type
	Current reflect.Type
	Run     func(old, current unsafe.Pointer)
}

// reader reads a saved type, and returns what reads each of its values into today's, which is nil if
// the game no longer has it.
func (g *Game) reader(r *bits.Reader, current *schema.Type, name string, dropped func(string)) (func(unsafe.Pointer), error) {
	start := *r
	saved := readType(r)
	if r.Failed() {
		return nil, errDamaged
	}
	var losses []schema.Loss
	if current != nil {
		losses = saved.Bind(current)
	} else if !slices.Contains(g.Retired, name) {
		losses = []schema.Loss{{Problem: "the game no longer has " + strconv.Quote(name) + ", which the saved world holds"}}
	}
	decode := func(p unsafe.Pointer) { saved.Decode(r, p, schema.Whole) }
	if current == nil || len(losses) > 0 && losses[0].Path == "" {
		decode = func(unsafe.Pointer) { saved.Skip(r) }
	}
	for _, m := range g.Migrations {
		if current == nil || m.Current != current.Go {
			continue
		}
		old := readType(new(start))
		missed := old.Bind(m.Old)
		left := slices.DeleteFunc(slices.Clone(losses), func(l schema.Loss) bool { return !overlaps(l, missed) })
		if len(left) == len(losses) {
			continue // it is for some other version
		}
		before := decode
		losses, decode = left, func(p unsafe.Pointer) {
			value := m.Old.New()
			old.Decode(new(*r), value, schema.Whole)
			if before(p); !r.Failed() {
				m.Run(value, p)
			}
		}
	}
	for _, loss := range losses {
		if dropped == nil {
			return nil, errors.New(loss.Problem + "; to allow that, give the game a migration")
		}
		dropped(loss.Problem + ", so that is dropped; a deploy would need a migration")
	}
	return decode, nil
}

func readType(r *bits.Reader) *schema.Type {
	t := &schema.Type{}
	t.Describe(bits.Stream{R: r}, schema.Server)
	return t
}

// overlaps reports whether any part of a lost field is among others.
func overlaps(loss schema.Loss, others []schema.Loss) bool {
	return slices.ContainsFunc(others, func(other schema.Loss) bool {
		return strings.HasPrefix(loss.Path, other.Path) || strings.HasPrefix(other.Path, loss.Path)
	})
}
