package bridge

import (
	"time"

	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// longestStep keeps a page that has been asleep from missing what it has not shown.
const longestStep = 500 * time.Millisecond

// A playback takes the place of a session, and answers the same commands from a replay.
type playback struct {
	*Bridge
	player  *replay.Player
	now     time.Duration
	speed   float64
	follows int // the seat that was asked for
	seat    int // and the same while someone is in it
	left    bool
}

// openReplay takes the file from the message. web/src/replay.ts reads the result.
func (b *Bridge) openReplay(now time.Duration) {
	file, err := replay.Open(b.message)
	p := &playback{Bridge: b, now: now, follows: world.Nobody, seat: world.Nobody}
	if err == nil {
		p.player, err = replay.NewPlayer(file, b.game)
	}
	if b.in.err = err; err != nil {
		return
	}
	b.playback = p.run
	b.out.numbers = append(b.out.numbers, float64(file.First), float64(file.Last), float64(file.TickRate), float64(file.Seat))
	b.out.bool(file.OwnerFields)
	b.out.bool(file.CutOff)
}

func (p *playback) run(command Command, now time.Duration) {
	in, out := &p.in, &p.out
	switch command {
	case Advance:
		elapsed := min(max(now-p.now, 0), longestStep)
		p.now = max(p.now, now)
		p.player.Advance(elapsed.Seconds() * p.speed * float64(p.player.TickRate))
	case SteerReplay:
		if p.speed, p.follows = in.number(), in.int(); in.bool() {
			p.player.Seek(in.number())
		}
	case Draw:
		p.draw()
	case Flush:
		out.bool(false)
		out.number(0)
	case Describe:
		p.describe("", false, "", p.player.Level)
	case Stats:
		p.stats(replica.Stats{Connected: true})
	case Confirmed:
		in.int()
		if e := p.player.Entity(in.int()); out.bool(e != nil) {
			out.fields(p.kinds[e.Kind.Index], e.Value)
		}
	case Leave:
		p.left = true
	case Call, AddView:
		in.fail("this is a replay, which can only be watched")
	}
}

// draw writes what Bridge.draw does, for one view.
func (p *playback) draw() {
	seat := world.Nobody
	if p.player.Seated(p.follows) { // a page expects a player in its own seat
		seat = p.follows
	}
	if seat != p.seat {
		p.seat = seat
		p.player.Redraw() // each entity's "mine" may have changed
	}
	out, frame := &p.out, p.player.Draw()
	if p.left {
		out.int(int(replica.Closed))
	} else {
		out.int(int(replica.Connected))
	}
	out.numbers = append(out.numbers, 1, float64(p.seat), p.player.Tick(), p.player.Tick(), 0)
	out.int(len(frame.Changed))
	for _, e := range frame.Changed {
		p.entity(e.Slot, e.Kind, e.ID, e.Owner, e.Drawn)
	}
	out.int(len(frame.Events))
	for _, event := range frame.Events {
		p.notice(replica.Notice{Type: wire.Event, Message: event.Message, Value: event.Value})
	}
	out.int(len(frame.Departed))
	for _, e := range frame.Departed {
		out.int(e.Slot)
	}
	if out.bool(p.left) {
		out.text(string(wire.Left))
		out.text("you left the replay")
	}
	out.int(0)
}
