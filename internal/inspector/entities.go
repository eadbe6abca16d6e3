package inspector

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// These bound the time that a question takes from its room.
const (
	pageSize = 50
	longest  = 400 // bytes of one value
)

type entities struct {
	Kinds    []kindCount `json:"kinds"`
	Kind     string      `json:"kind"`
	From     int         `json:"from"`
	PageSize int         `json:"pageSize"`
	Columns  []column    `json:"columns"`
	Rows     []entity    `json:"rows"`
}

type kindCount struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type column struct {
	Name   string `json:"name"`
	SentTo string `json:"sentTo"`
}

type entity struct {
	ID     world.ID `json:"id"`
	Owner  int      `json:"owner"`
	Values []string `json:"values"`
}

var audiences = [...]string{schema.Everyone: "everyone", schema.Owner: "owner", schema.Server: "server"}

// listEntities returns a page of the kind with a name, or else of the game's first.
func listEntities(w *world.World, name string, from int) entities {
	kinds := slices.Clone(w.Game.Kinds)
	slices.SortStableFunc(kinds, func(a, b *world.Kind) int { return cmp.Compare(rank(a), rank(b)) })
	k := cmp.Or(w.Game.KindNamed(name), kinds[0])
	lastPage := max(0, w.All(k).Len()-1) / pageSize * pageSize
	list := entities{Kind: k.Name, From: min(max(from, 0), lastPage), PageSize: pageSize, Columns: []column{}, Rows: []entity{}}
	for _, kind := range kinds {
		list.Kinds = append(list.Kinds, kindCount{kind.Name, w.All(kind).Len()})
	}
	fields := k.Type.Fields
	if k.Type.Class != schema.Struct {
		fields = []schema.Field{{Name: "Value", Type: k.Type}}
	}
	for _, f := range fields {
		if k.Unsent {
			f.Audience = schema.Server
		}
		list.Columns = append(list.Columns, column{f.Name, audiences[f.Audience]})
	}
	skip := list.From
	for e := range w.All(k).All {
		if skip--; skip >= 0 {
			continue
		}
		row := entity{e.ID, e.Owner, []string{}}
		for _, f := range fields {
			row.Values = append(row.Values, format(f.Type, unsafe.Add(e.Value, f.Offset)))
		}
		if list.Rows = append(list.Rows, row); len(list.Rows) == pageSize {
			break
		}
	}
	return list
}

// rank puts the game's own kinds before the framework's.
func rank(k *world.Kind) int {
	if strings.HasPrefix(k.Name, "$") {
		return 1
	}
	return 0
}

// format writes a value as text, since JSON has neither NaN nor 64-bit integers.
func format(t *schema.Type, p unsafe.Pointer) string {
	text := string(appendValue(nil, t, p))
	if len(text) > longest {
		return schema.Shorten(text, longest) + "…"
	}
	return text
}

func appendValue(text []byte, t *schema.Type, p unsafe.Pointer) []byte {
	separate := func(i int) {
		if i > 0 {
			text = append(text, ", "...)
		}
	}
	switch t.Class {
	case schema.Struct:
		text = append(text, '{')
		for i, f := range t.Fields {
			separate(i)
			text = appendValue(append(text, f.Name+": "...), f.Type, unsafe.Add(p, f.Offset))
		}
		return append(text, '}')
	case schema.Array, schema.Slice:
		text = append(text, '[')
		for i := 0; i < t.Count(p) && len(text) <= longest; i++ {
			separate(i)
			text = appendValue(text, t.Elem, t.Index(p, i))
		}
		return append(text, ']')
	case schema.String:
		return strconv.AppendQuote(text, schema.Shorten(*(*string)(p), longest))
	case schema.Int:
		return strconv.AppendInt(text, t.Integer(p), 10)
	case schema.Uint, schema.Ref:
		return strconv.AppendUint(text, uint64(t.Integer(p)), 10)
	default:
		return append(text, formatNumber(t, t.Number(p), 3)...)
	}
}

func formatNumber(t *schema.Type, value float64, decimals int) string {
	if t.Class == schema.Bool {
		return strconv.FormatBool(value != 0)
	}
	if scale := math.Pow10(decimals); math.Abs(value) < 1e15 {
		return strconv.FormatFloat(math.Round(value*scale)/scale, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// fieldAt names the scalar, string or slice at an offset in a value, as its author would: "Legs[1].Pos.X".
func fieldAt(t *schema.Type, offset uintptr) string {
	var name strings.Builder
	for t.Class == schema.Struct || t.Class == schema.Array {
		if t.Class == schema.Array {
			name.WriteString("[" + strconv.Itoa(int(offset/t.Elem.Size)) + "]")
			t, offset = t.Elem, offset%t.Elem.Size
			continue
		}
		f := t.Fields[slices.IndexFunc(t.Fields, func(f schema.Field) bool { return offset >= f.Offset && offset < f.Offset+f.Type.Size })]
		name.WriteString("." + f.Name)
		t, offset = f.Type, offset-f.Offset
	}
	return cmp.Or(strings.TrimPrefix(name.String(), "."), "Value")
}
