package inspector

import (
	"errors"
	"time"

	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	keptTurns = 150
	// firstSeat asks for the bytes of whoever came first.
	firstSeat = world.Nobody - 1
)

// A Room is what the inspector needs of a server's room.
type Room struct {
	Core *room.Room
	// Ask runs a task on the room's goroutine and waits for it. It reports false if the room has ended.
	Ask func(task func()) bool
	// Totals returns what the server has counted of the room so far.
	Totals func() Totals
	// Restart replaces the room by a new one with the same code.
	Restart func() error
}

// Totals adds up turns, each of which reads the sockets, runs a tick and sends.
type Totals struct {
	Turns, BytesUp, BytesDown int64
	Busy                      time.Duration
}

// A watch follows one room. All but its Room and listing belong to that room's goroutine.
type watch struct {
	Room
	listing listing
	turns   []turn
	totals  Totals
	misses  misses
	bytes   meters
}

type listing struct {
	Code    string `json:"code"`
	Game    string `json:"game"`
	Private bool   `json:"private"`
}

type turn struct {
	took     time.Duration
	up, down int64
}

type question struct {
	kind       string
	from, seat int
}

type report struct {
	listing
	Tick      int64     `json:"tick"`
	TickRate  int       `json:"tickRate"`
	Paused    bool      `json:"paused"`
	NoBot     string    `json:"noBot"` // why none can be added
	Full      bool      `json:"full"`  // for another person
	Players   []player  `json:"players"`
	TurnsMs   []float64 `json:"turnsMs"`
	BytesUp   float64   `json:"bytesUp"` // a second, from all clients
	BytesDown float64   `json:"bytesDown"`
	Entities  entities  `json:"entities"`
	Bytes     bytesUsed `json:"bytes"`
	Misses    misses    `json:"misses"`
}

type player struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
}

func newWatch(r Room) *watch {
	w := &watch{Room: r, listing: listing{r.Core.Code, r.Core.Game.Name, r.Core.Private}}
	r.Core.Missed = func(seat int, payload []byte) { w.misses.add(r.Core.World(), seat, payload) }
	r.Core.Watch(w.ticked)
	return w
}

// ticked learns of each turn during the next, since a turn is counted once it has sent.
func (w *watch) ticked() {
	now, before := w.Totals(), w.totals
	if turns := now.Turns - before.Turns; turns > 0 {
		latest := turn{(now.Busy - before.Busy) / time.Duration(turns), now.BytesUp - before.BytesUp, now.BytesDown - before.BytesDown}
		w.turns, w.totals = append(w.turns[max(0, len(w.turns)+1-keptTurns):], latest), now
	}
	w.bytes.ticked(w.Core.World(), w.Core.Paused())
}

func (w *watch) report(q question) report {
	state, status := w.Core.World(), w.Core.Status()
	r := report{
		listing: w.listing, Tick: state.Tick, TickRate: state.Game.TickRate, Paused: w.Core.Paused(),
		NoBot: w.whyNoBot(), Full: !status.Joinable || status.Players >= state.Game.MaxPlayers,
		Players: []player{}, TurnsMs: []float64{},
		Entities: listEntities(state, q.kind, q.from), Misses: w.misses.copy(),
	}
	for e := range state.Players().All {
		r.Players = append(r.Players, player{e.Owner, e.Player().Name})
	}
	if q.seat != world.Nobody && state.Seat(q.seat) == nil {
		q.seat = firstPerson(state)
	}
	r.Bytes = w.bytes.read(state, q.seat)
	share := float64(r.TickRate) / float64(len(w.turns))
	for _, t := range w.turns {
		r.TurnsMs = append(r.TurnsMs, t.took.Seconds()*1000)
		r.BytesUp, r.BytesDown = r.BytesUp+float64(t.up)*share, r.BytesDown+float64(t.down)*share
	}
	return r
}

func firstPerson(w *world.World) (seat int) {
	for e := range w.Players().All {
		if !e.Player().House {
			return e.Owner
		}
	}
	return world.Nobody
}

func (w *watch) whyNoBot() string {
	state, staying := w.Core.World(), 0
	for e := range state.Players().All {
		if !e.Player().Filler {
			staying++
		}
	}
	switch {
	case state.Game.Bot == nil:
		return "this game has no Game.Bot"
	case staying >= state.Game.MaxPlayers:
		return "the room is full"
	default:
		return ""
	}
}

func (w *watch) act(action string) error {
	switch core := w.Core; action {
	case "pause", "resume":
		core.Pause(action == "pause")
	case "step":
		if !core.Paused() {
			core.Pause(true)
		}
		core.StepOnce()
	case "bot":
		if why := w.whyNoBot(); why != "" {
			return errors.New(why)
		}
		core.Do(func() {
			settings := core.World().Settings()
			settings.NewBots = append(settings.NewBots, world.Normal)
		})
		if core.Paused() {
			core.StepOnce()
		}
	default:
		return errors.New("the actions are pause, resume, step, bot and restart")
	}
	return nil
}
