package world

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A save is laid out as below; docs/protocol.md has the details.
//
//	"TWSAVE" | version | game | tick | next id | generator | level? | kinds | CRC-32
//	level: type | value
//	kind:  name | type | count | (id gap | owner | teleports | value)...
var saveFormat = Format{Magic: "TWSAVE", Version: 1, Name: "saved world"}

// MaxSeats bounds seat numbers wherever they are read.
const MaxSeats = 1 << 14

var errDamaged = errors.New("the saved world is damaged or cut off")

// Save returns the whole world, with the schema that describes it.
func (w *World) Save() []byte {
	var out bits.Writer
	s := bits.Stream{W: &out}
	generator, _ := w.source.MarshalBinary() // ChaCha8 never fails
	out.Text(w.Game.Name)
	out.Wide(uint64(w.Tick))
	out.Wide(uint64(max(w.nextID[0], w.nextID[1])))
	out.Text(string(generator))
	if out.Bool(w.Game.Level != nil) {
		w.Game.Level.Describe(s, schema.Server)
		w.Game.Level.Encode(&out, w.Level, schema.Whole)
	}
	for _, k := range w.Game.Kinds {
		if w.All(k).Len() == 0 {
			continue
		}
		out.Bool(true)
		out.Text(k.Name)
		k.Type.Describe(s, schema.Server)
		out.Wide(uint64(w.All(k).Len()))
		var previous ID
		for e := range w.All(k).All {
			out.Wide(uint64(e.ID - previous - 1))
			out.Golomb(uint64(e.Owner+1), 2)
			out.Wide(uint64(e.Teleports))
			k.Type.Encode(&out, e.Value, schema.Whole)
			previous = e.ID
		}
	}
	out.Bool(false)
	return saveFormat.Wrap(out.Bytes())
}

// Restore rebuilds a saved world for a game whose fields may have been added to or reordered since.
// It refuses a save that would lose data, unless the game has a migration for that, or there is a
// function to tell of what is dropped.
func Restore(g *Game, saved []byte, dropped func(what string)) (*World, error) {
	body, err := saveFormat.Unwrap(saved)
	if err != nil {
		return nil, err
	}
	w := New(g, [32]byte{})
	r := bits.NewReader(body)
	if name := r.Text(); name != g.Name {
		return nil, errors.New("the saved world is of the game " + strconv.Quote(name) + ", not " + strconv.Quote(g.Name))
	}
	w.Tick, w.Opened = int64(r.Wide()), true
	w.StartIDs(ID(r.Wide()))
	if w.source.UnmarshalBinary([]byte(r.Text())) != nil || w.Tick < 0 {
		return nil, errDamaged
	}
	if r.Bool() {
		decode, err := g.reader(&r, g.Level, LevelName, dropped)
		if err != nil {
			return nil, err
		}
		decode(w.Level)
	}
	for r.Bool() {
		if err := w.restoreKind(&r, dropped); err != nil {
			return nil, err
		}
	}
	if r.Failed() || !r.Done() {
		return nil, errDamaged
	}
	return w, nil
}

func (w *World) restoreKind(r *bits.Reader, dropped func(string)) error {
	name := r.Text()
	k := cmp.Or(w.Game.KindNamed(name), &Kind{})
	decode, err := w.Game.reader(r, k.Type, name, dropped)
	if err != nil {
		return err
	}
	var id ID
	for n := r.Wide(); n > 0; n-- {
		previous := id
		id += ID(r.Wide()) + 1
		owner, teleports := r.Count(2, MaxSeats)-1, int64(r.Wide())
		if r.Failed() || id <= previous || id >= min(w.nextID[0], w.nextID[1]) || w.Find(id) != nil {
			return errDamaged
		}
		if k.Type == nil {
			decode(nil)
			continue
		}
		e := w.allocate(k)
		e.ID, e.Owner, e.Teleports = id, owner, teleports
		decode(e.Value)
		w.Insert(e)
		w.mark(e)
	}
	return nil
}
