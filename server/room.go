package server

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/warm"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	// An empty room waits a little, for a player who is reloading or a friend who is on the way.
	linger = 10 * time.Second
	// One that host code opened waits longer for its first player.
	firstLinger = 10 * time.Minute
	// Rooms tick at a few shared instants, since waking the process costs as much as a small room.
	tickPhases     = 4
	remeasureEvery = 32 // turns
)

// A Room is one running game. It closes by itself once it has been empty for a while.
type Room struct {
	server       *Server
	game         *game
	code         string
	private      bool
	noBots       bool
	options      string // encoded, to compare
	plainOptions any
	listedAt     int // guarded by the directory

	// What the room tells the directory and the watchdog.
	taken      atomic.Int32 // players, and clients on their way to a seat
	spectators atomic.Int32
	phase      atomic.Uint32
	locked     atomic.Bool // by the match lifecycle
	ending     atomic.Bool
	stepping   atomic.Int64 // odd while the rules run, and abandoned if they never returned
	goroutine  atomic.Pointer[string]
	asking     atomic.Int32
	watched    watched

	inbox  chan func()
	wake   chan struct{}
	closer atomic.Pointer[wire.Error]
	done   chan struct{}

	// These belong to the room's goroutine.
	core       *room.Room
	links      []*link
	footprint  warm.Set
	players    int32
	overloadAt time.Duration
}

func (r *Room) hasSeat(taken int32) bool { return int(taken) < r.game.MaxPlayers && !r.locked.Load() }

type opening struct {
	private, byHost, noBots bool
	options                 unsafe.Pointer
	saved                   []byte
}

// parseOptions runs the game's check, which is rules code that any client can reach.
func (s *Server) parseOptions(g *game, data []byte) (options unsafe.Pointer, err error) {
	defer func() {
		if value := recover(); value != nil {
			s.log.Error("the rules panicked", "game", g.Name, "in", "the check of the options", "panic", value, "stack", string(debug.Stack()))
			err = errors.New("the options could not be checked because of an error in the game's rules")
		}
	}()
	return g.ParseOptions(data)
}

