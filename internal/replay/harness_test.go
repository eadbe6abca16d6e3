package replay_test

import (
	"bytes"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/world"
)

type World = tickwire.World

// A studio is a room on a manual clock, with a recorder.
type studio struct {
	t         testing.TB
	room      *room.Room
	recorder  *replay.Recorder
	footage   []replay.Footage
	recording time.Duration // spent in the recorder
}

type host struct {
	room.Host
	t testing.TB
}

func (h host) Warn(problem string)                    { h.t.Error(problem) }
func (h host) Panicked(_ string, v any, stack []byte) { h.t.Fatalf("%v\n%s", v, stack) }
func (host) Record(world.Result)                      {}

func compile(t testing.TB, game tickwire.AnyGame) *world.Game {
	t.Helper()
	compiled, err := game.Compile()
	must(t, err)
	return compiled
}

func newStudio(t testing.TB, game tickwire.AnyGame, config room.Config) *studio {
	config.Game, config.Host = compile(t, game), host{t: t}
	var err error
	config.Options, err = config.Game.ParseOptions(nil)
	must(t, err)
	s, ids := &studio{t: t}, len(config.Inherited)+len(config.Saved)
	s.room, err = room.New(config, 0)
	must(t, err)
	newID := func() string { ids++; return strconv.Itoa(ids) }
	s.recorder = replay.NewRecorder(s.room.World(), newID, func(f replay.Footage) { s.footage = append(s.footage, f) })
	s.room.Watch(func() {
		began := time.Now()
		s.recorder.Tick(s.room.Saving())
		s.recording += time.Since(began)
	})
	return s
}

func (s *studio) run(ticks int) {
	for range ticks {
		s.room.Step(s.room.Wake())
	}
}

// do runs rules in the next tick.
func (s *studio) do(rules func(*World)) {
	s.room.Do(func() { rules((*World)(s.room.World().Handle())) })
	s.run(1)
}

// file joins all the footage so far, as a server does.
func (s *studio) file() []byte {
	s.recorder.Flush()
	file := replay.Start(replay.Label{Game: s.room.Game.Name, Last: s.room.World().Tick, Seat: world.Nobody})
	var head []byte
	for _, f := range s.footage {
		if !bytes.Equal(head, f.Take.Head) {
			head, file = f.Take.Head, append(file, f.Take.Head...)
		}
		file = append(file, f.Segment...)
	}
	return file
}

// A screen keeps what a page would: each entity that frames have shown and not taken away.
type screen struct {
	*replay.Player
	shown  map[*replay.Entity]bool
	events []replay.Event
}

func tryWatch(data []byte, game *world.Game) (*screen, error) {
	file, err := replay.Open(data)
	if err != nil {
		return nil, err
	}
	player, err := replay.NewPlayer(file, game)
	return &screen{Player: player, shown: map[*replay.Entity]bool{}}, err
}

func watch(t testing.TB, data []byte, game tickwire.AnyGame) *screen {
	t.Helper()
	s, err := tryWatch(data, compile(t, game))
	must(t, err)
	return s.draw()
}

func (s *screen) draw() *screen {
	frame := s.Draw()
	for _, e := range frame.Changed {
		s.shown[e] = true
	}
	for _, e := range frame.Departed {
		delete(s.shown, e)
	}
	s.events = append(s.events, frame.Events...)
	return s
}

func (s *screen) seek(tick float64) *screen {
	s.Seek(tick)
	return s.draw()
}

func (s *screen) advance(ticks float64) *screen {
	s.Advance(ticks)
	return s.draw()
}

// drawn returns the entities of a Go type, by id.
func drawn[T any](s *screen) map[tickwire.ID]T {
	found := map[tickwire.ID]T{}
	for e := range s.shown {
		if e.Kind.Type.Go == reflect.TypeFor[T]() {
			found[e.ID] = *(*T)(e.Drawn)
		}
	}
	return found
}

func only[T any](t testing.TB, s *screen) (value T) {
	t.Helper()
	all := drawn[T](s)
	equal(t, "the count of entities", len(all), 1)
	for _, value = range all {
	}
	return value
}

func heard[T any](s *screen) (values []T) {
	for _, event := range s.events {
		if event.Message.Request.Go == reflect.TypeFor[T]() {
			values = append(values, *(*T)(event.Value))
		}
	}
	return values
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}
