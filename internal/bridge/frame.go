package bridge

import (
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// Audience returns which of a kind's fields TypeScript is given.
func Audience(k *world.Kind) schema.Audience {
	if k.Index == world.PlayerKind {
		return schema.Everyone
	}
	return schema.Owner
}

// draw writes one frame of every view that has something to show. web/src/view.ts reads it.
//
//	state | (handle + 1 | seat | tick | server tick | replaced | changed | notices | departed | end?)... | 0
func (b *Bridge) draw() {
	out := &b.out
	if b.session.Moving() {
		out.int(int(replica.Connected))
	} else {
		out.int(int(b.session.State))
	}
	for handle, v := range b.views {
		if v == nil || !v.Ready() && v.Err == nil {
			continue
		}
		frame := v.Draw()
		out.int(handle + 1)
		out.int(v.Seat)
		out.number(v.Tick())
		out.number(v.ServerTick())
		b.slots(frame.Replaced)
		out.int(len(frame.Changed))
		for _, e := range frame.Changed {
			out.numbers = append(out.numbers, float64(e.Slot), float64(e.Kind.Index), float64(e.ID), float64(e.Owner))
			out.fields(b.kinds[e.Kind.Index], e.Drawn)
		}
		out.int(len(frame.Notices))
		for _, notice := range frame.Notices {
			b.notice(notice)
		}
		b.slots(frame.Departed)
		if out.bool(v.Err != nil) {
			out.text(string(v.Err.Reason))
			out.text(v.Err.Message)
			b.views[handle] = nil
		}
	}
	out.int(0)
}

func (b *Bridge) slots(entities []*replica.Entity) {
	b.out.int(len(entities))
	for _, e := range entities {
		b.out.int(e.Slot)
	}
}

func (b *Bridge) notice(n replica.Notice) {
	out := &b.out
	out.int(int(n.Type - wire.Event))
	out.int(n.Message.Index)
	out.number(float64(n.ID))
	switch {
	case out.bool(n.Err != nil):
		out.text(n.Err.Error())
	case n.Type == wire.Reply:
		out.value(n.Message.Reply, n.Value, schema.Everyone)
	default:
		out.value(n.Message.Request, n.Value, schema.Everyone)
	}
}

func (b *Bridge) stats(s replica.Stats) {
	out := &b.out
	out.bool(s.Connected)
	out.bool(s.Datagrams)
	out.text(s.Fallback)
	out.numbers = append(out.numbers,
		milliseconds(s.RoundTrip), milliseconds(s.Jitter), s.Loss, milliseconds(s.InterpolationDelay),
		milliseconds(s.InputLead), milliseconds(s.ClockOffset), milliseconds(s.ServerTime),
		float64(s.Corrections), float64(s.Snapshots), float64(s.Frames), float64(s.StarvedFrames),
		float64(s.BytesDown), float64(s.BytesUp),
	)
}
