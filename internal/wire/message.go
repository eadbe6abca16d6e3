package wire

import (
	"time"

	"github.com/tickwire/tickwire/internal/bits"
)

// A Type says what a control message is.
type Type uint8

// The types that belong to one socket.
const (
	Hello   Type = iota // client: the first message
	Welcome             // server: the answer to it
	Bye                 // either: the last message
	Ping                // server: starts a measurement of the clock
	Report              // server: ends one
	Offer               // client: asks for datagrams; server: says how to open them
	Probe               // client: tests the datagrams; server: echoes it
	Route               // client: chooses the channel for snapshots
	Move                // server: names the room's next server; client: is ready for it
	Missed              // client: describes a misprediction, for the inspector
	Others              // server: renews the Welcome's list of servers
)

// The types that belong to the session. Both sides count them, and send again after a
// reconnection what the other has not counted.
const (
	Level  Type = iota + 16 // server: a piece of the level data
	Seat                    // client: asks for another view; server: grants one
	Unseat                  // either: ends a view
	Event
	Call
	Reply
)

// Reliable reports whether messages of this type are counted.
func (t Type) Reliable() bool { return t >= Level }

// A Mode says how a Hello chooses its room.
type Mode uint8

// The modes.
const (
	QuickPlay Mode = iota
	ByCode
	CreatePublic
	CreatePrivate
)

// A Message is any control message. Which fields it uses depends on its Type: see code.
type Message struct {
	Type Type

	Version  int
	Schema   uint64
	Build    string
	Ticket   string // says who the player is
	Mode     Mode
	Room     string
	Private  bool
	Token    string
	Resumed  bool  // the client still has its side of the session
	Received int64 // how many reliable messages the sender has had
	Settled  int64 // how many of its own it no longer keeps
	// Server is the URL of the room's next server. In a Welcome, it lists others that can find the room.
	Server string

	ID       int64 // of a ping, a call or a player
	Time     time.Duration
	Origin   time.Duration // the server's time at tick 0
	Duration time.Duration
	Port     int
	On       bool // use datagrams; move now; in a Ping, the room is paused

	View     int
	Name     string // of a player; in an Offer, the address that "localhost" stands for
	Spectate bool
	Bot      int // the difficulty of a client that is a bot
	NoBots   bool
	Seat     int

	Index     int   // of the declared message
	Tick      int64 // the state that must be drawn first; in a Hello, the newest heard of
	Predicted bool  // the client may have fired this event itself, at tick ID
	Failed    bool
	More      bool // pieces of the level follow
	Error     Error
	Payload   []byte
}

func (m *Message) code(s bits.Stream) {
	s.Flag(false)
	bits.Fixed(s, &m.Type, 7)
	switch m.Type {
	case Hello:
		m.codeHello(s)
	case Welcome:
		s.Text(&m.Room)
		s.Text(&m.Token)
		s.Text(&m.Server)
		s.Bool(&m.Resumed)
		s.Bool(&m.Private)
		s.Bool(&m.On)
		bits.Number(s, &m.Received)
	case Bye:
		m.codeError(s)
	case Ping:
		bits.Fixed(s, &m.ID, PingBits)
		codeTime(s, &m.Time)
		codeTime(s, &m.Origin)
		s.Bool(&m.On)
		bits.Number(s, &m.Received)
	case Report:
		bits.Fixed(s, &m.ID, PingBits)
		codeTime(s, &m.Time)
		codeTime(s, &m.Duration)
	case Offer:
		s.Text(&m.Token)
		s.Text(&m.Name)
		bits.Small(s, &m.Port, 12, 65535)
		s.Rest(&m.Payload)
	case Probe:
	case Route:
		s.Bool(&m.On)
	case Move:
		s.Text(&m.Server)
		s.Text(&m.Room)
		s.Text(&m.Ticket)
		s.Text(&m.Build)
		bits.Fixed(s, &m.Schema, 64)
		s.Bool(&m.On)
	case Others:
		s.Text(&m.Server)
	case Missed:
		bits.Small(s, &m.View, 0, MaxViews-1)
		s.Rest(&m.Payload)
	case Level:
		s.Bool(&m.More)
		s.Rest(&m.Payload)
	case Seat, Unseat, Event, Call, Reply:
		bits.Small(s, &m.View, 0, MaxViews-1)
		m.codeForView(s)
	default:
		s.R.Fail()
	}
}

func (m *Message) codeHello(s bits.Stream) {
	if bits.Fixed(s, &m.Version, 8); m.Version != Version {
		s.Rest(&m.Payload)
		return
	}
	bits.Fixed(s, &m.Schema, 64)
	s.Text(&m.Build)
	s.Text(&m.Ticket)
	bits.Fixed(s, &m.Mode, 2)
	s.Text(&m.Room)
	s.Text(&m.Token)
	s.Bool(&m.Resumed)
	bits.Number(s, &m.Received)
	bits.Number(s, &m.Settled)
	bits.Number(s, &m.Tick)
	bits.Small(s, &m.View, 0, MaxViews-1)
	s.Text(&m.Name)
	s.Bool(&m.Spectate)
	bits.Fixed(s, &m.Bot, 2)
	s.Bool(&m.NoBots)
	s.Rest(&m.Payload)
}

func (m *Message) codeForView(s bits.Stream) {
	switch m.Type {
	case Seat:
		s.Text(&m.Name)
		s.Bool(&m.Spectate)
		bits.Number(s, &m.Seat)
		return
	case Unseat:
		m.codeError(s)
		return
	}
	bits.Small(s, &m.Index, 1, 1<<16)
	bits.Number(s, &m.Tick)
	if m.Type != Event || s.Bool(&m.Predicted) {
		bits.Number(s, &m.ID)
	}
	if m.Type == Reply && s.Bool(&m.Failed) {
		s.Text(&m.Error.Message)
	} else {
		s.Rest(&m.Payload)
	}
}

func (m *Message) codeError(s bits.Stream) {
	s.Text((*string)(&m.Error.Reason))
	s.Text(&m.Error.Message)
}

func codeTime(s bits.Stream, t *time.Duration) {
	micros := t.Microseconds()
	if bits.Number(s, &micros); s.R != nil {
		*t = time.Duration(micros) * time.Microsecond
	}
}

// Encode writes the message over whatever w held, and returns its bytes.
func (m *Message) Encode(w *bits.Writer) []byte {
	w.Truncate(0)
	m.code(bits.Stream{W: w})
	return w.Bytes()
}

// Decode reads a control message. Its Payload aliases data.
func Decode(data []byte) (m Message, ok bool) {
	r := bits.NewReader(data)
	m.code(bits.Stream{R: &r})
	return m, IsControl(data) && !r.Failed() && r.Done()
}
