package store

import "time"

const (
	// MaxReplay is about the most bytes of one replay. A longer one loses its start.
	MaxReplay = 32 << 20
	// RecordingLife is how long after its last footage Prune takes a recording's server for dead.
	RecordingLife = 7 * 24 * time.Hour
)

// A Take is a stretch of a recording that one server made without a break. A recording is of one
// match, or of a whole room if its game has none.
type Take struct {
	ID, Recording string
	// Follows names the take before, whose ticks from First on are void: the room has gone back.
	Follows string
	// Generation counts the servers that have had the room. Where two disagree, the later one is right.
	Generation int
	First      int64 // a tick
	Head       []byte
}

// Footage is a few seconds of a take, with the replays that end in them.
type Footage struct {
	Take        Take
	First, Last int64
	Segment     []byte // may be nil
	Replays     []Replay
	// Finished ends the recording. What no replay shows is then removed.
	Finished bool
	At       time.Time
}

// A Replay is the ticks of a recording that led to one result, and has that result's id.
type Replay struct {
	ID          string
	First, Last int64
	Seat        int  // whose run it is, or -1
	Sealed      bool // it opens only once its recording is finished
	Private     bool // it opens only to the accounts in its result
}

// A Clip is the segments of a take that hold any tick from First to Last.
type Clip struct {
	Take        string
	First, Last int64
}
