// Package replica is the client's side of a room, without any I/O.
//
// It keeps three clocks. The server's is estimated from pings. The input clock runs ahead of it,
// so that each input arrives just before its tick; predicted entities live there. The render clock
// runs behind it, so that there is a snapshot on either side; everything else is drawn there.
//
// Its owner hands over what arrives (Receive), and each frame calls Advance, Draw for each view,
// and Flush. It reads no clock and starts no goroutine: the same code runs in the browser, in the
// Go client and in tests. One goroutine at a time may use a Session and its views.
package replica

import (
	"math/rand/v2"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/netsim"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A Link is the way to the server. It must not block, and must copy what it keeps.
type Link interface {
	// Dial starts a new socket, to the server at a URL or, with none, to the one first asked.
	// What is sent before it opens must wait for it.
	Dial(server string)
	Send(channel wire.Channel, message []byte)
	// Hangup closes the socket and any datagrams. Nothing more may be received from them.
	Hangup()
	// OpenDatagrams starts to open what the server offers. Failure goes to Session.LoseDatagrams.
	OpenDatagrams(offer *wire.Message)
	CloseDatagrams()
}

// Config says what to join, and as whom.
type Config struct {
	Game      *world.Game
	Link      Link
	Hello     wire.Message // its Build, Mode, Room, Token, Name, Spectate and Payload
	Transport Transport
	Seed      uint64
	// Rebuild is told of a Move to a server with another Build than Hello's. Ahead of the move, it
	// is to fetch that build and call Prepared. At the move, it is to Carry the session over to it.
	Rebuild func(*wire.Message)
}

// A State is how a session stands with its server.
type State uint8

// The states.
const (
	Connecting State = iota
	Connected
	Reconnecting
	Closed
)

// A Session is one client's stay in a room, with a view for each player at its screen.
type Session struct {
	Game    *world.Game
	State   State
	Err     *wire.Error // why it is Closed
	Room    string
	Private bool
	Token   string
	Level   unsafe.Pointer
	Views   [wire.MaxViews]*View

	link     Link
	hello    wire.Message
	rebuild  func(*wire.Message)
	random   *rand.Rand
	clock    clock
	route    route
	redial   redial
	backlog  wire.Backlog
	received int64
	pace     wire.Bucket
	level    []byte       // the pieces that have come
	up, down *netsim.Pipe // nil unless a bad network is simulated
	deliver  func(wire.Channel, []byte, time.Duration)

	now, heardAt, sentAt time.Duration
	frame                time.Duration // the usual time between two calls of Advance
	wokeAt               time.Duration // the end of the last long pause between two calls of Advance
	bytesUp, bytesDown   int64
	format               wire.InputFormat
	play                 wire.Play
	scratch              bits.Writer
}

// New dials the server and asks for a first view.
func New(config Config, now time.Duration) *Session {
	game := config.Game
	s := &Session{
		Game: game, link: config.Link, hello: config.Hello, rebuild: config.Rebuild, now: now, wokeAt: now,
		random: rand.New(rand.NewPCG(config.Seed, 1)),
		format: wire.InputFormat{Layout: game.Input, Rewinds: game.Rewinds},
	}
	s.hello.Type, s.hello.Version, s.hello.Schema = wire.Hello, wire.Version, game.Hash
	s.route.transport, s.deliver = config.Transport, s.receive
	if game.Level != nil {
		s.Level = game.Level.New()
	}
	s.Views[0] = newView(s, 0)
	return s
}

// AddView asks for another seat, or a spectator's place. It returns nil if the session is full.
func (s *Session) AddView(name string, spectate bool) *View {
	for i, v := range &s.Views {
		if v == nil && s.State != Closed {
			s.Views[i] = newView(s, i)
			s.Views[i].name, s.Views[i].spectates = name, spectate
			s.Views[i].askForSeat()
			return s.Views[i]
		}
	}
	return nil
}

func (s *Session) tell(m wire.Message) { s.backlog.Add(m.Encode(&s.scratch)) }

// Simulate puts a bad network between the session and its link, or changes it.
func (s *Session) Simulate(conditions netsim.Conditions) {
	if s.up == nil {
		s.up = netsim.NewPipe(conditions, s.Game.Duration(1), s.random.Uint64())
		s.down = netsim.NewPipe(conditions, s.Game.Duration(1), s.random.Uint64())
	}
	s.up.Conditions, s.down.Conditions = conditions, conditions
}

// Wake returns when Flush next has a simulated message to send, if it has any.
func (s *Session) Wake() (time.Duration, bool) {
	if s.up == nil {
		return 0, false
	}
	return s.up.Next()
}

// Receive takes in one message. It keeps nothing of data.
func (s *Session) Receive(channel wire.Channel, data []byte, at time.Duration) {
	if s.down != nil {
		s.down.Send(at, channel, data)
	} else {
		s.receive(channel, data, at)
	}
}

func (s *Session) receive(channel wire.Channel, data []byte, at time.Duration) {
	if !s.redial.dialed {
		return
	}
	s.heardAt, s.bytesDown = max(s.heardAt, at), s.bytesDown+int64(len(data))
	ok := false
	if !wire.IsControl(data) {
		v := s.Views[snapshot.ViewOf(data)]
		ok = v == nil || v.receiveSnapshot(channel, data, at)
	} else if m, decoded := wire.Decode(data); decoded {
		ok = s.receiveControl(&m, at)
	}
	if !ok {
		s.Close(wire.Fail(wire.Malformed, "the server sent a message that cannot be read"))
	}
}

func (s *Session) receiveControl(m *wire.Message, at time.Duration) (ok bool) {
	if m.Type.Reliable() {
		s.received++
		s.hello.Tick = max(s.hello.Tick, m.Tick)
	}
	switch m.Type {
	case wire.Welcome:
		return s.welcome(m)
	case wire.Bye:
		s.end(&m.Error)
	case wire.Others:
		s.redial.learn(m.Server)
	case wire.Move:
		s.move(m)
	case wire.Ping:
		s.clock.ping(m, at)
		return s.backlog.Confirm(m.Received)
	case wire.Report:
		s.clock.report(m)
	case wire.Offer:
		s.offered(m)
	case wire.Probe:
		s.route.echoAt = at
	case wire.Level:
		if s.level = append(s.level, m.Payload...); !m.More && s.Game.Level != nil {
			r := bits.NewReader(s.level)
			s.Game.Level.Decode(&r, s.Level, schema.Sent)
			s.level = nil
			return !r.Failed()
		}
		return len(s.level) <= wire.MaxLevel
	default:
		return m.Type.Reliable() && (s.Views[m.View] == nil || s.Views[m.View].receiveMessage(m))
	}
	return true
}

// Advance moves the clocks on and predicts each tick that has come.
func (s *Session) Advance(now time.Duration) {
	if s.down != nil {
		s.down.Deliver(now, s.deliver)
	}
	const longestFrame = 50 * time.Millisecond
	s.noteRunning(now)
	elapsed := max(0, now-s.now)
	s.now += elapsed
	s.frame += (min(elapsed, longestFrame) - s.frame) / 16
	for _, v := range &s.Views {
		if v != nil {
			v.advance(elapsed)
		}
	}
}

func (s *Session) noteRunning(now time.Duration) {
	if now-s.now > stallGap {
		s.wokeAt = max(s.wokeAt, now)
	}
}

// Flush sends what is due. It also dials, and gives up on a socket that has gone silent.
func (s *Session) Flush(now time.Duration) {
	if s.State == Closed {
		return
	}
	s.keepSocket(now)
	if s.State == Connected {
		s.steerRoute(now)
		// Paced so that even ten seconds' worth, arriving at once, is within a server's limit.
		const perSecond, burst = 100, 500
		for s.backlog.Waiting() && s.pace.Take(now, perSecond, burst) {
			s.send(now, wire.Ordered, s.backlog.Next())
		}
		s.sendPlays(now)
	}
	s.release(now)
}

// release sends what a simulated network has held back until a time.
func (s *Session) release(until time.Duration) {
	if s.up != nil {
		s.up.Deliver(until, func(channel wire.Channel, message []byte, _ time.Duration) { s.link.Send(channel, message) })
	}
}

func (s *Session) send(now time.Duration, channel wire.Channel, message []byte) {
	s.sentAt, s.bytesUp = now, s.bytesUp+int64(len(message))
	if s.up != nil {
		s.up.Send(now, channel, message)
	} else {
		s.link.Send(channel, message)
	}
}

func (s *Session) sendControl(now time.Duration, channel wire.Channel, m wire.Message) {
	s.send(now, channel, m.Encode(&s.scratch))
}

// sendPlays puts the pong in the last message, since a server can time only the last of a batch.
func (s *Session) sendPlays(now time.Duration) {
	const keepAlive = time.Second
	var last, first *View
	for _, v := range &s.Views {
		if v == nil || v.receiver == nil {
			continue
		}
		if first == nil {
			first = v
		}
		if v.playDue(now) {
			if last != nil {
				last.sendPlay(now, false)
			}
			last = v
		}
	}
	if last == nil && (s.clock.pongOverdue(now) || now-s.sentAt >= keepAlive) {
		last = first
	}
	if last != nil {
		last.sendPlay(now, true)
	} else if now-s.sentAt >= keepAlive { // with no view yet, anything harmless will do
		s.sendControl(now, wire.Ordered, wire.Message{Type: wire.Route, On: s.route.state == datagrams})
	}
}
