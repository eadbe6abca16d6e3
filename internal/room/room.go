// Package room is the server's side of one running game, without any I/O.
//
// Its owner repeats three steps: hand over what has arrived (Attach, Receive, Lose), Step, and
// Flush. Only Step runs the rules and only Flush touches a link, so rules that hang cannot hold a
// socket. The package reads no clock and starts no goroutine: the same code runs in a server, in a
// page and in tests on a manual clock. One goroutine at a time may use a Room.
package room

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/warm"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	// maxCatchUp is the most lost time that a room makes up for. It gives up the rest.
	maxCatchUp = 250 * time.Millisecond
	quietWake  = time.Second
)

// A Host is told of what a room cannot deal with itself. It must not block.
type Host interface {
	Warn(problem string)
	// Panicked reports a panic in the rules. The room has ended if where is empty.
	Panicked(where string, value any, stack []byte)
	// Overloaded reports time that the room gave up.
	Overloaded(lost time.Duration)
	// Ask starts a service. Its outcome goes to Room.Answer.
	Ask(id world.ID, m *world.Message, request []byte)
	// Record and SaveProgress hand over what is to be stored.
	Record(world.Result)
	SaveProgress(world.Progress)
}

// Config describes a new room.
type Config struct {
	Game    *world.Game
	Host    Host
	Code    string
	Private bool
	NoBots  bool           // bots do not fill the room
	Options unsafe.Pointer // from Game.ParseOptions
	Saved   []byte         // if set, the world to go on from
	// Inherited, if set, is a room from another server to go on from, with its sessions.
	Inherited []byte
	// Lenient drops what a saved world holds and the game has no place for, in place of refusing it.
	Lenient bool
	Seed    [32]byte
	// Others, if set, lists the servers that a client may ask for the room if this one fails.
	Others func() string
	// Missed, if set, is given what clients report of their mispredictions.
	Missed func(seat int, report []byte)
	Strict bool
	// Datagrams makes clients ask for them at once, and not only when the ordered channel stalls.
	Datagrams bool
	// Linger is how long the room stays open while empty, and FirstLinger how long before anyone
	// has come. Zero means for ever.
	Linger, FirstLinger time.Duration
}

// A Room runs one world for its sessions.
type Room struct {
	Config
	world  *world.World
	origin time.Duration // the time of tick 0, which moves when time is given up
	now    time.Duration
	tokens *rand.ChaCha8

	sockets  []*Socket
	sessions []*session
	views    []*view
	arrivals []*Socket
	inbox    []inbound
	tasks    []func()
	between  []func() // waits for the end of the next tick
	watchers []*func()
	standstill

	footprint    warm.Set // the world's, in a crowded room
	level        []byte
	snapshots    snapshot.Room
	stage        stage
	snapshotDue  bool
	activity     int64
	format       wire.InputFormat
	play         wire.Play
	input        unsafe.Pointer
	scratch      bits.Writer
	closesAt     time.Duration
	closing, end *wire.Error
}

// New returns a room whose first tick is due at now. It runs none of the rules yet.
func New(config Config, now time.Duration) (*Room, error) {
	game := config.Game
	r := &Room{
		Config: config, now: now, tokens: rand.NewChaCha8(config.Seed),
		format: wire.InputFormat{Layout: game.Input, Rewinds: game.Rewinds}, input: game.InputType.New(),
	}
	r.keepOpen(config.FirstLinger)
	var err error
	switch {
	case config.Inherited != nil:
		err = r.inherit()
	case config.Saved != nil:
		if err = r.restoreWorld(config.Saved); err == nil {
			r.world.Match().Recording = world.Recording{} // the room that was saved may still be adding to it
		}
	default:
		var seed [32]byte
		_, _ = r.tokens.Read(seed[:]) // never fails
		r.world = world.New(game, seed)
	}
	if err != nil {
		return nil, err
	}
	r.world.Strict, r.world.Warn = config.Strict, config.Host.Warn
	r.origin, r.Saved = now-game.Duration(r.world.Tick+1), nil
	return r, nil
}

