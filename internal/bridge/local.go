package bridge

import (
	"errors"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// local runs a whole room inside the page. It is the session's link and the room's host.
type local struct {
	room    *room.Room
	session *replica.Session
	socket  *room.Socket
	now     time.Duration
}

func newLocal(game *world.Game, options unsafe.Pointer, noBots bool, seed [32]byte, now time.Duration) *local {
	l := &local{now: now}
	// New fails only for a saved world.
	l.room, _ = room.New(room.Config{Game: game, Host: l, Private: true, NoBots: noBots, Options: options, Seed: seed}, now)
	return l
}

func (l *local) run(now time.Duration) {
	l.now = max(l.now, now)
	l.room.Step(l.now)
	l.room.Flush(l.now)
}

func (*local) Dial(string)                 {}
func (*local) OpenDatagrams(*wire.Message) {}
func (*local) CloseDatagrams()             {}

func (l *local) Hangup() {
	if l.socket != nil {
		l.room.Lose(l.socket, wire.Fail(wire.Lost, "the page was asleep"))
		l.socket = nil
	}
}

func (l *local) Send(channel wire.Channel, message []byte) {
	if l.socket != nil {
		l.room.Receive(l.socket, message, room.Arrival{Channel: channel, At: l.now})
		return
	}
	hello, _ := wire.Decode(message)
	link := &localLink{local: l}
	l.socket = l.room.Attach(link, hello, world.Identity{}, l.now)
	link.socket = l.socket
}

func (*local) Warn(problem string)      { println("tickwire:", problem) }
func (*local) Overloaded(time.Duration) {}

// A page is no authority, so nothing of its rooms is stored.
func (*local) Record(world.Result)         {}
func (*local) SaveProgress(world.Progress) {}

func (*local) Panicked(where string, value any, stack []byte) {
	println("tickwire: panic", where, describePanic(value), "\n"+string(stack))
}

func (l *local) Ask(id world.ID, m *world.Message, _ []byte) {
	l.room.Answer(id, nil, errors.New("the service "+m.Name+" needs a server"))
}

type localLink struct {
	*local
	socket *room.Socket
}

func (l *localLink) Send(channel wire.Channel, message []byte) {
	if l.socket == l.local.socket {
		l.session.Receive(channel, message, l.now)
	}
}

func (*localLink) Offer() wire.Message { return wire.Message{Type: wire.Offer} }
func (*localLink) Close(*wire.Error)   {}
