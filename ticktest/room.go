// Package ticktest runs a room and its clients in a test, on a manual clock and a simulated network.
//
// Nothing sleeps and nothing is concurrent, so a minute of play takes milliseconds, and the same
// seed gives the same run. The room and the clients are the real ones; only the sockets are not.
// The test fails if the rules panic, or do something in Control or Step that cannot be predicted.
package ticktest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// Four networks to test on, from the best to the worst that a player should still get by on.
var (
	LAN    = client.Conditions{RoundTrip: 2 * time.Millisecond}
	Home   = client.Conditions{RoundTrip: 60 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01}
	Mobile = client.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.05}
	Awful  = client.Conditions{RoundTrip: 300 * time.Millisecond, Jitter: 80 * time.Millisecond, Loss: 0.2, Burst: 3}
)

// Config describes a room under test. The zero value works.
type Config struct {
	// Seed decides the room's generator and the network's luck.
	Seed uint64
	// Options is a value of the type that the game gave NewOptions. Nil means the defaults.
	Options any
	// Saved, from [Room.Save], is a world to go on from.
	Saved []byte
	// Report, if set, is given each panic and mistake in the rules, which then do not fail the test.
	Report func(problem string)
	// NoBots keeps bots from filling the room.
	NoBots bool
	// Lax skips the checks on Control and Step, which run those three times over.
	Lax bool
}

// A Room is a game's room, with the clock that it and its clients run by.
type Room[I any] struct {
	t       testing.TB
	config  Config
	core    *room.Room
	random  *rand.Rand
	now     time.Duration
	busy    time.Duration // the server does nothing until then
	lost    time.Duration
	clients []*Client[I]
	links   []*link

	results  []Result
	progress map[string]unsafe.Pointer // by account
	services map[*world.Message]func(request, reply unsafe.Pointer) error
}

// New opens a room and runs its first tick.
func New[I any](t testing.TB, game tickwire.Game[I], config Config) *Room[I] {
	t.Helper()
	r := &Room[I]{
		t: t, config: config, random: rand.New(rand.NewPCG(config.Seed, 0)), now: time.Hour,
		progress: map[string]unsafe.Pointer{},
		services: map[*world.Message]func(request, reply unsafe.Pointer) error{},
	}
	compiled, err := game.Compile()
	r.must(err)
	encoded, err := compiled.EncodeOptions(config.Options)
	r.must(err)
	options, err := compiled.ParseOptions(encoded)
	r.must(err)
	core := room.Config{Game: compiled, Host: host[I]{r}, Code: "TEST", Options: options, Saved: config.Saved, Strict: !config.Lax, NoBots: config.NoBots}
	binary.LittleEndian.PutUint64(core.Seed[:], config.Seed)
	r.core, err = room.New(core, r.now)
	r.must(err)
	r.turn()
	return r
}

func (r *Room[I]) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Now returns the time on the server's clock. Each client's own clock is set differently.
func (r *Room[I]) Now() time.Duration { return r.now }

// World returns the server's world, to read. To change it, use [Room.Do].
func (r *Room[I]) World() *tickwire.World { return (*tickwire.World)(r.core.World().Handle()) }

// Do runs rules as part of the next tick, and returns after that tick.
func (r *Room[I]) Do(rules func(*tickwire.World)) {
	r.t.Helper()
	done := false
	r.core.Do(func() {
		done = true
		rules(r.World())
	})
	r.RunUntil("the next tick", func() bool { return done })
}

// Save returns the whole world, for Config.Saved.
func (r *Room[I]) Save() []byte { return r.core.World().Save() }

// A Result is what the rules recorded of one match, round or run. Its fields are ID, Entries
// (best first) and From (the tick at which a round or a run began).
type Result = world.Result

// Results returns all that the rules have recorded.
func (r *Room[I]) Results() []Result { return r.results }

// Close ends the room, as a server does when it stops.
func (r *Room[I]) Close() {
	r.core.Close(wire.Fail(wire.Closed, "the room was closed"))
	r.turn()
}

