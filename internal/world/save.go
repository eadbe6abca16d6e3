package world

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strconv"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A save is laid out as below; docs/protocol.md has the details.
//
//	"TWSAVE" | version | game | tick | next id | generator | level? | kinds | CRC-32
//	level: type | value
//	kind:  name | type | count | (id gap | owner | teleports | value)...
const (
	saveMagic   = "TWSAVE"
	saveVersion = 1
	// MaxSeats bounds seat numbers wherever they are read.
	MaxSeats = 1 << 14
)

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
	saved := append(append([]byte(saveMagic), saveVersion), out.Bytes()...)
	return binary.LittleEndian.AppendUint32(saved, crc32.ChecksumIEEE(saved))
}

// Restore rebuilds a saved world for a game whose fields may have been added to or reordered since.
// It refuses a save that would lose data.
func Restore(g *Game, saved []byte) (*World, error) {
	body, err := unwrapSave(saved)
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
		t, err := readType(&r, g.Level, "the level")
		if err != nil {
			return nil, err
		}
		t.Decode(&r, w.Level, schema.Whole)
	}
	for r.Bool() {
		if err := w.restoreKind(&r); err != nil {
			return nil, err
		}
	}
	if r.Failed() || !r.Done() {
		return nil, errDamaged
	}
	return w, nil
}

func unwrapSave(saved []byte) ([]byte, error) {
	const header, trailer = len(saveMagic) + 1, crc32.Size
	if !bytes.HasPrefix(saved, []byte(saveMagic)) {
		return nil, errors.New("this is not a saved world")
	}
	end := len(saved) - trailer
	if end < header || crc32.ChecksumIEEE(saved[:end]) != binary.LittleEndian.Uint32(saved[end:]) {
		return nil, errDamaged
	}
	if version := saved[header-1]; version != saveVersion {
		return nil, errors.New("the world was saved in format " + strconv.Itoa(int(version)) + ", by a newer Tickwire")
	}
	return saved[header:end], nil
}

func readType(r *bits.Reader, current *schema.Type, what string) (*schema.Type, error) {
	saved := &schema.Type{}
	switch saved.Describe(bits.Stream{R: r}, schema.Server); {
	case r.Failed():
		return nil, errDamaged
	case current == nil:
		return nil, errors.New("the game no longer has " + what + ", which the saved world holds")
	}
	return saved, saved.Bind(current)
}

func (w *World) restoreKind(r *bits.Reader) error {
	name := r.Text()
	k := cmp.Or(w.Game.KindNamed(name), &Kind{})
	t, err := readType(r, k.Type, "the kind "+strconv.Quote(name))
	if err != nil {
		return err
	}
	var id ID
	for n := r.Wide(); n > 0; n-- {
		e := w.allocate(k)
		previous := id
		id += ID(r.Wide()) + 1
		e.ID, e.Owner, e.Teleports = id, r.Count(2, MaxSeats)-1, int64(r.Wide())
		t.Decode(r, e.Value, schema.Whole)
		if r.Failed() || id <= previous || id >= min(w.nextID[0], w.nextID[1]) || w.Find(id) != nil {
			return errDamaged
		}
		w.Insert(e)
		w.mark(e)
	}
	return nil
}
