package room

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// An inbound is a reliable message from a client, waiting for the next tick.
type inbound struct {
	session *session
	wire.Message
}

func (r *Room) clientMaySend(m *wire.Message) bool {
	if m.Type == wire.Seat || m.Type == wire.Unseat {
		return true
	}
	if m.Index >= len(r.Game.Messages) {
		return false
	}
	switch declared := r.Game.Messages[m.Index]; m.Type {
	case wire.Event:
		return declared.Class == world.Event && declared.FromPlayer != nil
	case wire.Call:
		return declared.Class == world.Call
	default:
		return m.Type == wire.Reply && declared.Class == world.ClientCall
	}
}

func (r *Room) handleInbox() {
	for i := range r.inbox {
		in := &r.inbox[i]
		switch v := in.session.views[in.View]; {
		case in.session.count() == 0: // it has ended since
		case in.Type == wire.Seat && (v == nil || !v.claimed):
			if why := r.seat(in.session, in.View, &in.Message, world.Identity{}); why != nil {
				r.tell(in.session, wire.Message{Type: wire.Unseat, View: in.View, Error: *why})
			}
		case v == nil || in.Type == wire.Seat:
		case in.Type == wire.Unseat:
			r.unseat(v, wire.Fail(wire.Left, "the player left"))
		case in.Type == wire.Reply:
			r.handleReply(v, in)
		default:
			r.handleRequest(v, in)
		}
	}
	clear(r.inbox)
	r.inbox = r.inbox[:0]
}

// decode returns a client's value, or cuts off the client that sent something unreadable.
func (r *Room) decode(in *inbound, t *schema.Type) (unsafe.Pointer, bool) {
	value, ok := t.UnmarshalFromClient(in.Payload)
	if !ok {
		r.endSession(in.session, wire.Fail(wire.Malformed, "the value for "+r.Game.Messages[in.Index].Name+" cannot be read"))
	}
	return value, ok
}

func (r *Room) handleRequest(v *view, in *inbound) {
	m := r.Game.Messages[in.Index]
	request, ok := r.decode(in, m.Request)
	if !ok {
		return
	}
	reply, err := m.Reply.New(), m.Request.Check(request)
	switch {
	case err != nil && in.Type == wire.Event:
		r.endSession(in.session, wire.Fail(wire.Malformed, err.Error()))
	case err != nil:
	case v.player == nil:
		err = errors.New("a spectator cannot do that")
	case !r.guard(m.Name, func() { err = m.FromPlayer(r.world, v.player, request, reply) }):
		err = errors.New("the call failed because of an error in the game's rules")
	}
	if in.Type != wire.Call {
		return
	}
	if v.player == nil {
		r.deliver(v, &world.Outgoing{Message: m, Reply: true, Ask: world.ID(in.ID), Failure: err}, nil)
	} else {
		r.world.Reply(m, v.player, in.ID, reply, err)
	}
}

func (r *Room) handleReply(v *view, in *inbound) {
	w, id, m := r.world, world.ID(in.ID), r.Game.Messages[in.Index]
	if v.player == nil || w.Pending(id, v.player.ID) != m {
		return // it came after the time-out
	}
	if in.Failed {
		r.guard(m.Name, func() { w.Answer(id, nil, errors.New(schema.Shorten(world.CleanText(in.Error.Message), 200))) })
		return
	}
	if reply, ok := r.decode(in, m.Reply); ok {
		r.guard(m.Name, func() { w.Answer(id, reply, m.Reply.Check(reply)) })
	}
}

// post hands out what the rules sent this tick.
func (r *Room) post() {
	outbox := &r.world.Outbox
	for i := range outbox.Items {
		item := &outbox.Items[i]
		payload := outbox.Payload(item)
		switch {
		case item.Message.Class == world.Service:
			r.Host.Ask(item.Ask, item.Message, bytes.Clone(payload))
		case item.To == 0:
			for _, v := range r.views {
				r.deliver(v, item, payload)
			}
		default:
			if v := r.viewOf(item.To); v != nil {
				r.deliver(v, item, payload)
			}
		}
	}
	outbox.Clear()
	r.handOver()
}

// postLastWords gives a player who is about to go what the rules have sent so far this tick.
func (r *Room) postLastWords(v *view) {
	outbox := &r.world.Outbox
	for i := range outbox.Items {
		if item := &outbox.Items[i]; item.Message.Class != world.Service && (item.To == 0 || item.To == v.player.ID) {
			r.deliver(v, item, outbox.Payload(item))
		}
	}
}

// handOver gives the host what the rules have recorded.
func (r *Room) handOver() {
	w := r.world
	for _, result := range w.Results {
		r.Host.Record(result)
	}
	for _, progress := range w.Progress {
		r.Host.SaveProgress(progress)
	}
	w.Results, w.Progress = nil, nil
}

func (r *Room) deliver(v *view, item *world.Outgoing, payload []byte) {
	if !v.claimed {
		return
	}
	m := wire.Message{Type: wire.Event, View: v.index, Index: item.Message.Index, Tick: r.world.Tick, Payload: payload}
	t := item.Message.Request
	switch {
	case item.Reply:
		m.Type, m.ID, t = wire.Reply, int64(item.Ask), item.Message.Reply
		if m.Failed = item.Failure != nil; m.Failed {
			m.Error.Message = item.Failure.Error()
		}
	case item.Ask != 0:
		m.Type, m.ID = wire.Call, int64(item.Ask)
	case item.Predicted && (item.Seat == v.seat || item.Seat == world.Nobody):
		m.Predicted, m.ID = true, item.Tick
	}
	if r.Game.Masks && !m.Failed && t.Has(schema.Ref, schema.Everyone) {
		value, _ := t.Unmarshal(payload, schema.Sent)
		if r.world.MaskMessage(v.player, t, value) && item.To == 0 {
			return
		}
		m.Payload = t.Marshal(value, schema.Sent)
	}
	v.told = true
	r.tell(v.session, m)
}
