package replica

import (
	"errors"
	"slices"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// sameEvent is how far apart a predicted event and the server's may be and still count as one.
const sameEvent = 250 * time.Millisecond

// A Notice is an event, a call from the server, or the outcome of a call to it.
type Notice struct {
	Type    wire.Type
	Message *world.Message
	ID      int64 // of a call
	Value   unsafe.Pointer
	Err     error

	tick int64
}

type messages struct {
	waiting []Notice // for the picture to reach their tick
	covered int      // how many of those have had their tick's entities arrive
	born    int64    // the tick of the newest arrival
	urgent  []Notice // predicted events and failed calls
	fired   []firedEvent
	calls   []pendingCall
	lastID  int64
}

type firedEvent struct {
	message *world.Message
	tick    int64
	value   unsafe.Pointer
}

type pendingCall struct {
	id       int64
	message  *world.Message
	deadline time.Duration
}

func (v *View) receiveMessage(m *wire.Message) (ok bool) {
	switch {
	case m.Type == wire.Seat:
		if ok = v.receiver == nil && m.Seat >= world.Nobody && m.Seat < world.MaxSeats; ok {
			v.Seat = m.Seat
			v.restart()
		}
		return ok
	case m.Type == wire.Unseat:
		v.close(&m.Error)
		v.session.Views[v.Index] = nil
		return true
	case m.Index >= len(v.game.Messages):
		return false
	}
	notice := Notice{Type: m.Type, Message: v.game.Messages[m.Index], ID: m.ID, tick: m.Tick}
	switch {
	case m.Failed:
		notice.Err, ok = errors.New(m.Error.Message), true
	case m.Type == wire.Reply:
		notice.Value, ok = notice.Message.Reply.Unmarshal(m.Payload, schema.Sent)
	default:
		notice.Value, ok = notice.Message.Request.Unmarshal(m.Payload, schema.Sent)
	}
	late := m.Type == wire.Reply && !v.settle(m.ID, notice.Message)
	fired := ok && m.Predicted && v.alreadyFired(notice.Message, m.ID, notice.Value)
	if ok && !late && !fired && v.Err == nil {
		v.waiting = append(v.waiting, notice)
		v.cover()
	}
	return ok
}

// cover lets notices wait for the picture alone, once the entities of their tick have arrived.
// Loss can make one of those appear at a later tick, so a notice then waits for that.
func (v *View) cover() {
	for ; v.covered < len(v.waiting) && v.waiting[v.covered].tick <= v.timeline.through; v.covered++ {
		v.waiting[v.covered].tick = max(v.waiting[v.covered].tick, v.born)
	}
}

// Sent implements world.Predictor. An event fires only when its tick is first predicted. If a
// replay alone has it, the server's copy finds no match, and fires instead.
func (v *View) Sent(m *world.Message, to *world.Entity, value unsafe.Pointer) {
	if v.replaying || to != nil && to.Owner != v.Seat {
		return
	}
	tick, kept := v.World.Now(), m.Request.New()
	m.Request.Copy(kept, value)
	stale := tick - v.game.WholeTicks(v.game.SeatHold+2*wire.Silence)
	v.fired = append(slices.DeleteFunc(v.fired, func(f firedEvent) bool { return f.tick < stale }), firedEvent{m, tick, kept})
	v.urgent = append(v.urgent, Notice{Type: wire.Event, Message: m, Value: kept})
}

func (v *View) alreadyFired(m *world.Message, tick int64, value unsafe.Pointer) bool {
	best, nearest := -1, v.game.WholeTicks(sameEvent)+1
	for i, f := range v.fired {
		if apart := max(f.tick-tick, tick-f.tick); f.message == m && apart < nearest && m.Request.SameGist(f.value, value) {
			best, nearest = i, apart
		}
	}
	if best >= 0 {
		v.fired = slices.Delete(v.fired, best, best+1)
	}
	return best >= 0
}

func (v *View) dueNotices(due []Notice) []Notice {
	n := 0
	for n < v.covered && float64(v.waiting[n].tick) <= v.timeline.drawn {
		n++
	}
	if v.covered -= n; v.Err != nil {
		n, v.covered = len(v.waiting), 0
	}
	due = append(append(due, v.waiting[:n]...), v.urgent...)
	v.waiting, v.urgent = slices.Delete(v.waiting, 0, n), v.urgent[:0]
	return due
}

func (v *View) post(m wire.Message, t *schema.Type, value unsafe.Pointer) error {
	if v.Err != nil {
		return world.ErrGone
	}
	if value != nil {
		if err := t.Check(value); err != nil {
			return err
		}
		m.Payload = t.Marshal(value, schema.Sent)
	}
	const header = 64
	if len(m.Payload) > wire.MaxClientMessage-header {
		return errors.New(t.Path + " takes over 64 kB, which is the most that a client can send")
	}
	if v.session.backlog.Size() > 4<<20 {
		return errors.New("over 4 MB are waiting to be sent")
	}
	m.View = v.Index
	v.session.tell(m)
	return nil
}

// Send sends an event to the rules.
func (v *View) Send(m *world.Message, value unsafe.Pointer) error {
	if m.Class != world.Event || m.FromPlayer == nil {
		return errors.New("players cannot send " + m.Name + "; the rules must list it with FromPlayer")
	}
	return v.post(wire.Message{Type: wire.Event, Index: m.Index}, m.Request, value)
}

// Call sends a call and returns its id. Exactly one notice with that id follows.
func (v *View) Call(m *world.Message, request unsafe.Pointer) int64 {
	v.lastID++
	if err := v.post(wire.Message{Type: wire.Call, Index: m.Index, ID: v.lastID}, m.Request, request); err != nil {
		v.fail(pendingCall{id: v.lastID, message: m}, err)
	} else {
		v.calls = append(v.calls, pendingCall{v.lastID, m, v.session.now + world.ReplyTimeout})
	}
	return v.lastID
}

// Reply answers a call from the server, with a value or an error.
func (v *View) Reply(m *world.Message, id int64, reply unsafe.Pointer, err error) {
	answer := wire.Message{Type: wire.Reply, Index: m.Index, ID: id}
	if err == nil {
		err = v.post(answer, m.Reply, reply)
	}
	if err != nil {
		answer.Failed, answer.Error.Message = true, schema.Shorten(err.Error(), 200)
		_ = v.post(answer, m.Reply, nil) // fails only once the view has ended, when nobody waits
	}
}

func (v *View) settle(id int64, m *world.Message) (pending bool) {
	before := len(v.calls)
	v.calls = slices.DeleteFunc(v.calls, func(c pendingCall) bool { return c.id == id && c.message == m })
	return len(v.calls) < before
}

func (v *View) fail(c pendingCall, err error) {
	v.urgent = append(v.urgent, Notice{Type: wire.Reply, Message: c.message, ID: c.id, Err: err})
}

func (v *View) expireCalls() {
	for len(v.calls) > 0 && v.session.now >= v.calls[0].deadline {
		v.fail(v.calls[0], world.ErrTimeout)
		v.calls = v.calls[1:]
	}
}

func (v *View) failCalls() {
	for _, c := range v.calls {
		v.fail(c, world.ErrGone)
	}
	v.calls = nil
}
