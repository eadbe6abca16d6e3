package replay

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/world"
)

const (
	// A segment ends after segmentTime or segmentBytes, but not before its changes outweigh its
	// keyframe, so that a large world at rest costs little. A replay that waits for it ends it sooner.
	segmentTime, segmentBytes       = 5 * time.Second, 256 << 10
	shortestSegment, longestSegment = time.Second, time.Minute
)

// A Take is a stretch of a recording that one server made without a break. A recording is of one
// match, or of a whole room if its game has none.
type Take struct {
	ID, Recording string
	// Follows names the take before, whose ticks from First on are void: the room has gone back.
	Follows string
	// Generation counts the servers that have had the room.
	Generation int
	First      int64
	Head       []byte
}

// A Replay is the ticks of a recording that led to one result, and has that result's id.
type Replay struct {
	ID          string
	First, Last int64
	Seat        int
	// Sealed is set if it must wait for the recording's end.
	Sealed bool
}

// Footage is a segment, with what ends in it.
type Footage struct {
	Take        Take
	First, Last int64
	Segment     []byte // nil if it only finishes the recording
	Replays     []Replay
	Finished    bool
}

// A Recorder follows one world on one server.
type Recorder struct {
	world *world.World
	newID func() string
	keep  func(Footage)

	encoder *encoder // made at the first tick, when the level is known
	head    []byte
	take    Take // zero between takes
	bytes   int  // of the take
	round   int
	tick    int64
	waiting []Replay
}

// NewRecorder returns a recorder for a world whose game has Replays. newID must never repeat itself
// on any server, and keep must not block.
func NewRecorder(w *world.World, newID func() string, keep func(Footage)) *Recorder {
	return &Recorder{world: w, newID: newID, keep: keep, round: w.Match().Round, tick: w.Tick}
}

// Tick must follow each commit. If the world is about to be saved, it hands over all that it has,
// since whoever goes on from that save starts at the next tick.
func (r *Recorder) Tick(saving bool) {
	w, match := r.world, r.world.Match()
	before := r.tick
	r.tick = max(w.Tick, before+1) // a room that closes commits once more
	results := w.Results
	if match.Round != r.round { // this tick already shows the next match
		r.note(results, before)
		r.Finish()
		r.round, match.Recording, results = match.Round, world.Recording{}, nil
	}
	underWay := match.Phase == world.Playing || match.Phase == world.Countdown
	if !underWay && match.Recording.ID == "" {
		return
	}
	if r.take.ID == "" || !r.encoder.open && r.bytes > takeLimit(len(r.head)) {
		r.startTake(before + 1)
	}
	r.encoder.add(r.tick)
	switch r.note(results, r.tick); {
	case !underWay:
		r.Finish()
		match.Recording = world.Recording{}
	case saving || r.segmentIsDue():
		r.Flush()
	}
}

// takeLimit keeps takes small, since they are served and removed whole. One with a large head grows to
// outweigh it, but must still fit in a file.
func takeLimit(headBytes int) int { return min(max(1<<20, 8*headBytes), 16<<20) }

func (r *Recorder) startTake(first int64) {
	if r.encoder == nil {
		r.encoder = newEncoder(r.world)
		r.head = r.encoder.head.chunk()
	}
	recording := &r.world.Match().Recording // no client is sent it, so nothing is marked
	if recording.ID == "" {
		recording.ID = r.newID()
	}
	if r.take.ID == "" {
		recording.Generation++
	}
	r.take = Take{r.newID(), recording.ID, recording.Take, recording.Generation, first, r.head}
	recording.Take, r.bytes = r.take.ID, 0
}

// note adds a replay for each result that is in somebody's history.
func (r *Recorder) note(results []world.Result, last int64) {
	for _, result := range results {
		if r.take.ID == "" || !slices.ContainsFunc(result.Entries, func(e world.Entry) bool { return e.Account != "" && !e.Bot }) {
			continue
		}
		replay := Replay{result.ID, min(result.From, last), last, world.Nobody, isSealed(r.world.Game)}
		if result.Entries[0].Solo {
			replay.Seat = result.Entries[0].Seat
		}
		r.waiting = append(r.waiting, replay)
	}
}

// isSealed reports whether a replay could give away a match that is under way, or what a room still hides.
func isSealed(game *world.Game) bool {
	return game.Match != nil || (game.Masks || game.Replays.OwnerFields) && !game.Replays.NoSecrets
}

func (r *Recorder) segmentIsDue() bool {
	e := r.encoder
	age := r.world.Game.Duration(e.last - e.first + 1)
	long := age >= segmentTime || e.out.Len() >= 8*segmentBytes
	return long && e.out.Len() >= 2*e.keyframeBits || age >= longestSegment || age >= shortestSegment && len(r.waiting) > 0
}

// Flush hands over what has been recorded, as when the room goes on elsewhere.
func (r *Recorder) Flush() { r.handOver(false) }

// Finish ends the recording. Like Flush, it does not touch the world.
func (r *Recorder) Finish() {
	r.handOver(true)
	r.take = Take{}
}

func (r *Recorder) handOver(finished bool) {
	if r.take.ID == "" || !r.encoder.open && !finished {
		return
	}
	footage := Footage{Take: r.take, First: r.encoder.first, Last: r.encoder.last, Replays: r.waiting, Finished: finished}
	if r.encoder.open {
		footage.Segment = r.encoder.seal()
	}
	r.waiting, r.bytes = nil, r.bytes+len(footage.Segment)
	r.keep(footage)
}
