package snapshot

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// A client that stops reading would hide a backlog in its kernel, and replay it later.
	// Sending pauses instead, once this much is unacknowledged.
	windowTime  = 1500 * time.Millisecond
	windowBytes = 512 << 10
	// While paused, numbered packets go on at this pace, since their acknowledgements may be lost.
	probeInterval = 250 * time.Millisecond
	maxNumbered   = 1024

	// A link is taken to be too thin when even its quickest acknowledgement in a second has waited
	// this much longer than the quickest of late.
	queueingDelay = 200 * time.Millisecond
	lowestRate    = 500
)

// A flow tracks the packets in flight to one client, and decides how much more may be sent.
type flow struct {
	ordered   []flight
	inFlight  int // ordered bytes
	delivered int // in this second
	epochEnd  time.Duration

	credit   float64
	creditAt time.Duration
	limit    float64 // bytes a second
	reserve  float64 // what the rest may take even when the essentials have used up the credit
	rate     float64 // what the link has been seen to carry, or zero if it has never been full

	sequence int64 // of the last numbered packet
	numbered []numberedFlight
	quickest [10]time.Duration // for each of the last seconds, newest first; zero for none
	spare    [][]int32
	newest   int64 // the highest sequence that was acknowledged
	lastSent time.Duration
}

type flight struct {
	at    time.Duration
	bytes int
}

type numberedFlight struct {
	flight
	sequence, tick int64
	handles        []int32
}

func (f *flow) open(now time.Duration) bool {
	if len(f.ordered) > 0 && (now-f.ordered[0].at > windowTime || f.inFlight > windowBytes) {
		return false
	}
	i := slices.IndexFunc(f.numbered, func(p numberedFlight) bool { return p.sequence > f.newest })
	return i < 0 || now-f.numbered[i].at <= windowTime || now-f.lastSent >= probeInterval
}

// allowance returns how many bytes the next snapshot may take.
func (f *flow) allowance(now time.Duration, budget int) int {
	if now >= f.epochEnd {
		f.judgeLink(now, float64(budget))
	}
	rate := float64(budget)
	if f.rate > 0 {
		rate = min(rate, f.rate)
	}
	earned := rate * min(now-f.creditAt, time.Second).Seconds()
	f.credit, f.creditAt = min(f.credit+earned, max(earned, rate/4)), now
	f.limit, f.reserve = rate, min(f.reserve+earned/4, earned/4)
	f.credit = max(f.credit, -rate) // what must be sent regardless cannot run up a debt for ever
	return int(f.credit)
}

func (f *flow) judgeLink(now time.Duration, budget float64) {
	best := f.quickest[0]
	for _, delay := range f.quickest {
		if delay > 0 {
			best = min(best, delay)
		}
	}
	if f.quickest[0] > best+queueingDelay {
		f.rate = max(0.7*float64(f.delivered), lowestRate)
		f.quickest[0] = best // or a queue that lasts would come to look like the link's own delay
		if f.rate == lowestRate {
			f.quickest[0] = 0
		}
	} else if f.rate *= 1.1; f.rate > budget || float64(f.delivered) < f.rate/2 {
		f.rate = 0
	}
	copy(f.quickest[1:], f.quickest[:])
	f.quickest[0], f.delivered, f.epochEnd = 0, 0, now+time.Second
}

func (f *flow) arrived(now time.Duration, p flight) {
	f.delivered += p.bytes
	if delay := max(now-p.at, 1); f.quickest[0] == 0 || delay < f.quickest[0] {
		f.quickest[0] = delay
	}
}

func (f *flow) sentOrdered(now time.Duration, bytes int, charged bool) {
	if len(f.numbered) > 0 {
		f.forgetNumbered(len(f.numbered)) // this packet has all that they held
	}
	f.ordered, f.inFlight = append(f.ordered, flight{at: now, bytes: bytes}), f.inFlight+bytes
	if charged {
		f.credit -= float64(bytes)
	}
}

func (f *flow) ackOrdered(now time.Duration, count int) bool {
	if count > len(f.ordered) {
		return false
	}
	for i := range count {
		f.inFlight -= f.ordered[i].bytes
		f.arrived(now, f.ordered[i])
	}
	f.ordered = slices.Delete(f.ordered, 0, count)
	return true
}

func (f *flow) sentNumbered(now time.Duration, bytes int, tick int64, handles []int32) {
	f.forgetNumbered(max(0, len(f.numbered)-maxNumbered))
	var kept []int32
	if n := len(f.spare); n > 0 {
		kept, f.spare = f.spare[n-1], f.spare[:n-1]
	}
	f.sequence++
	f.numbered = append(f.numbered, numberedFlight{flight{now, bytes}, f.sequence, tick, append(kept[:0], handles...)})
	f.credit, f.lastSent = f.credit-float64(bytes), now
}

func (f *flow) ackNumbered(now time.Duration, low int64, earlier uint32, confirm func(tick int64, handles []int32)) {
	newest := wire.Expand(low, f.sequence)
	if newest > f.sequence {
		return
	}
	f.newest = max(f.newest, newest)
	lost := 0
	for i := range f.numbered {
		p := &f.numbered[i]
		switch age := newest - p.sequence; {
		case age > 32:
			lost++
		case age >= 0 && p.bytes > 0 && (age == 0 || earlier>>(age-1)&1 == 1):
			confirm(p.tick, p.handles)
			f.arrived(now, p.flight)
			p.bytes = 0
		}
	}
	for lost < len(f.numbered) && f.numbered[lost].bytes == 0 {
		lost++
	}
	f.forgetNumbered(lost)
}

func (f *flow) forgetNumbered(n int) {
	for _, p := range f.numbered[:n] {
		f.spare = append(f.spare, p.handles)
	}
	f.numbered = slices.Delete(f.numbered, 0, n)
}
