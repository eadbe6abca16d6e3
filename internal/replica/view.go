package replica

import (
	"errors"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

var errLeft = wire.Fail(wire.Left, "you left the room")

// Settings switch the techniques that hide the network. All are on by default.
type Settings struct {
	Prediction      bool
	Reconciliation  bool
	Extrapolation   bool
	LagCompensation bool
	Interpolation   Interpolation
	InputRate       int // messages a second
}

// A View is what one player or spectator knows of the room.
type View struct {
	Index    int
	Seat     int
	Settings Settings
	Err      *wire.Error // why it has ended
	// World holds the newest state, with predicted entities at the input clock.
	World *world.World

	session  *Session
	game     *world.Game
	receiver *snapshot.Receiver // nil until the view is granted
	ready    bool
	// What it asked for, which it must ask again if the room forgets.
	name      string
	spectates bool
	whole     int64 // the tick by which the first state was complete, or zero
	first     int64 // the tick of the first snapshot on this socket, or zero

	entities
	prediction
	messages
	inputs    inputs
	timeline  timeline
	snapshots int64
	playedAt  time.Duration
	scratch   bits.Writer
}

func newView(s *Session, index int) *View {
	v := &View{Index: index, Seat: world.Nobody, session: s, game: s.Game, World: world.New(s.Game, [32]byte{})}
	v.Settings = Settings{true, true, true, true, Adaptive, s.Game.InputRate}
	v.World.Predictor, v.World.Level, v.World.Opened = v, s.Level, true
	v.initEntities(s.Game)
	v.inputs.init(s.Game)
	return v
}

func (v *View) askForSeat() {
	v.session.tell(wire.Message{Type: wire.Seat, View: v.Index, Name: v.name, Spectate: v.spectates})
}

// Session returns the session that the view belongs to.
func (v *View) Session() *Session { return v.session }

// Ready reports whether the view has a whole world to draw and a clock to play by.
func (v *View) Ready() bool { return v.ready }

// restart forgets what came over the last socket. Entities stay until the new one has had time to
// name them again, so that a renderer keeps its sprites.
func (v *View) restart() {
	v.receiver, v.first, v.whole = snapshot.NewReceiver(v.game, v.Seat), 0, 0
	v.timeline = timeline{
		newest: v.timeline.newest, through: v.timeline.through, drawn: v.timeline.drawn,
		frames: v.timeline.frames, hungry: v.timeline.hungry,
	}
	v.inputs.clock.started = false
	v.doubtAll()
}

func (v *View) receiveSnapshot(channel wire.Channel, packet []byte, at time.Duration) (ok bool) {
	if v.receiver == nil || v.Err != nil || v.first == 0 && channel == wire.Datagram {
		return true // left over from an earlier view or socket
	}
	h, err := v.receiver.Receive(packet, v)
	if err != nil {
		return errors.Is(err, snapshot.ErrStale)
	}
	if v.session.hello.Tick = max(v.session.hello.Tick, h.Tick); v.first == 0 {
		v.first = h.Tick
	}
	if v.whole == 0 && h.Through >= v.first {
		v.whole = h.Tick
		v.removeDoubted(h.Tick)
	}
	if h.Lead {
		v.snapshots++
		v.World.Tick, v.inputs.ran, v.stale = h.Tick, h.Ran, true
	}
	if h.Numbered {
		v.inputs.received = h.Received
	}
	v.observe(&h, channel, at)
	v.cover()
	return true
}

func (v *View) advance(elapsed time.Duration) {
	v.expireCalls()
	if v.first == 0 || v.Err != nil {
		return
	}
	synced := v.session.clock.synced()
	v.advanceTimeline(elapsed)
	if v.whole != 0 && synced && v.session.State == Connected {
		v.predict(elapsed)
		v.ready = v.ready || v.timeline.drawn >= float64(v.whole)
	}
	v.World.Tidy()
}

// Leave gives up the view's seat, and closes the session if it has no other.
func (v *View) Leave() {
	s, why := v.session, errLeft
	if v.Err != nil {
		return
	}
	v.close(why)
	for _, other := range &s.Views {
		if other != nil && other.Err == nil {
			s.tell(wire.Message{Type: wire.Unseat, View: v.Index})
			return
		}
	}
	s.Close(why)
}

func (v *View) close(why *wire.Error) {
	if v.Err == nil {
		v.Err = why
		v.failCalls()
	}
}
