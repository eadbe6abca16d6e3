package room

import (
	"errors"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A handover is a room with its sessions, as another server needs it:
//
//	"TWROOM" | version | game | code | private | saved world | protocol | schema | linger | session... | CRC-32
//	session: token | connected | tick | count | received | backlog | 8 × (view? [player | claimed | dropped])
var handoverFormat = world.Format{Magic: "TWROOM", Version: 1, Name: "saved room"}

var errDamaged = errors.New("the saved room is damaged")

// lateness is how long a player may take to follow a move before the rules hear of a drop.
const lateness = 3 * time.Second

// A Label says which room a handover holds.
type Label struct {
	Game, Code string
	Private    bool
	World      string // as saved
}

func (l *Label) code(s bits.Stream) {
	s.Text(&l.Game)
	s.Text(&l.Code)
	s.Bool(&l.Private)
	s.Text(&l.World)
}

// ReadLabel reads the start of a handover.
func ReadLabel(handover []byte) (label Label, err error) {
	body, err := handoverFormat.Unwrap(handover)
	label.code(bits.Stream{R: new(bits.NewReader(body))})
	return label, err
}

// knowledge is the most that a client can have heard from the server that a session came from.
// One that has heard more played on after the checkpoint, and must start over.
type knowledge struct{ tick, count int64 }

func (k *knowledge) covers(hello *wire.Message, s *session) bool {
	return hello.Tick <= k.tick && hello.Received <= k.count && hello.Settled <= s.received
}

// Checkpoint gives done a handover after the next tick, or at once if the room runs none.
func (r *Room) Checkpoint(done func(handover []byte)) { r.handOverSoon(false, done) }

// Freeze is Checkpoint, after which the room stands still until Thaw or Leave.
func (r *Room) Freeze(done func(handover []byte)) { r.handOverSoon(true, done) }

func (r *Room) handOverSoon(freeze bool, done func([]byte)) {
	if r.Inherited != nil && len(r.tasks) == 0 {
		r.frozen = r.frozen || freeze
		done(r.Inherited)
		return
	}
	r.between = append(r.between, func() {
		r.frozen = r.frozen || freeze
		var w bits.Writer
		_ = r.code(bits.Stream{W: &w}) // only reading fails
		done(handoverFormat.Wrap(w.Bytes()))
	})
}

// Thaw lets a room go on that no other server took.
func (r *Room) Thaw() { r.frozen = false }

// Announce tells clients of the server that the room is about to move to, so that they can fetch its build.
func (r *Room) Announce(move wire.Message) {
	for _, s := range r.sockets {
		if s.session != nil && s.closed == nil {
			s.notice, s.preparing = &move, true
		}
	}
}

// RenewOthers tells clients again which servers to ask if this one fails, since those have changed.
func (r *Room) RenewOthers() {
	for _, s := range r.sockets {
		s.others = true
	}
}

// Prepared reports whether every client has answered Announce.
func (r *Room) Prepared() bool {
	for _, s := range r.sockets {
		if s.preparing {
			return false
		}
	}
	return true
}

// Leave ends the room here, with no word to the rules, and sends its clients after it.
func (r *Room) Leave(move wire.Message) {
	move.Room, move.On = r.Code, true
	for _, s := range r.sockets {
		s.notice = &move
	}
	r.finish(wire.Fail(wire.Moved, "the room has moved"))
}

func (r *Room) inherit() error {
	body, err := handoverFormat.Unwrap(r.Inherited)
	if err != nil {
		return err
	}
	reader := bits.NewReader(body)
	if err := r.code(bits.Stream{R: &reader}); err != nil {
		return err
	}
	for player := range r.world.Players().All {
		if r.viewOf(player.ID) == nil {
			r.addView(player).dropped = player.Player().Dropped
		}
	}
	if reader.Failed() || !reader.Done() {
		return errDamaged
	}
	r.NoBots, r.awaitUntil = r.world.Settings().NoBots, r.now+desertion
	return nil
}

func (r *Room) code(s bits.Stream) error {
	label, protocol, schema, linger := Label{r.Game.Name, r.Code, r.Private, ""}, wire.Version, r.Game.Hash, time.Duration(0)
	if s.W != nil {
		if label.World = string(r.world.Save()); r.closesAt != 0 {
			linger = max(r.closesAt-r.now, 1)
		}
	}
	label.code(s)
	bits.Fixed(s, &protocol, 8)
	bits.Fixed(s, &schema, 64)
	if bits.Number(s, &linger); s.R != nil {
		r.Code, r.Private = label.Code, label.Private
		r.keepOpen(linger)
		if err := r.restoreWorld([]byte(label.World)); err != nil {
			return err
		}
	}
	for i := 0; s.Flag(i < len(r.sessions)); i++ {
		if s.R != nil {
			r.sessions = append(r.sessions, &session{answered: true})
		}
		r.codeSession(s, r.sessions[i], protocol == wire.Version && schema == r.Game.Hash)
	}
	return nil
}

// codeSession keeps what was queued for a client only if the client can still read it.
func (r *Room) codeSession(s bits.Stream, session *session, sameWire bool) {
	known := knowledge{r.world.Tick, session.backlog.Total()}
	if session.inherited != nil {
		known = *session.inherited
	}
	s.Text(&session.token)
	connected := s.Flag(session.socket != nil)
	bits.Number(s, &known.tick)
	bits.Number(s, &known.count)
	bits.Number(s, &session.received)
	session.backlog.Code(s)
	for i, v := range &session.views {
		if !s.Flag(v != nil) {
			continue
		}
		var id world.ID
		if v != nil && v.player != nil {
			id = v.player.ID
		}
		if bits.Number(s, &id); s.R != nil {
			player := r.world.Players().Find(id)
			if id != 0 && (player == nil || r.viewOf(id) != nil) {
				s.R.Fail()
			}
			v = r.addView(player)
			v.session, v.index, session.views[i] = session, i, v
		}
		s.Bool(&v.claimed)
		s.Bool(&v.dropped)
	}
	if s.W != nil {
		return
	}
	if session.inherited = &known; connected {
		r.awaited++
	}
	if !sameWire {
		known.tick, session.backlog = -1, wire.Backlog{}
	}
}

// settleIn starts the clocks of an inherited room, at its first tick here.
func (r *Room) settleIn() {
	r.Inherited, r.lateAt = nil, r.now+lateness
	for _, v := range r.views {
		v.heldUntil = r.now + r.Game.SeatHold
	}
}

// dropStragglers tells the rules of the players who have not followed a move.
func (r *Room) dropStragglers() {
	if r.lateAt == 0 || r.now < r.lateAt {
		return
	}
	r.lateAt = 0
	for _, v := range r.views {
		if v.session != nil && v.session.socket == nil {
			r.drop(v)
		}
	}
}

// Vacant reports whether nobody is in the room or expected, so that it is not worth handing over.
func (r *Room) Vacant() bool {
	return len(r.sessions)+len(r.arrivals) == 0 && r.closesAt != 0 && r.closesAt-r.now <= r.Linger
}

// Frozen reports whether the room is being handed over, and so would lose a task.
func (r *Room) Frozen() bool { return r.frozen }

// Saving reports, to a watcher, whether a handover will be made of this tick.
func (r *Room) Saving() bool { return len(r.between) > 0 }

// Activity counts the ticks that may have changed the room.
func (r *Room) Activity() int64 { return r.activity }
