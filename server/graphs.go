package server

import (
	"slices"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/operator"
)

const (
	sampleEvery = 2 // checks of the watchdog
	keptSamples = 300
)

// graphs are what the dashboard draws. The watchdog adds to them, so that they wake nothing by themselves.
type graphs struct {
	mu      sync.Mutex
	checks  int
	takenAt time.Time
	total   reading
	rooms   map[*Room]reading
	samples []sample
}

type sample struct {
	operator.Sample
	at time.Time
}

// A reading is where meters stood at the last sample, and how fast they had run since the one before.
type reading struct {
	turns, late, busy, bytesUp, bytesDown int64
	rates                                 operator.Rates
}

func (r reading) next(elapsed time.Duration, meters ...*meter) (n reading) {
	for _, m := range meters {
		n.turns, n.late, n.busy = n.turns+m.turns.Load(), n.late+m.late.Load(), n.busy+m.busy.Load()
		n.bytesUp, n.bytesDown = n.bytesUp+m.bytesUp.Load(), n.bytesDown+m.bytesDown.Load()
	}
	rate := func(change int64) float64 { return float64(change) / elapsed.Seconds() }
	n.rates = operator.Rates{
		Ticks: rate(n.turns - r.turns), LateTicks: rate(n.late - r.late), Busy: rate(n.busy-r.busy) / float64(time.Second),
		BytesIn: rate(n.bytesUp - r.bytesUp), BytesOut: rate(n.bytesDown - r.bytesDown),
	}
	return n
}

func (gr *graphs) record(games map[string]*game, rooms []*Room) {
	gr.mu.Lock()
	defer gr.mu.Unlock()
	if gr.checks++; gr.checks%sampleEvery != 0 {
		return
	}
	now := time.Now()
	elapsed, players, readings := now.Sub(gr.takenAt), 0, make(map[*Room]reading, len(rooms))
	for _, r := range rooms {
		readings[r] = gr.rooms[r].next(elapsed, &r.meter)
		players += int(r.taken.Load())
	}
	var meters []*meter
	for _, g := range games {
		meters = append(meters, &g.tally.meter)
	}
	gr.takenAt, gr.total, gr.rooms = now, gr.total.next(elapsed, meters...), readings
	next := operator.Sample{Rooms: len(rooms), Players: players, Rates: gr.total.rates}
	gr.samples = append(slices.Delete(gr.samples, 0, max(0, len(gr.samples)+1-keptSamples)), sample{next, now})
}

// since returns the samples from a time ago.
func (gr *graphs) since(span time.Duration) []operator.Sample {
	gr.mu.Lock()
	defer gr.mu.Unlock()
	recent := []operator.Sample{}
	for _, s := range gr.samples {
		if s.Age = time.Since(s.at).Seconds(); s.Age <= span.Seconds() {
			recent = append(recent, s.Sample)
		}
	}
	return recent
}

// ofRooms returns a map that never changes.
func (gr *graphs) ofRooms() map[*Room]reading {
	gr.mu.Lock()
	defer gr.mu.Unlock()
	return gr.rooms
}
