package scenarios

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/ticktest"
)

func TestARestoredWorldGoesOnExactlyAsTheOriginal(t *testing.T) {
	level := tickwire.NewLevel[[]float64]()
	game := field(level)
	game.Open = func(w *World) { level.Set(w, []float64{w.Rand().Float64(), 1e-300}) }
	game.Tick = func(w *World) {
		drift(w)
		churn(w, w.Rand())
	}
	original := ticktest.New(t, game, ticktest.Config{Seed: 1})
	original.Join(client.Options{Name: "Ada"})
	original.Run(10 * time.Second)
	restored := ticktest.New(t, game, ticktest.Config{Seed: 2, Saved: original.Save()})
	for _, room := range []*ticktest.Room[Input]{original, restored} {
		room.RunUntil("tick 600", func() bool { return room.World().Tick() == 600 })
	}
	a, b := original.World(), restored.World()
	if things.Count(a) < 10 || !reflect.DeepEqual(maps.Collect(things.All(a)), maps.Collect(things.All(b))) {
		t.Error("the things differ")
	}
	if !reflect.DeepEqual(level.Get(a), level.Get(b)) {
		t.Error("the levels differ")
	}
	for p := range a.Players() {
		equal(t, "the restored player", b.Player(p.ID()).Name(), "Ada")
		equal(t, "whether that player is dropped", b.Player(p.ID()).Dropped(), true)
	}
	restored.Run(30 * time.Second)
	equal(t, "the runners once the seat has expired", runners.Count(b), 0)
}

// depot returns a game with one kind, whose struct each test changes between save and restore.
func depot[T any](first T) (tickwire.Game[struct{}], *tickwire.Kind[T]) {
	crates := tickwire.NewKind[T]("crate")
	return tickwire.Game[struct{}]{
		Name: "depot", Parts: []tickwire.Part{crates},
		Open: func(w *World) { crates.Spawn(w, nil, first) },
	}, crates
}

type Crate struct {
	Pos    geom.Vec2
	Weight int16
	Slots  []Slot `net:"len=4"`
	Lock   string `net:"-"`
}

var crate = Crate{geom.V(0.1, -2), -300, []Slot{{7, "tea"}}, "1234"}

func savedDepot(t testing.TB) []byte {
	game, _ := depot(crate)
	return ticktest.New(t, game, ticktest.Config{}).Save()
}

func restore[T any](saved []byte) error {
	var zero T
	game, _ := depot(zero)
	compiled, _ := game.Compile()
	_, err := world.Restore(compiled, saved, nil)
	return err
}

func TestASaveOfFormatOneStillOpens(t *testing.T) {
	text, err := os.ReadFile("testdata/depot-1.hex")
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := hex.DecodeString(strings.Join(strings.Fields(string(text)), ""))
	game, crates := depot(Crate{})
	room := ticktest.New(t, game, ticktest.Config{Saved: saved})
	if got := drawnOrHeld(room, crates); !reflect.DeepEqual(got, crate) {
		t.Errorf("the crate is %+v", got)
	}
}

func drawnOrHeld[T any](room *ticktest.Room[struct{}], kind *tickwire.Kind[T]) (value T) {
	for _, value = range kind.All(room.World()) {
		break
	}
	return value
}

func TestFieldsAreRestoredByName(t *testing.T) {
	type Wider struct {
		Lock   string
		Fresh  bool
		Weight int64
		Slots  []struct {
			Label string
			Count uint32
		} `net:"len=9"`
		Pos geom.Vec3
	}
	game, crates := depot(Wider{})
	got := drawnOrHeld(ticktest.New(t, game, ticktest.Config{Saved: savedDepot(t)}), crates)
	if got.Lock != "1234" || got.Weight != -300 || got.Slots[0].Count != 7 || got.Slots[0].Label != "tea" || got.Pos != (geom.Vec3{X: 0.1, Y: -2}) {
		t.Errorf("the crate is %+v", got)
	}
}

func TestARestoreThatWouldLoseDataIsRefused(t *testing.T) {
	type Fewer struct{ Pos geom.Vec2 }
	type Narrower struct {
		Pos    geom.Vec2
		Weight int8
	}
	saved := savedDepot(t)
	flipped := append([]byte{}, saved...)
	flipped[len(flipped)/2] ^= 1
	newer := append([]byte{}, saved[:len(saved)-4]...)
	newer[6] = 2
	other, _ := field().Compile()
	_, otherGame := world.Restore(other, saved, nil)
	for want, err := range map[string]error{
		`Fewer no longer has the saved field "Weight"`:          restore[Fewer](saved),
		"Narrower.Weight was saved with another type":           restore[Narrower](saved),
		"the saved world is damaged or cut off":                 restore[Crate](flipped),
		"this is not a saved world":                             restore[Crate]([]byte("hello")),
		"the saved world is in format 2, from a newer Tickwire": restore[Crate](sealed(newer)),
		`the saved world is of the game "depot", not "field"`:   otherGame,
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
	for cut := range saved {
		if restore[Crate](saved[:cut]) == nil {
			t.Fatalf("the first %d bytes were accepted", cut)
		}
	}
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(body[:len(body):len(body)], crc32.ChecksumIEEE(body))
}

func FuzzRestore(f *testing.F) {
	saved := savedDepot(f)
	f.Add(saved[:len(saved)-4])
	game, _ := depot(Crate{})
	compiled, _ := game.Compile()
	f.Fuzz(func(t *testing.T, body []byte) {
		w, err := world.Restore(compiled, sealed(body), nil)
		if err != nil {
			return
		}
		w.Commit()
		if _, err = world.Restore(compiled, w.Save(), nil); err != nil {
			t.Fatalf("an accepted world cannot be saved and restored again: %v", err)
		}
	})
}