// open starts a room. The directory's lock must be held.
func (s *Server) open(g *game, o opening) (*Room, *wire.Error) {
	r := &Room{
		server: s, game: g, private: o.private, noBots: o.noBots,
		inbox: make(chan func(), 64), wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	config := room.Config{
		Game: g.Game, Host: roomHost{r}, Private: o.private, Options: o.options, Saved: o.saved, Strict: s.config.Strict,
		NoBots: o.noBots, Datagrams: s.config.WebTransport == WebTransportOn, Linger: linger, FirstLinger: linger,
	}
	if o.byHost {
		config.FirstLinger = firstLinger
	}
	_, _ = rand.Read(config.Seed[:]) // never fails
	var err error
	if r.core, err = room.New(config, firstTick(g)); err != nil {
		return nil, wire.Fail(wire.BadOptions, err.Error())
	}
	if g.Options != nil {
		t, options := g.Options.Kind.Type, r.core.ChosenOptions()
		r.options, r.plainOptions = string(t.Marshal(options, schema.Sent)), t.Plain(options)
	}
	if why := s.directory.add(r); why != nil {
		return nil, why
	}
	r.core.Code = r.code
	r.publish(0)
	s.running.Add(1)
	go r.run()
	return r, nil
}

func firstTick(g *game) time.Duration {
	ticks := g.Ticks(socket.Now()) * tickPhases
	return g.Duration(int64(ticks)+1) / tickPhases
}

var readBuffers = sync.Pool{New: func() any { return new([16 << 10]byte) }}

func (r *Room) run() {
	header := make([]byte, 32)
	name, _, _ := bytes.Cut(header[:runtime.Stack(header, false)], []byte("["))
	r.goroutine.Store(new(string(name)))
	timer := time.NewTimer(0)
	defer timer.Stop()
	for r.core.Ended() == nil {
		select {
		case <-timer.C:
		case <-r.wake:
		}
		for range len(r.inbox) {
			(<-r.inbox)()
		}
		why, now := r.closer.Load(), socket.ReadClocks()
		if why != nil {
			r.core.Close(why)
		}
		if due := now.Now >= r.core.Wake(); (due || why != nil || r.game.Quiet) && !r.turn(now) {
			return
		}
		timer.Reset(r.core.Wake() - socket.Now())
	}
	r.finish()
}

// turn polls, steps and flushes. It reports false if the room has been abandoned meanwhile.
func (r *Room) turn(now socket.Moment) bool {
	defer func() {
		if value := recover(); value != nil { // a fault in Tickwire itself, which need not end other rooms
			r.server.log.Error("the room failed", "game", r.game.Name, "room", r.code, "panic", value, "stack", string(debug.Stack()))
			r.abandon(wire.Fail(wire.Crashed, "the room ended because of an error in the server"))
		}
	}()
	r.footprint.Read()
	buf := readBuffers.Get().(*[16 << 10]byte)
	for _, l := range r.links {
		l.poll(now, buf[:])
	}
	readBuffers.Put(buf)

	step := r.stepping.Add(1)
	r.core.Step(now.Now)
	if !r.stepping.CompareAndSwap(step, step+1) {
		return false
	}

	r.publish(0)
	r.core.Flush(socket.Now())
	before := len(r.links)
	r.links = slices.DeleteFunc(r.links, func(l *link) bool { return l.closed })
	if len(r.links) < before || step/2%remeasureEvery == 0 { // a closed link belongs to another goroutine
		r.measureFootprint()
	}
	for _, l := range r.links {
		if why := l.conn.Flush(); why != nil {
			r.core.Lose(l.socket, why)
		}
	}
	return true
}

func (r *Room) measureFootprint() {
	r.footprint.Clear()
	for _, l := range r.links {
		warm.Add(&r.footprint, l)
		l.conn.Footprint(&r.footprint)
	}
	r.core.Footprint(&r.footprint)
}

// publish tells the directory how the room stands, now that it has decided on some of the seats
// that were counted ahead. One addition does both, so no reader sees a player twice or not at all.
func (r *Room) publish(decided int32) {
	status := r.core.Status()
	if change := int32(status.Players) - r.players - decided; change != 0 {
		r.taken.Add(change)
	}
	r.players = int32(status.Players)
	r.spectators.Store(int32(status.Spectators))
	r.phase.Store(uint32(status.Phase))
	r.locked.Store(!status.Joinable)
}

// finish is the last thing that the room's owner does, be that its goroutine or the watchdog.
func (r *Room) finish() {
	r.ending.Store(true)
	r.server.directory.remove(r)
	close(r.done)
	r.server.running.Done()
}

func (r *Room) signal() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// post has the room's goroutine run a task between two ticks, unless the room ends first.
func (r *Room) post(task func()) bool {
	select {
	case <-r.done:
		return false
	default:
	}
	select {
	case r.inbox <- task:
		r.signal()
		return true
	case <-r.done:
		return false
	}
}

// await waits for what a posted task sends back, and reports false if the room ended instead.
func await[T any](r *Room, result <-chan T) (value T, ok bool) {
	select {
	case value = <-result:
		return value, true
	case <-r.done:
	}
	select {
	case value = <-result:
		return value, true
	default:
		return value, false
	}
}

// attach hands a link to the room, or says why the room will not have it.
func (r *Room) attach(l *link, hello wire.Message, identity world.Identity) *wire.Error {
	decision := make(chan *wire.Error, 1)
	r.post(func() {
		why := r.core.Admits(&hello)
		if why == nil {
			var wake chan struct{}
			if r.game.Quiet {
				wake = r.wake
			}
			l.conn.Start(wake)
			l.core, l.code, l.socket = r.core, r.code, r.core.Attach(l, hello, identity, socket.Now())
			r.links = append(r.links, l)
		}
		r.publish(seats(&hello))
		decision <- why
	})
	why, decided := await(r, decision)
	if !decided {
		return wire.Fail(wire.Closed, "the room has closed")
	}
	return why
}

func (r *Room) end(why *wire.Error) {
	r.closer.CompareAndSwap(nil, why)
	r.ending.Store(true)
	r.signal()
}

// roomHost deals with what the core reports. A log can block, so another goroutine writes it.
type roomHost struct{ *Room }

func (h roomHost) Warn(problem string) {
	h.server.chores.Go(func() { h.server.log.Warn(problem, "game", h.game.Name, "room", h.code) })
}

func (h roomHost) Panicked(where string, value any, stack []byte) {
	outcome, text := "the room has ended", fmt.Sprint(value)
	if where != "" {
		outcome = where + " failed; the room goes on"
	}
	h.server.chores.Go(func() {
		h.server.log.Error("the rules panicked", "game", h.game.Name, "room", h.code, "outcome", outcome, "panic", text, "stack", string(stack))
	})
}

func (h roomHost) Overloaded(lost time.Duration) {
	const quietFor = 10 * time.Second
	if now := socket.Now(); now >= h.overloadAt {
		h.overloadAt = now + quietFor
		h.Warn("the room fell behind, and gave up " + lost.Round(time.Millisecond).String())
	}
}