// restoreWorld may run the game's migrations.
func (r *Room) restoreWorld(saved []byte) (err error) {
	var dropped func(string)
	if r.Lenient {
		dropped = r.Host.Warn
	}
	if !r.guard("a migration", func() { r.world, err = world.Restore(r.Game, saved, dropped) }) {
		return errors.New("a migration of the saved world panicked")
	}
	return err
}

// World returns the room's world, which may be read between steps.
func (r *Room) World() *world.World { return r.world }

// Ended returns why the room has ended, or nil. One more Flush then tells its clients.
func (r *Room) Ended() *wire.Error { return r.end }

// Close makes the next Step end the room, whether or not a tick is due.
func (r *Room) Close(why *wire.Error) { r.closing = why }

// Do runs a task as part of the next tick.
func (r *Room) Do(task func()) { r.tasks = append(r.tasks, task) }

// Save hands over the world as it stands between two ticks: at once, unless it has yet to open.
func (r *Room) Save(done func([]byte)) {
	if r.world.Opened {
		done(r.world.Save())
	} else {
		r.between = append(r.between, func() { done(r.world.Save()) })
	}
}

// Watch calls back after each tick's commit, while the world's outbox still holds its messages.
func (r *Room) Watch(ticked func()) (stop func()) {
	r.watchers = append(r.watchers, &ticked)
	return func() {
		r.watchers = slices.DeleteFunc(slices.Clone(r.watchers), func(other *func()) bool { return other == &ticked })
	}
}

// Answer gives the rules the outcome of a service in the next tick, unless it has timed out.
func (r *Room) Answer(id world.ID, reply unsafe.Pointer, err error) {
	r.Do(func() {
		if r.world.Pending(id, 0) != nil {
			r.world.Answer(id, reply, err)
		}
	})
}

func (r *Room) timeOf(tick int64) time.Duration { return r.origin + r.Game.Duration(tick) }

// Wake returns when Step next has something to do, unless a message arrives first.
func (r *Room) Wake() time.Duration {
	if r.Game.Quiet && r.resting() {
		return r.now + quietWake
	}
	return r.timeOf(r.world.Tick + 1)
}

func (r *Room) resting() bool {
	for _, v := range r.views {
		if v.sender != nil && !v.sender.Idle() {
			return false
		}
	}
	return r.level != nil && len(r.arrivals)+len(r.inbox)+len(r.tasks)+len(r.between) == 0
}

// Step runs each tick that is due. A panic in the rules ends the room.
func (r *Room) Step(now time.Duration) {
	if r.end != nil {
		return
	}
	defer func() {
		if value := recover(); value != nil {
			r.Host.Panicked("", value, stack())
			r.handOver()
			r.finish(wire.Fail(wire.Crashed, "the room ended because of an error in the game's rules"))
		}
	}()
	r.now = now
	w := r.world
	if r.still() {
		r.letTimePass()
	} else if r.Game.Quiet {
		w.Tick = max(w.Tick, int64(r.Game.Ticks(now-r.origin))-1)
	} else if behind := now - r.timeOf(w.Tick+1); behind > maxCatchUp {
		r.giveUp(behind)
	}
	for r.timeOf(w.Tick+1) <= now && r.closing == nil && !r.still() {
		r.tick()
	}
	if r.closing != nil {
		r.shutDown()
	} else if r.snapshotDue {
		r.makeSnapshots()
	}
}

// giveUp drops whole ticks' worth of time, so that the room keeps its place among others' ticks.
func (r *Room) giveUp(behind time.Duration) {
	lost := r.Game.Duration(int64(r.Game.Ticks(behind)))
	r.origin += lost
	r.Host.Overloaded(lost)
	for _, s := range r.sockets {
		s.nextPing, s.heardAt = r.now, s.heardAt+lost
	}
}

