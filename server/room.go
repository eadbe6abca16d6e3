package server

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A Room is one running game. It closes by itself once it has been empty for a while. In a cluster,
// its methods follow it to whichever server runs it.
type Room struct {
	server  *Server
	game    *game
	code    string
	private bool
	noBots  bool
	options string // encoded, to compare
	// place keeps the rooms of one instant in the same order, so that each ticks at an even pace.
	place    time.Duration
	listedAt int // guarded by the directory

	// What the room tells the directory and the watchdog.
	taken        atomic.Int32 // players, and clients on their way to a seat
	spectators   atomic.Int32
	phase        atomic.Uint32
	locked       atomic.Bool // by the match lifecycle
	ending       atomic.Bool
	awaiting     atomic.Bool // its players have yet to follow it here
	moving, left atomic.Bool // to another server
	activity     atomic.Int64
	meter        meter
	stepping     atomic.Int64 // odd while the rules run, and abandoned if they never returned
	goroutine    atomic.Pointer[string]
	asking       atomic.Int32
	watched      watched

	onEnd  []func() // set before it starts; they must not block
	keeper *keeper  // nil outside a cluster
	inbox  chan func()
	wake   chan struct{}
	closer atomic.Pointer[wire.Error]
	done   chan struct{}

	// These belong to the room's goroutine.
	core       *room.Room
	links      []*link
	footprint  footprint
	status     room.Status
	traffic    traffic
	overloadAt time.Duration
	others     *[]string // the cluster as its clients last heard of it
}

func (r *Room) hasSeat(taken int32) bool { return int(taken) < r.game.MaxPlayers && !r.locked.Load() }

func (r *Room) hidden() bool { return r.private || r.ending.Load() || r.awaiting.Load() }

func (r *Room) listing() mesh.Listing {
	taken := r.taken.Load()
	return mesh.Listing{
		Code: r.code, Game: r.game.Name, Hidden: r.hidden(), Open: r.hasSeat(taken), NoBots: r.noBots,
		Players: int(taken), Spectators: int(r.spectators.Load()), Phase: int(r.phase.Load()), Options: []byte(r.options),
	}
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
		if !r.attend() {
			return
		}
		timer.Reset(r.core.Wake() + r.place - socket.Now())
	}
	r.finish()
}

// attend runs the posted tasks, and a turn if one is due. It reports false if the room has been abandoned.
func (r *Room) attend() bool {
	defer func() {
		if value := recover(); value != nil { // a fault in Tickwire itself, which need not end other rooms
			r.logError("the room failed", "panic", value, "stack", string(debug.Stack()))
			r.abandon(wire.Fail(wire.Crashed, "the room ended because of an error in the server"))
		}
	}()
	for range len(r.inbox) {
		(<-r.inbox)()
	}
	why, now := r.closer.Load(), socket.ReadClocks()
	if why != nil {
		r.core.Close(why)
	}
	due := now.Now >= r.core.Wake() || why != nil || r.game.Quiet || r.core.Ended() != nil
	return !due || r.turn(now)
}

// turn polls, steps and flushes. It reports false if the room has been abandoned meanwhile.
func (r *Room) turn(now socket.Moment) bool {
	late := now.Now - r.core.Wake()
	r.footprint.read()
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
	if others := r.server.others.urls.Load(); others != r.others {
		r.others = others
		r.core.RenewOthers()
	}
	r.core.Flush(socket.Now())
	before := len(r.links)
	r.links = slices.DeleteFunc(r.links, func(l *link) bool { return l.closed })
	r.keepFootprint(len(r.links) < before)
	for _, l := range r.links {
		if why := l.conn.Flush(); why != nil {
			r.core.Lose(l.socket, why)
		}
	}
	r.measure(socket.Now()-now.Now, late)
	return true
}

// publish tells the directory how the room stands, now that it has decided on some of the seats
// that were counted ahead. One addition does both, so no reader sees a player twice or not at all.
func (r *Room) publish(decided int32) {
	status := r.core.Status()
	if change := int32(status.Players-r.status.Players) - decided; change != 0 {
		r.taken.Add(change)
	}
	if awaiting := r.core.Awaiting(); status != r.status || awaiting != r.awaiting.Load() {
		r.status = status
		r.spectators.Store(int32(status.Spectators))
		r.phase.Store(uint32(status.Phase))
		r.locked.Store(!status.Joinable)
		r.awaiting.Store(awaiting)
		r.keeper.hurry() // a player whom no checkpoint knows could not follow the room
	}
	if r.keeper != nil {
		r.activity.Store(r.core.Activity())
	}
}

// finish is the last thing that the room's owner does, be that its goroutine or the watchdog.
func (r *Room) finish() {
	r.ending.Store(true)
	r.server.directory.remove(r)
	for _, ended := range r.onEnd {
		ended()
	}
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

// ask runs a function on the room's goroutine, and reports false if the room ended instead.
func ask[T any](r *Room, question func() T) (answer T, open bool) {
	result := make(chan T, 1)
	r.post(func() { result <- question() })
	return await(r, result)
}

// attach hands a link to the room, or says why the room will not have it.
func (r *Room) attach(l *link, hello wire.Message, identity world.Identity) *wire.Error {
	why, decided := ask(r, func() *wire.Error {
		why := r.core.Admits(&hello)
		if why == nil {
			var wake chan struct{}
			if r.game.Quiet {
				wake = r.wake
			}
			l.conn.Start(wake)
			l.core, l.code, l.socket = r.core, r.code, r.core.Attach(l, hello, identity, socket.Now())
			l.traffic, r.links = &r.traffic, append(r.links, l)
			r.server.capacity.connections.Add(1)
			r.footprint.unsettle()
		}
		r.publish(seats(&hello))
		return why
	})
	switch {
	case decided:
		return why
	case r.left.Load():
		return errElsewhere
	default:
		return wire.Fail(wire.Closed, "the room has closed")
	}
}

func (r *Room) end(why *wire.Error) {
	r.closer.CompareAndSwap(nil, why)
	r.ending.Store(true)
	r.signal()
}
