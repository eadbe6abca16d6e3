package load

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// A report is the outcome of a run. Rates are for one player.
type report struct {
	Game    string  `json:"game"`
	URL     string  `json:"url"`
	Inputs  string  `json:"inputs"`
	Seconds float64 `json:"seconds"`

	Players        int            `json:"players"`
	Played         int            `json:"played"`
	Rooms          int            `json:"rooms"`
	OnWebTransport int            `json:"onWebTransport"`
	Reconnects     int            `json:"reconnects"`
	Lost           map[string]int `json:"lost"` // by reason

	Snapshots   spread `json:"snapshotsPerSecond"`
	BytesDown   spread `json:"bytesDownPerSecond"`
	BytesUp     spread `json:"bytesUpPerSecond"`
	Corrections spread `json:"correctionsPerSecond"`
	RoundTrip   spread `json:"roundTripMs"`
	Jitter      spread `json:"jitterMs"`
	Join        spread `json:"joinMs"`
	// LateFrames is the share of frames that this program itself ran late.
	LateFrames float64 `json:"lateFrames"`
}

type spread struct {
	Mean   float64 `json:"mean"`
	Min    float64 `json:"min"`
	Median float64 `json:"p50"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

func spreadOf(values []float64) spread {
	if len(values) == 0 {
		return spread{}
	}
	slices.Sort(values)
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	at := func(share float64) float64 {
		return hundredths(values[max(0, int(math.Ceil(share*float64(len(values))))-1)])
	}
	return spread{hundredths(sum / float64(len(values))), at(0), at(0.5), at(0.99), at(1)}
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func summarize(tallies []tally, elapsed time.Duration) report {
	rates := func(count func(tally) int64) spread {
		var values []float64
		for _, t := range tallies {
			if t.measured > 0 {
				values = append(values, float64(count(t))/t.measured.Seconds())
			}
		}
		return spreadOf(values)
	}
	times := func(samples func(tally) []time.Duration) spread {
		var values []float64
		for _, t := range tallies {
			for _, d := range samples(t) {
				values = append(values, milliseconds(d))
			}
		}
		return spreadOf(values)
	}
	r := report{
		Seconds: hundredths(elapsed.Seconds()), Players: len(tallies), Lost: map[string]int{},
		Snapshots:   rates(func(t tally) int64 { return t.snapshots }),
		BytesDown:   rates(func(t tally) int64 { return t.down }),
		BytesUp:     rates(func(t tally) int64 { return t.up }),
		Corrections: rates(func(t tally) int64 { return t.corrections }),
		RoundTrip:   times(func(t tally) []time.Duration { return t.roundTrips }),
		Jitter:      times(func(t tally) []time.Duration { return t.jitters }),
		Join:        times(func(t tally) []time.Duration { return []time.Duration{t.join} }),
	}
	rooms, frames, late := map[string]bool{}, 0, 0
	for _, t := range tallies {
		rooms[t.room], frames, late, r.Reconnects = true, frames+t.frames, late+t.lateFrames, r.Reconnects+t.reconnects
		if t.played {
			r.Played++
		}
		if t.usedDatagrams {
			r.OnWebTransport++
		}
		if t.lost != nil {
			r.Lost[t.lost.Error()]++
		}
	}
	r.Rooms, r.LateFrames = len(rooms), hundredths(float64(late)/float64(max(frames, 1)))
	return r
}

func (r report) faulty() bool { return len(r.Lost) > 0 || r.Reconnects > 0 || r.Played == 0 }

func (r report) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n%s at %s: %s in %s for %.1f s, with %s inputs\n\n",
		r.Game, r.URL, count(r.Players, "player"), count(r.Rooms, "room"), r.Seconds, r.Inputs)
	fmt.Fprintf(&out, "%-22s %9s %9s %9s %9s %9s\n", "For each player", "mean", "least", "median", "99%", "most")
	row := func(title string, s spread) {
		fmt.Fprintf(&out, "%-22s %9.1f %9.1f %9.1f %9.1f %9.1f\n", title, s.Mean, s.Min, s.Median, s.P99, s.Max)
	}
	row("Snapshots a second", r.Snapshots)
	row("Round trip, ms", r.RoundTrip)
	row("Jitter, ms", r.Jitter)
	row("Bytes down a second", r.BytesDown)
	row("Bytes up a second", r.BytesUp)
	row("Corrections a second", r.Corrections)
	row("Time to join, ms", r.Join)

	all := float64(r.Players) / 1000
	fmt.Fprintf(&out, "\nIn all: %.1f kB/s down and %.1f kB/s up. Players on WebTransport: %d. Connections broken: %d.\n",
		r.BytesDown.Mean*all, r.BytesUp.Mean*all, r.OnWebTransport, r.Reconnects)
	for _, why := range slices.Sorted(maps.Keys(r.Lost)) {
		fmt.Fprintf(&out, "Players who lost their seats: %d (%q).\n", r.Lost[why], why)
	}
	if r.Played < r.Players {
		fmt.Fprintf(&out, "Players who were never in a match: %d. A lobby needs Match.MinPlayers, and a host from this run.\n", r.Players-r.Played)
	}
	if r.LateFrames >= 0.05 {
		fmt.Fprintf(&out, "This machine ran %.0f%% of the players' frames late, so the server may be faster than these figures say.\n", 100*r.LateFrames)
	}
	return out.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
