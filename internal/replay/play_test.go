package replay_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/internal/room"
)

type Mote struct {
	Pos   geom.Vec2 `net:"step=1/16"`
	Count int
	Lit   bool
	Marks [2]int8
	Name  string      `net:"len=20"`
	Trail []geom.Vec2 `net:"len=4,step=1/16"`
}

var (
	motes = tickwire.NewKind[Mote]("mote")
	ticks = tickwire.NewEvent[int64]("ticks")
)

func gameOf(parts ...tickwire.Part) tickwire.Game[struct{}] {
	return tickwire.Game[struct{}]{
		Name: "test", Parts: parts, Leaderboard: tickwire.BestScore, Replays: &tickwire.Replays{},
		Tick: func(*World) {}, // or the room would sleep
	}
}

// churn records a world that changes at random, on the steps that it is drawn at. It returns what
// each tick held.
func churn(t testing.TB, length int) (file []byte, history []map[tickwire.ID]Mote) {
	history = append(history, nil)
	game := gameOf(motes, ticks)
	game.Tick = func(w *World) {
		random := w.Rand()
		if motes.Count(w) < 8 && random.IntN(4) == 0 {
			motes.Spawn(w, nil, Mote{Count: random.IntN(1 << 40)})
		}
		for id := range motes.All(w) {
			switch m := random.IntN(60); {
			case m == 0:
				motes.Remove(w, id)
			case m == 1:
				motes.Teleport(w, id).Pos.Y = float64(random.IntN(9000)) / 16
			case m < 5:
				mote := motes.Edit(w, id)
				mote.Lit, mote.Marks[m%2], mote.Name = !mote.Lit, int8(random.Uint32()), "é"+strconv.Itoa(random.IntN(200))
				mote.Trail = append(slices.Clone(mote.Trail[len(mote.Trail)/3:]), mote.Pos)
			case m < 45:
				motes.Edit(w, id).Pos.X -= float64(m/20+1) / 16
			}
		}
		if w.Tick()%7 == 1 {
			ticks.Send(w, w.Tick())
		}
		history = append(history, maps.Collect(motes.All(w)))
	}
	s := newStudio(t, game, room.Config{})
	s.run(length)
	return s.file(), history
}

func TestEveryTickPlaysAsItWasAndEachEventComesOnce(t *testing.T) {
	file, history := churn(t, 1000)
	s := watch(t, file, gameOf(motes, ticks))
	var sent []int64
	for tick := int64(1); tick <= 1000; tick++ {
		if tick%7 == 1 {
			sent = append(sent, tick)
		}
		equal(t, "tick "+strconv.Itoa(int(tick)), drawn[Mote](s), history[tick])
		equal(t, "the events", heard[int64](s), sent)
		s.advance(0.25).advance(0.75)
	}
	equal(t, "the end", [2]any{s.Tick(), s.CutOff}, [2]any{1000.0, false})
}

func TestSeekingEitherWayShowsThatTickAndPlaysOn(t *testing.T) {
	file, history := churn(t, 1000)
	s, random := watch(t, file, gameOf(motes, ticks)), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		tick, events := 2+random.IntN(970), len(s.events)
		s.Seek(float64(1 + random.IntN(1000))) // never drawn
		equal(t, "the tick sought", drawn[Mote](s.seek(float64(tick))), history[tick])
		equal(t, "the count of events", len(s.events), events)
		later := random.IntN(20)
		equal(t, "a later tick", drawn[Mote](s.advance(float64(later))), history[tick+later])
	}
	equal(t, "past the end", s.seek(math.Inf(1)).Tick(), 1000)
	equal(t, "before the start", s.seek(-5).seek(math.NaN()).Tick(), 1)
}

func TestMovesAreInterpolatedAndTeleportsAreNot(t *testing.T) {
	type Ship struct {
		X       float64
		Heading geom.Angle
		Tilt    geom.Quat
	}
	ships := tickwire.NewKind[Ship]("ship")
	s, id := newStudio(t, gameOf(ships), room.Config{}), tickwire.ID(0)
	tilt := geom.Quat{X: 0.6, W: 0.8}
	s.do(func(w *World) { id = ships.Spawn(w, nil, Ship{Heading: 3, Tilt: tilt}) })
	s.run(8)
	s.do(func(w *World) { *ships.Edit(w, id) = Ship{10, -3, tilt} })
	s.do(func(w *World) { ships.Teleport(w, id).X = 500 })
	screen := watch(t, s.file(), gameOf(ships))
	equal(t, "a ship at rest", only[Ship](t, screen.advance(7.5)).X, 0)
	halfway := only[Ship](t, screen.advance(1))
	equal(t, "halfway", halfway.X, 5)
	equal(t, "whether it turns the short way", math.Abs(float64(halfway.Heading)) > 3.1, true)
	equal(t, "whether it keeps its tilt", math.Abs(halfway.Tilt.X-0.6)+math.Abs(halfway.Tilt.W-0.8) < 0.01, true)
	equal(t, "halfway to a teleport", only[Ship](t, screen.advance(1)).X, 10)
}