// Stall keeps the server busy for a while from now. Inside a hook, it makes that tick take so long.
func (r *Room[I]) Stall(d time.Duration) { r.busy = max(r.busy, r.now) + d }

// TimeLost returns how much time the room has given up because it could not catch up.
func (r *Room[I]) TimeLost() time.Duration { return r.lost }

// Run lets time pass.
func (r *Room[I]) Run(d time.Duration) {
	for end := r.now + d; r.step(end); {
	}
}

// RunUntil lets time pass until done is true, which it checks after every tick and frame.
// If a minute is not enough, it fails the test, saying what it waited for.
func (r *Room[I]) RunUntil(what string, done func() bool) {
	r.t.Helper()
	for end := r.now + time.Minute; !done(); {
		if !r.step(end) {
			r.t.Fatalf("a minute passed without %s", what)
		}
	}
}

// step runs the next tick or frame, or reports that none comes before end.
func (r *Room[I]) step(end time.Duration) bool {
	at := end + 1
	if r.core.Ended() == nil {
		at = r.core.Wake()
		for _, l := range r.links {
			if arrival, ok := l.up.Next(); ok && r.core.Game.Quiet {
				at = min(at, arrival)
			}
		}
		at = max(at, r.busy)
	}
	var next *Client[I]
	for _, c := range r.clients {
		if c.nextFrame < at {
			at, next = c.nextFrame, c
		}
	}
	switch r.now = max(r.now, min(at, end)); {
	case at > end:
		return false
	case next != nil:
		next.frame()
	default:
		r.turn()
	}
	return true
}

func (r *Room[I]) turn() {
	kept := r.links[:0]
	for _, l := range r.links {
		if l.serve(r.core, r.now); !l.closed {
			kept = append(kept, l)
		}
	}
	r.links = kept
	r.core.Step(r.now)
	r.core.Flush(r.now)
}

// Provide makes handle answer a service. The rules get the reply in the tick after they asked.
func Provide[I, Request, Reply any](r *Room[I], service *tickwire.Service[Request, Reply], handle func(Request) (Reply, error)) {
	r.t.Helper()
	m := world.MessageFor[Request, Reply](r.core.Game, service.Name())
	if m == nil {
		r.t.Fatalf("the game does not list the service %s", service.Name())
	}
	r.services[m] = func(request, reply unsafe.Pointer) (err error) {
		*(*Reply)(reply), err = handle(*(*Request)(request))
		return err
	}
}

// Send gives the rules an event from host code, and returns after the tick that handles it.
func Send[I, T any](r *Room[I], event *tickwire.Event[T], value T) {
	r.t.Helper()
	m := world.MessageFor[T, struct{}](r.core.Game, event.Name())
	if m == nil || m.FromHost == nil {
		r.t.Fatalf("the game does not list the event %s with FromHost", event.Name())
	}
	r.Do(func(*tickwire.World) { m.FromHost(r.core.World(), unsafe.Pointer(&value)) })
}

type host[I any] struct{ *Room[I] }

func (h host[I]) Warn(problem string) {
	if h.config.Report != nil {
		h.config.Report(problem)
	} else {
		h.t.Error(problem)
	}
}

func (h host[I]) Panicked(where string, value any, stack []byte) {
	h.Warn(fmt.Sprintf("panic in %s: %v\n%s", cmp.Or(where, "the tick"), value, bytes.TrimSpace(stack)))
}

func (h host[I]) Overloaded(lost time.Duration) { h.lost += lost }

func (h host[I]) Ask(id world.ID, m *world.Message, encoded []byte) {
	if handle := h.services[m]; handle != nil { // one that is not provided times out
		request, _ := m.Request.Unmarshal(encoded, schema.Whole)
		reply := m.Reply.New()
		h.core.Answer(id, reply, handle(request, reply))
	}
}

func (h host[I]) Record(result world.Result) { h.results = append(h.results, result) }

func (h host[I]) SaveProgress(p world.Progress) { h.progress[p.Account] = p.Value }
