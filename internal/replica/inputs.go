package replica

import (
	"math"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	inputMargin = 4 * time.Millisecond
	ackInterval = 200 * time.Millisecond // when there are no inputs to travel with
)

// inputs turns what the controls say each frame into one input a tick, and keeps those that the
// server has not run.
type inputs struct {
	layout *rows.Layout
	latest rows.Row // what the controls say now
	next   []int64  // what the next tick will take, with short presses kept
	// frozen is set from a button's press until its tick, so that the aim and the moment seen are
	// those of the frame that the player acted on.
	frozen     bool
	frozenSeen float64

	ring     []int64 // for each tick: the input's words, then how far behind it saw
	clock    follower
	tick     int64 // of the last input made
	sent     int64
	ran      int64
	received int64
	numbered bool // the server cannot infer the tick of the next ordered input
	value    unsafe.Pointer
}

func (q *inputs) init(game *world.Game) {
	q.layout, q.latest, q.value = game.Input, game.Input.NewRow(), game.InputType.New()
	q.next = make([]int64, len(q.latest.Words))
	q.ring = make([]int64, int(game.WholeTicks(wire.MaxLead+world.InputCredit)+4)*len(q.next))
	wire.Neutral(q.latest.Words, q.layout)
	copy(q.next, q.latest.Words)
}

func (q *inputs) at(tick int64) []int64 {
	width := int64(len(q.next))
	size := int64(len(q.ring)) / width
	return q.ring[(tick%size+size)%size*width:][:width]
}

// SetInput says what the controls are doing, until it is called again. Values are brought within
// their ranges. With nil, the player lets go of everything.
func (v *View) SetInput(value unsafe.Pointer) {
	q := &v.inputs
	if value == nil {
		wire.Neutral(q.latest.Words, q.layout)
	} else {
		q.layout.Load(q.latest, value, nil, func(*schema.Type) {})
	}
	pressed, previous := false, q.at(q.tick)
	for i := range q.layout.Leaves {
		t, word := q.layout.Leaves[i].Type, q.latest.Words[i]
		starts := !t.Hold && previous[i] == 0
		switch {
		case starts && word == 0:
		case starts && q.next[i] == 0:
			q.next[i], pressed = word, pressed || t.Class == schema.Bool
		case !q.frozen:
			q.next[i] = word
		}
	}
	if pressed && !q.frozen {
		q.frozen, q.frozenSeen = true, v.timeline.drawn
	}
}

// makeInput takes the next tick's input from the controls.
func (v *View) makeInput() {
	q := &v.inputs
	q.tick++
	words, seen := q.at(q.tick), v.timeline.drawn
	if q.frozen {
		seen = q.frozenSeen
	}
	copy(words, q.next)
	if words[len(words)-1] = 0; v.Settings.LagCompensation {
		words[len(words)-1] = min(max(0, int64(math.Round((float64(q.tick)-seen)*wire.SeenSteps))), 1<<20)
	}
	copy(q.next, q.latest.Words)
	q.frozen = false
}

// skipInput makes the input that the server assumes for a tick that it is never sent.
func (q *inputs) skipInput() {
	words := q.at(q.tick + 1)
	copy(words, q.at(q.tick))
	wire.Neutral(words, q.layout)
	words[len(words)-1] = 0
	q.tick++
	q.sent, q.numbered = q.tick, true
}

// resend goes back to the first input that may not have arrived.
func (q *inputs) resend() { q.sent, q.numbered = min(q.sent, q.arrived()), true }

func (q *inputs) arrived() int64 {
	if q.received > q.tick { // from before the clock was set back
		return q.ran
	}
	return max(q.ran, q.received)
}

// batch returns how many ticks' inputs travel together.
func (v *View) batch() int64 {
	ticks, rate := int64(v.game.TickRate), int64(max(v.Settings.InputRate, 1))
	return (ticks + rate - 1) / rate
}

// inputDeadline returns the server's time by which an input made now will have reached it. Inputs
// are made for that tick, so the server's buffer is as long as this link and frame rate need.
func (v *View) inputDeadline() time.Duration {
	s := v.session
	waiting := v.batch() - 1
	if s.route.channel() == wire.Datagram && v.timeline.loss > 0.02 {
		waiting++ // for the repeat of one that is lost
	}
	return s.clock.arrival(s.now) + s.frame + v.game.Duration(waiting) + inputMargin
}

func (v *View) plays() bool { return v.Seat != world.Nobody && !v.game.Quiet && v.Err == nil }

// batchReady reports whether the input rate calls for the inputs that have not been sent.
func (v *View) batchReady() bool {
	ticks, rate := int64(v.game.TickRate), int64(max(v.Settings.InputRate, 1))
	return v.inputs.tick*rate/ticks > v.inputs.sent*rate/ticks
}

func (v *View) playDue(now time.Duration) bool {
	if v.plays() && v.inputs.clock.started && v.batchReady() {
		return true
	}
	hasNews := v.receiver.Owes() || v.session.route.channel() == wire.Datagram
	return hasNews && (!v.ready || now-v.playedAt >= ackInterval)
}

func (v *View) sendPlay(now time.Duration, withPong bool) {
	s, q := v.session, &v.inputs
	play, channel := &s.play, s.route.channel()
	v.playedAt = now
	if channel == wire.Datagram && v.receiver.Owes() {
		play.Reset()
		play.View = v.Index
		v.receiver.Acknowledge(play, wire.Ordered)
		s.send(now, wire.Ordered, play.Encode(&s.scratch, wire.Ordered, s.format))
	}
	first, last := q.sent+1, q.sent
	if v.batchReady() {
		last = q.tick
	}
	if channel == wire.Datagram {
		first = q.arrived() + 1
	}
	if first = max(first, last-wire.MaxInputs+1); !v.plays() || !q.clock.started {
		last = first - 1
	}
	play.Reset()
	play.View = v.Index
	v.receiver.Acknowledge(play, channel)
	if withPong {
		s.clock.pong(play, now)
		play.Received = s.received
	}
	packet := v.encodeInputs(play, channel, first, last)
	for limit := sizeLimit(channel); len(packet) > limit && first < last; {
		first += (last - first + 3) / 4
		packet = v.encodeInputs(play, channel, first, last)
	}
	if last >= first {
		q.sent, q.numbered = last, channel == wire.Datagram
	}
	s.send(now, channel, packet)
}

func sizeLimit(channel wire.Channel) int {
	if channel == wire.Datagram {
		return wire.MaxDatagram
	}
	return wire.MaxClientMessage
}

func (v *View) encodeInputs(play *wire.Play, channel wire.Channel, first, last int64) []byte {
	s, q := v.session, &v.inputs
	play.Words, play.Behind = play.Words[:0], play.Behind[:0]
	for tick := first; tick <= last; tick++ {
		words := q.at(tick)
		play.Words, play.Behind = append(play.Words, words[:len(words)-1]...), append(play.Behind, words[len(words)-1])
	}
	play.Count, play.First = len(play.Behind), first
	play.Numbered = q.numbered || channel == wire.Datagram || first != q.sent+1
	return play.Encode(&s.scratch, channel, s.format)
}

// InputTick returns the tick of the last input that was made.
func (v *View) InputTick() int64 { return v.inputs.tick }
