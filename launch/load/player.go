package load

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/arbitrary"
)

// lookInterval is how often a player reads its figures and sees to the lobby.
const lookInterval = 250 * time.Millisecond

// A player is one client, on a goroutine of its own.
type player[I any] struct {
	crowd    *crowd[I]
	room     *client.Room[I]
	seed     uint64
	input    I
	standing atomic.Pointer[standing]

	tally  tally
	last   client.Stats // at the last look
	lastAt time.Time    // zero until it measures
	asking bool
}

type standing struct {
	gone, connected, playing bool
	stranded                 bool // in a lobby that this run cannot start
	roundTrip                time.Duration
}

// A tally is what one player saw while measuring.
type tally struct {
	room                  string
	join, measured        time.Duration
	snapshots, down, up   int64
	corrections           int64
	reconnects            int
	frames, lateFrames    int
	roundTrips, jitters   []time.Duration
	played, usedDatagrams bool
	lost                  error
}

func (p *player[I]) play(ctx context.Context) {
	defer p.room.Leave()
	// One frame a tick sends all that a page does, for half the work.
	frame := time.Second / time.Duration(max(p.crowd.rules.TickRate, 30))
	time.Sleep(rand.N(frame)) // players who joined in one tick must not all send in one instant
	ticker := time.NewTicker(frame)
	defer ticker.Stop()

	for lookedAt, drawnAt := time.Now(), time.Now(); ; {
		if !p.crowd.usesBot() {
			arbitrary.Input(p.crowd.rules, unsafe.Pointer(&p.input), p.seed, int64(p.room.ServerTick())+int64(p.seed))
			p.room.Input(p.input)
		}
		p.tally.lost = p.room.Update()
		now, measuring := time.Now(), !p.lastAt.IsZero()
		if measuring {
			if p.tally.frames++; now.Sub(drawnAt) > 2*frame {
				p.tally.lateFrames++
			}
		}
		drawnAt = now
		ended := ctx.Err() != nil || p.tally.lost != nil
		if ended || now.Sub(lookedAt) >= lookInterval || measuring != p.crowd.measuring.Load() {
			lookedAt = now
			p.look(now)
		}
		if ended {
			p.standing.Store(&standing{gone: true})
			return
		}
		<-ticker.C
	}
}

func (p *player[I]) look(now time.Time) {
	stats, t := p.room.Stats(), &p.tally
	playing := stats.Connected && p.room.World().Phase() == tickwire.Playing
	p.standing.Store(&standing{connected: stats.Connected, playing: playing, stranded: !p.seeToLobby(), roundTrip: stats.RoundTrip})
	if p.last.Connected && !stats.Connected && t.lost == nil {
		t.reconnects++
	}
	if !p.lastAt.IsZero() {
		t.measured += now.Sub(p.lastAt)
		t.snapshots += stats.Snapshots - p.last.Snapshots
		t.down += stats.BytesDown - p.last.BytesDown
		t.up += stats.BytesUp - p.last.BytesUp
		t.corrections += stats.Corrections - p.last.Corrections
		t.played, t.usedDatagrams = t.played || playing, t.usedDatagrams || stats.Datagrams
		if stats.Connected && stats.RoundTrip > 0 {
			t.roundTrips, t.jitters = append(t.roundTrips, stats.RoundTrip), append(t.jitters, stats.Jitter)
		}
	}
	if p.last = stats; p.crowd.measuring.Load() {
		p.lastAt = now
	}
}

// seeToLobby starts a match once nobody else is coming, and votes for a rematch. It reports
// whether a match is on its way.
func (p *player[I]) seeToLobby() bool {
	rules, w := p.crowd.rules, p.room.World()
	if rules.Match == nil || p.room.Err() != nil {
		return true
	}
	ask := func(request func(done func(error))) {
		if !p.asking {
			p.asking = true
			request(func(error) { p.asking = false }) // after a refusal, the next look tries again
		}
	}
	seated := 0
	for range w.Players() {
		seated++
	}
	switch w.Phase() {
	case tickwire.Waiting:
		if seated < rules.Match.MinPlayers {
			return false
		}
		if w.Host() == p.room.Me() && p.crowd.gathered.Load() {
			ask(p.room.Start)
		}
	case tickwire.Results:
		ask(p.room.Rematch)
	}
	return true
}
