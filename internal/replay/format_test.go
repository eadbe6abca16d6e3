package replay_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/internal/world"
)

// A Relic has a field of every class.
type Relic struct {
	Pos     geom.Vec2  `net:"step=1/16"`
	Heading geom.Angle `net:"step=1/256"`
	HP      int        `net:"min=-5,max=100"`
	Flags   uint16
	Lit     bool
	Friend  tickwire.ID
	Marks   [2]int8
	Name    string      `net:"len=20"`
	Trail   []geom.Vec2 `net:"len=4,step=1/4"`
}

type Exhibit struct {
	Relic  Relic
	Reload int `net:"owner"`
}

var (
	relics = tickwire.NewKind[Exhibit]("relic")
	finds  = tickwire.NewEvent[Relic]("find")
	site   = tickwire.NewLevel[Relic]()
	museum = gameOf(relics, finds, site)
)

// relicAt is what the fixture's lasting entity held at a tick.
func relicAt(tick int64) Relic {
	return Relic{
		Pos: geom.V(float64(tick*tick)/16, -3), Heading: math.Pi / 2, HP: 100 - int(tick/2), Flags: 40000, Lit: tick%50 > 9, Friend: 12,
		Marks: [2]int8{-7, int8(tick / 40)}, Name: "Zoë " + string(rune('a'+tick/30)), Trail: []geom.Vec2{{X: 0.25, Y: float64(tick / 60)}},
	}
}

func fixture(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/format-1.replay")
	must(t, err)
	return file
}

// The first release wrote the file, which never changes. It has two segments, and from tick 20 to 39 a
// second entity.
func TestFormatOneStillPlays(t *testing.T) {
	s := watch(t, fixture(t), museum)
	equal(t, "the label", s.Label, replay.Label{Game: "test", First: 1, Last: 160, Seat: world.Nobody})
	equal(t, "the rate and flags", [3]any{s.TickRate, s.OwnerFields, s.CutOff}, [3]any{30, true, false})
	exact := relicAt(7)
	equal(t, "the level", *(*Relic)(s.Level), exact)
	for tick := int64(1); tick <= 160; tick++ {
		if tick/20 == 1 {
			equal(t, "the count of entities", len(drawn[Exhibit](s)), 2)
		} else {
			equal(t, "the entity", only[Exhibit](t, s), Exhibit{relicAt(tick), 3})
		}
		s.advance(1)
	}
	equal(t, "the events", heard[Relic](s), []Relic{exact})
	equal(t, "the player", only[world.Player](t, s).Score, 42)
}

func playAround(data []byte, game *world.Game) {
	s, err := tryWatch(data, game)
	if err != nil {
		return
	}
	for range 20 {
		s.advance(1.5)
	}
	s.seek(float64(s.Last)).seek(float64(s.First+s.Last) / 2).advance(200)
}

func FuzzFile(f *testing.F) {
	game := compile(f, museum)
	f.Add(fixture(f))
	f.Fuzz(func(_ *testing.T, file []byte) { playAround(file, game) })
}

func FuzzChunks(f *testing.F) {
	game, bodies := compile(f, museum), replay.Bodies(fixture(f))
	f.Add(bodies[0], bodies[1], bodies[2], bodies[1], bodies[3])
	f.Fuzz(func(_ *testing.T, label, head, segment, otherHead, otherSegment []byte) {
		playAround(slices.Concat([]byte("TWPLAY\x01"), replay.Chunk('L', label), replay.Chunk('H', head), replay.Chunk('S', segment),
			replay.Chunk('H', otherHead), replay.Chunk('S', otherSegment)), game)
	})
}
