// Package wire defines every message but the snapshot. docs/protocol.md describes them all.
//
// The first bit of a message tells the two kinds of traffic apart. A 1 starts what is sent every
// tick: a snapshot from the server, or a Play from the client. A 0 starts a control Message.
package wire

import "time"

const (
	// Version changes with anything that an older client would misread.
	Version = 1
	// MaxDatagram is the most that is sent in one datagram. Browsers drop larger ones silently.
	MaxDatagram = 1100
	// MaxClientMessage is the most that a client may send in one message.
	MaxClientMessage = 64 << 10
	// MaxLevel is the most that a level may take.
	MaxLevel = 8 << 20
	// MaxServerMessage is the most that a client accepts in one message.
	MaxServerMessage = 32 << 20
	// MaxViews is how many players and spectators one session may hold.
	MaxViews = 8
	// MaxLead is how far ahead of the server's tick an input may be.
	MaxLead = 3 * time.Second
	// Silence is how long either side waits to hear from the other before it gives a socket up.
	Silence = 10 * time.Second
)

// A Channel is one of the two ways that a message travels.
type Channel uint8

// The channels.
const (
	Ordered  Channel = iota // reliable and in order
	Datagram                // may be lost, repeated or overtaken
)

// IsControl reports whether data starts a control Message.
func IsControl(data []byte) bool { return len(data) == 0 || data[0]&1 == 0 }

// Expand returns the number nearest to near whose low 16 bits are those of low.
func Expand(low, near int64) int64 { return near + int64(int16(low-near)) }

// A Reason names why a session, a seat or a socket ended. Programs may match on it.
type Reason string

// The reasons.
const (
	Left        Reason = "left"
	Kicked      Reason = "kicked"
	Replaced    Reason = "replaced" // the session was resumed on another socket
	Expired     Reason = "expired"  // the seat was not held long enough
	Lost        Reason = "connection-lost"
	Moved       Reason = "room-moved"
	Stale       Reason = "stale-build"
	UnknownGame Reason = "unknown-game"
	UnknownRoom Reason = "unknown-room"
	Full        Reason = "room-full"
	Started     Reason = "match-started"
	Closed      Reason = "room-closed"
	BadOptions  Reason = "bad-options"
	Crashed     Reason = "room-crashed"
	Stuck       Reason = "room-stuck"
	ServerFull  Reason = "server-full"
	Shutdown    Reason = "server-stopped"
	Malformed   Reason = "malformed-message"
	TooLarge    Reason = "message-too-large"
	TooFrequent Reason = "too-many-messages"
	TooSlow     Reason = "client-too-slow"
	Silent      Reason = "timed-out"
)

// An Error is a Reason with a sentence for the player.
type Error struct {
	Reason  Reason
	Message string
}

func (e *Error) Error() string { return string(e.Reason) + ": " + e.Message }

// Fail returns an Error.
func Fail(reason Reason, message string) *Error { return &Error{reason, message} }