func TestACutOffFilePlaysAsFarAsItGoes(t *testing.T) {
	file, history := churn(t, 400)
	game, reached, ends := compile(t, gameOf(motes, ticks)), int64(0), map[int64]bool{}
	for length := 0; length < len(file)-4; length += 7 {
		s, err := tryWatch(file[:length], game)
		if err != nil && reached == 0 {
			continue
		}
		must(t, err)
		equal(t, "whether more bytes play as far", s.Last >= reached, true)
		equal(t, "whether it is marked", s.CutOff, s.Last < 400)
		equal(t, "its last tick", drawn[Mote](s.seek(400)), history[s.Last])
		reached, ends[s.Last] = s.Last, true
	}
	equal(t, "whether it ends at a frame, not at a segment", len(ends) > 300, true)

	file[len(file)-20] ^= 1
	s := watch(t, file, gameOf(motes, ticks))
	equal(t, "the end of a file with a damaged third segment", [2]any{s.Last, s.CutOff}, [2]any{int64(300), true})
}

func TestWhatCannotPlayIsRefusedByName(t *testing.T) {
	file, _ := churn(t, 10)
	newer := slices.Clone(file)
	newer[len("TWPLAY")]++
	game := gameOf(motes)
	game.Name = "other"
	for want, data := range map[string][]byte{
		"this is not a replay":                                    []byte("<!doctype html>"),
		"the replay is in format 2, from a newer Tickwire":        newer,
		"the replay is damaged, or cut off before its first tick": file[:30],
		"a replay has at most 40 MiB":                             make([]byte, replay.MaxFile+1),
		`the replay is of the game "test", not "other"`:           file,
	} {
		_, err := tryWatch(data, compile(t, game))
		equal(t, "the error", err.Error(), want)
	}
}

func TestAnOlderBuildsReplayPlaysByFieldName(t *testing.T) {
	type OldItem struct {
		Weight float64
		Size   int
	}
	type Old struct {
		Gone   [2]float64
		HP     int
		Speed  float64
		Coins  int
		Rank   string `net:"len=9"`
		Pos    geom.Vec2
		Slots  [3]int
		Items  []OldItem `net:"len=3"`
		Ending string    `net:"len=9"`
	}
	old := Old{[2]float64{1, 2}, 70, 2.75, 1000, "gold", geom.V(1, 2), [3]int{4, 5, 6}, []OldItem{{0.5, 7}, {1.5, 8}}, "end"}
	kind, event, level := tickwire.NewKind[Old]("thing"), tickwire.NewEvent[Old]("news"), tickwire.NewLevel[Old]()
	game := gameOf(motes, kind, ticks, event, level)
	game.Open = func(w *World) {
		motes.Spawn(w, nil, Mote{})
		kind.Spawn(w, nil, old)
		ticks.Send(w, 1)
		event.Send(w, old)
		level.Set(w, old)
	}
	s := newStudio(t, game, room.Config{})
	s.run(2)

	type Item struct{ Added, Size float64 }
	type New struct {
		Ending string `net:"len=9"`
		Items  []Item `net:"len=3"`
		Slots  [2]int
		Added  int
		Pos    geom.Vec3
		Rank   int
		Coins  int8
		Speed  int
		HP     float64
	}
	want := New{"end", []Item{{0, 7}, {0, 8}}, [2]int{4, 5}, 0, geom.Vec3{X: 1, Y: 2}, 0, 127, 3, 70}
	today := gameOf(tickwire.NewKind[New]("thing"), tickwire.NewEvent[New]("news"), tickwire.NewLevel[New](), tickwire.NewState[Item]())
	screen := watch(t, s.file(), today)
	equal(t, "the entity", only[New](t, screen), want)
	equal(t, "the events", heard[New](screen), []New{want})
	equal(t, "the level", *(*New)(screen.Level), want)
	equal(t, "a state that is new", only[Item](t, screen), Item{})
}

func TestAMatchThatWentOnInAnotherBuildIsOneReplay(t *testing.T) {
	type Before struct{ HP int }
	type After struct{ Shield, HP int }
	before, after := tickwire.NewKind[Before]("thing"), tickwire.NewKind[After]("thing")
	first, id := newStudio(t, gameOf(before), room.Config{}), tickwire.ID(0)
	first.do(func(w *World) { id = before.Spawn(w, nil, Before{9}) })
	var handover []byte
	first.room.Checkpoint(func(h []byte) { handover = h })
	first.run(1)
	second := newStudio(t, gameOf(after), room.Config{Inherited: handover})
	second.footage = first.footage
	second.do(func(w *World) { after.Edit(w, id).Shield = 4 })

	s := watch(t, second.file(), gameOf(after))
	equal(t, "after the move", drawn[After](s.advance(2)), map[tickwire.ID]After{id: {4, 9}})
	equal(t, "before it", drawn[After](s.seek(2)), map[tickwire.ID]After{id: {0, 9}})
	a, b := second.footage[0].Take, second.footage[1].Take
	equal(t, "the second take", [4]any{b.Recording, b.Follows, b.Generation, b.First}, [4]any{a.Recording, a.ID, 2, int64(3)})
}
