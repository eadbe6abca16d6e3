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

// history is what the dashboard draws. The watchdog adds to it, so that it wakes nothing by itself.
type history struct {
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

func (h *history) record(games map[string]*game, rooms []*Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.checks++; h.checks%sampleEvery != 0 {
		return
	}
	now := time.Now()
	elapsed, players, readings := now.Sub(h.takenAt), 0, make(map[*Room]reading, len(rooms))
	for _, r := range rooms {
		readings[r] = h.rooms[r].next(elapsed, &r.meter)
		players += int(r.taken.Load())
	}
	var meters []*meter
	for _, g := range games {
		meters = append(meters, &g.tally.meter)
	}
	h.takenAt, h.total, h.rooms = now, h.total.next(elapsed, meters...), readings
	next := operator.Sample{Number: h.checks / sampleEvery, Rooms: len(rooms), Players: players, Rates: h.total.rates}
	h.samples = append(slices.Delete(h.samples, 0, max(0, len(h.samples)+1-keptSamples)), sample{next, now})
}

// since returns the samples from a time ago.
func (h *history) since(span time.Duration) []operator.Sample {
	h.mu.Lock()
	defer h.mu.Unlock()
	recent := []operator.Sample{}
	for _, s := range h.samples {
		if s.Age = time.Since(s.at).Seconds(); s.Age <= span.Seconds() {
			recent = append(recent, s.Sample)
		}
	}
	return recent
}

// ofRooms returns a map that never changes.
func (h *history) ofRooms() map[*Room]reading {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms
}
