package bridge

import (
	"unsafe"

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
			b.entity(e.Slot, e.Kind, e.ID, e.Owner, e.Drawn)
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

func (b *Bridge) entity(slot int, k *world.Kind, id world.ID, owner int, drawn unsafe.Pointer) {
	b.out.numbers = append(b.out.numbers, float64(slot), float64(k.Index), float64(int64(id)), float64(owner))
	b.out.fields(b.kinds[k.Index], drawn)
}

func (b *Bridge) describe(room string, private bool, token string, level unsafe.Pointer) {
	b.out.text(room)
	b.out.bool(private)
	b.out.bytes([]byte(token))
	if b.game.Level != nil {
		b.out.fields(flatten(b.game.Level, 0, schema.Everyone), level)
	}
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
		out.fields(b.replies[n.Message.Index], n.Value)
	default:
		out.fields(b.requests[n.Message.Index], n.Value)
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
