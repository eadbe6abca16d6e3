//go:build !wasip1

package check

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// A difference is the first place where two runs of the rules part.
type difference struct {
	tick   int64
	after  string
	entity string
	field  string
	values [2]string
	slight bool // two floats, not yet rounded, that differ in their last bits
}

func sameItem(a, b item) bool {
	return a.Index == b.Index && a.ID == b.ID && a.Owner == b.Owner && bytes.Equal(a.Value, b.Value)
}

// compare returns nil if two runs agree.
func compare(game *world.Game, a, b []moment) *difference {
	for i := range min(len(a), len(b)) {
		x, y := a[i], b[i]
		switch {
		case x.Panic != y.Panic:
			return &difference{tick: max(x.Tick, y.Tick), entity: "the rules", values: [2]string{x.ending(), y.ending()}}
		case x.After != y.After:
			return &difference{tick: x.Tick, entity: "what runs next", values: [2]string{x.After, y.After}}
		case !slices.EqualFunc(x.Items, y.Items, sameItem):
			if d := compareItems(game, x.Items, y.Items); d != nil {
				d.tick, d.after, d.slight = x.Tick, x.After, d.slight && !x.Rounded
				return d
			}
		}
	}
	return nil
}

func (m moment) ending() string {
	if m.Panic == "" {
		return "no panic"
	}
	return "a panic (" + m.Panic + ")"
}

func compareItems(game *world.Game, a, b []item) *difference {
	// The author's own kinds come first: a score that differs is more often an effect than a cause.
	builtinLast := func(items []item) []item {
		first := slices.IndexFunc(items, func(it item) bool { return it.ID != 0 && !game.Kinds[it.Index].Builtin })
		return slices.Concat(items[max(first, 0):], items[:max(first, 0)])
	}
	a, b = builtinLast(a), builtinLast(b)
	for i := range max(len(a), len(b)) {
		if i >= len(a) || i >= len(b) || a[i].Index != b[i].Index || a[i].ID != b[i].ID {
			if i < len(a) && (i >= len(b) || !slices.ContainsFunc(b[i:], a[i].sameIdentity)) {
				return &difference{entity: a[i].name(game), values: [2]string{"there", "missing"}}
			}
			return &difference{entity: b[i].name(game), values: [2]string{"missing", "there"}}
		}
		if a[i].Owner != b[i].Owner {
			return &difference{entity: a[i].name(game), field: "its owner", values: [2]string{strconv.Itoa(a[i].Owner), strconv.Itoa(b[i].Owner)}}
		}
		t, x := a[i].decode(game)
		_, y := b[i].decode(game)
		if d := compareValues(t, x, y, t.Path); d != nil {
			d.entity = a[i].name(game)
			return d
		}
	}
	return nil
}

func (it item) sameIdentity(other item) bool { return it.Index == other.Index && it.ID == other.ID }

func (it item) decode(game *world.Game) (*schema.Type, unsafe.Pointer) {
	var t *schema.Type
	view := schema.Whole
	if it.ID == 0 {
		t, view = game.Messages[it.Index].Request, schema.Sent
	} else {
		t = game.Kinds[it.Index].Type
	}
	value, _ := t.Unmarshal(it.Value, view) // another copy of this program wrote it
	return t, value
}

func (it item) name(game *world.Game) string {
	if it.ID == 0 {
		return "the event " + game.Messages[it.Index].Name
	}
	kind := game.Kinds[it.Index]
	name := strings.TrimPrefix(kind.Name, "$")
	switch {
	case kind.Single:
		return "the room's " + name
	case it.ID > provisionalIDs:
		name = "a new " + name
	default:
		name = fmt.Sprint(name, " ", it.ID)
	}
	if it.Owner != world.Nobody {
		name += fmt.Sprint(" of seat ", it.Owner)
	}
	return name
}

func compareValues(t *schema.Type, a, b unsafe.Pointer, path string) *difference {
	switch t.Class {
	case schema.Struct:
		for _, f := range t.Fields {
			if d := compareValues(f.Type, unsafe.Add(a, f.Offset), unsafe.Add(b, f.Offset), path+"."+f.Name); d != nil {
				return d
			}
		}
	case schema.Array, schema.Slice:
		if t.Count(a) != t.Count(b) {
			return &difference{field: "len(" + path + ")", values: [2]string{strconv.Itoa(t.Count(a)), strconv.Itoa(t.Count(b))}}
		}
		for i := range t.Count(a) {
			if d := compareValues(t.Elem, t.Index(a, i), t.Index(b, i), fmt.Sprintf("%s[%d]", path, i)); d != nil {
				return d
			}
		}
	default:
		// As text, so that all NaNs are alike: processors give them different bits.
		if values := [2]string{text(t, a), text(t, b)}; values[0] != values[1] {
			isFloat := t.Class == schema.Float || t.Class == schema.Angle
			return &difference{field: path, values: values, slight: isFloat && math.Abs(t.Number(a)-t.Number(b)) < schema.FineStep/1000}
		}
	}
	return nil
}

func text(t *schema.Type, p unsafe.Pointer) string {
	switch t.Class {
	case schema.String:
		return strconv.Quote(*(*string)(p))
	case schema.Int:
		return strconv.FormatInt(t.Integer(p), 10)
	case schema.Uint, schema.Ref:
		return strconv.FormatUint(uint64(t.Integer(p)), 10)
	default:
		return fmt.Sprint(t.Plain(p))
	}
}