func (r *Room) tick() {
	w, game := r.world, r.Game
	r.footprint.Read()
	w.WarmHistories()
	w.Tick++
	if r.steps = max(0, r.steps-1); r.level == nil {
		r.open()
	}
	if !game.Quiet || len(r.arrivals)+len(r.inbox)+len(r.tasks) > 0 {
		r.activity++
	}
	r.admit()
	r.handleInbox()
	for i := 0; i < len(r.tasks); i++ {
		r.tasks[i]()
	}
	r.tasks = r.tasks[:0]
	r.expire()
	w.ExpireAsks()
	r.kick()
	r.seatBots()
	w.AdvanceMatch()
	if game.Bot != nil { // all of them see the same world, and none sees another's move early
		for _, v := range r.views {
			r.think(v)
		}
	}
	for _, v := range r.views {
		r.runInputs(v)
	}
	if w.Playing(w.Tick) {
		w.RunSharedSteps(w.Tick)
		w.RunServerSteps()
		if game.Tick != nil {
			game.Tick(w)
		}
	}
	r.kick()
	r.commit()
	for _, task := range r.between {
		task()
	}
	r.between = nil

	rate, ticks := int64(w.Settings().SnapshotRate), int64(game.TickRate)
	r.snapshotDue = r.snapshotDue || game.Quiet || r.paused || w.Tick*rate%ticks < rate
	if len(r.sessions) > 0 {
		r.keepOpen(r.Linger)
	} else if r.closesAt != 0 && r.now >= r.closesAt {
		r.closing = wire.Fail(wire.Closed, "the room has closed")
	}
}

func (r *Room) keepOpen(linger time.Duration) {
	if r.closesAt = 0; linger > 0 {
		r.closesAt = r.now + linger
	}
}

func (r *Room) open() {
	w, game := r.world, r.Game
	needsOptions := game.Options != nil && w.All(game.Options.Kind).Len() == 0
	if w.Populate(); needsOptions {
		game.Options.Kind.Type.Copy(w.Edit(w.Single(game.Options.Kind)), r.Options)
	}
	if !w.Opened {
		if w.EditSettings().NoBots = r.NoBots; game.Bot != nil {
			w.FillWithBots(game.Bot.Fill, world.Normal)
		}
		if w.OpenMatch(); game.Open != nil {
			game.Open(w)
		}
		w.Opened = true
	}
	if r.level = []byte{}; game.Level != nil {
		r.level = append(r.level, game.Level.Marshal(w.Level, schema.Sent)...)
	}
	if len(r.level) > wire.MaxLevel {
		panic("tickwire: the level takes " + strconv.Itoa(len(r.level)) + " bytes, and the limit is " + strconv.Itoa(wire.MaxLevel))
	}
	if r.Inherited != nil {
		r.settleIn()
		return
	}
	for player := range w.Players().All {
		if v := r.addView(player); !v.isHouseBot() { // a person in a saved world has no session
			r.drop(v)
		}
	}
}

func (r *Room) commit() {
	r.world.Commit()
	public := len(r.world.Changed)+len(r.world.GonePublic) > 0
	for _, v := range r.views {
		switch {
		case v.sender != nil && public:
			v.sender.Note()
		case v.sender == nil && v.connected():
			v.sender = snapshot.NewSender(&r.snapshots, r.world, v.index, v.seat, v.session.socket.hello.Resumed)
			r.snapshotDue = true
		}
	}
	for _, ticked := range r.watchers {
		(*ticked)()
	}
	r.post()
}

func (r *Room) shutDown() {
	w := r.world
	if w.Opened {
		w.Populate() // it may have been restored, and never have ticked
		for len(r.views) > 0 {
			r.unseat(r.views[0], nil)
		}
		if r.Game.Close != nil {
			r.Game.Close(w)
		}
		r.commit() // the last words may be for a service
	}
	r.finish(r.closing)
}

func (r *Room) finish(why *wire.Error) {
	r.end = why
	for _, s := range r.sockets {
		s.close(why)
	}
}

// guard runs rules whose panic fails only the request that they serve.
func (r *Room) guard(where string, rules func()) (ok bool) {
	defer func() {
		if value := recover(); value != nil {
			r.Host.Panicked(where, value, stack())
		}
	}()
	rules()
	return true
}

func stack() []byte {
	trace := make([]byte, 16<<10)
	return trace[:runtime.Stack(trace, false)]
}

// ChosenOptions returns the options that the room has or will have. The game must declare some.
func (r *Room) ChosenOptions() unsafe.Pointer {
	if saved := r.world.All(r.Game.Options.Kind).First(); saved != nil {
		return saved.Value
	}
	return r.Options
}
