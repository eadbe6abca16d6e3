// Package bridge lets the TypeScript SDK drive the client core inside WebAssembly.
//
// A call across that border can pass only numbers, so the SDK writes a command's arguments into
// one list and reads the result from another. web/src/engine.ts is the other side.
package bridge

import (
	"errors"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/netsim"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A Command is what the SDK asks for. The order is that of Command in engine.ts.
type Command int32

// The commands. From AddView on, the first argument is a view's handle.
const (
	Connect Command = iota
	Receive
	Lose
	LoseDatagrams
	Advance
	Draw
	Flush
	Describe
	Simulate
	SetTransport
	Prepared
	Carry
	CarryOn
	OpenReplay
	SteerReplay
	AddView
	Leave
	Input
	Send
	Call
	Reply
	Configure
	Stats
	Confirmed
)

// Page is what the bridge needs from the browser.
type Page interface {
	Dial(server string)
	Rebuild(move []float64)
	Send(channel wire.Channel, message []byte)
	Hangup()
	OpenDatagrams(offer []float64)
	CloseDatagrams()
}

// A Bridge holds one session.
type Bridge struct {
	game    *world.Game
	page    Page
	session *replica.Session
	local   *local
	// playback, if set, runs every command. It is a function so that its types stay out of the usual download.
	playback func(Command, time.Duration)
	views    []*replica.View // by handle; nil once the SDK has been told of its end
	input    unsafe.Pointer
	kinds    [][]field
	// These are by message.
	requests, replies [][]field

	arguments []float64
	message   []byte
	in        reader
	out       writer
}

// New returns a bridge that waits for Connect.
func New(game *world.Game, page Page) *Bridge {
	b := &Bridge{game: game, page: page, input: game.InputType.New()}
	for _, k := range game.Kinds {
		b.kinds = append(b.kinds, flatten(k.Type, 0, Audience(k)))
	}
	for _, m := range game.Messages {
		b.requests, b.replies = append(b.requests, flatten(m.Request, 0, schema.Everyone)), append(b.replies, flatten(m.Reply, 0, schema.Everyone))
	}
	return b
}

// Arguments returns room for at least n numbers, keeping those that are there.
func (b *Bridge) Arguments(n int) []float64 {
	b.arguments = slices.Grow(b.arguments, max(0, n-len(b.arguments)))
	b.arguments = b.arguments[:cap(b.arguments)]
	return b.arguments
}

// Message returns room for the n bytes that the next Receive takes.
func (b *Bridge) Message(n int) []byte {
	b.message = slices.Grow(b.message[:0], n+1)[:n]
	return b.message
}

// The first number of every result.
const (
	done = iota
	refused
	crashed
)

// Run runs a command at a time in milliseconds, and returns its result.
func (b *Bridge) Run(command Command, milliseconds float64) (result []float64) {
	defer func() {
		if value := recover(); value != nil {
			trace := make([]byte, 16<<10)
			result = b.report(crashed, describePanic(value)+"\n\n"+string(trace[:runtime.Stack(trace, false)]))
		}
	}()
	b.in, b.out.numbers = reader{numbers: b.arguments}, append(b.out.numbers[:0], done)
	switch {
	case world.Serves && command == OpenReplay:
		b.openReplay(duration(milliseconds))
	case world.Serves && b.playback != nil:
		b.playback(command, duration(milliseconds))
	case command >= AddView:
		b.runForView(command)
	default:
		b.runForSession(command, duration(milliseconds))
	}
	if b.in.err != nil {
		return b.report(refused, b.in.err.Error())
	}
	return b.out.numbers
}

func (b *Bridge) report(status float64, text string) []float64 {
	b.out.numbers = append(b.out.numbers[:0], status)
	b.out.text(text)
	return b.out.numbers
}

func describePanic(value any) string {
	switch value := value.(type) {
	case error:
		return value.Error()
	case string:
		return value
	default:
		return "panic"
	}
}

func duration(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (b *Bridge) runForSession(command Command, now time.Duration) {
	in, s := &b.in, b.session
	switch command {
	case Connect:
		b.connect(now)
	case Receive:
		s.Receive(wire.Channel(in.int()), b.message, now)
	case Lose:
		s.Lose()
	case LoseDatagrams:
		s.LoseDatagrams(in.text())
	case Advance:
		if world.Serves && b.local != nil {
			b.local.run(now)
		}
		s.Advance(now)
	case Draw:
		b.draw()
	case Flush:
		s.Flush(now)
		wake, waiting := s.Wake()
		b.out.bool(waiting)
		b.out.number(milliseconds(wake))
	case Describe:
		b.describe(s.Room, s.Private, s.Token, s.Level)
	case Simulate:
		s.Simulate(netsim.Conditions{
			RoundTrip: duration(in.number()), Jitter: duration(in.number()), Loss: in.number(),
			Burst: in.number(), Duplicate: in.number(), Reorder: in.number(), Bandwidth: in.int(),
		})
	case SetTransport:
		s.SetTransport(replica.Transport(in.int()))
	case Prepared:
		s.Prepared()
	case Carry:
		b.carry()
	case CarryOn:
		b.carryOn(now)
	}
}

func (b *Bridge) config(seed []byte) replica.Config {
	config := replica.Config{Game: b.game, Link: pageLink{b.page}, Rebuild: b.rebuild}
	for _, next := range seed[:8] {
		config.Seed = config.Seed<<8 | uint64(next)
	}
	return config
}

func (b *Bridge) connect(now time.Duration) {
	in := &b.in
	isLocal, seed := in.bool(), in.bytes()
	config := b.config(seed)
	config.Transport = replica.Transport(in.int())
	config.Hello = wire.Message{
		Build: in.text(), Ticket: in.text(), Mode: wire.Mode(in.int()), Room: in.text(), Token: string(in.bytes()),
		Name: in.text(), Spectate: in.bool(), NoBots: in.bool(),
	}
	if in.bool() {
		t := b.game.Options.Kind.Type
		options := t.New()
		in.value(t, options, false)
		config.Hello.Payload = t.Marshal(options, schema.Sent)
	}
	options, err := b.game.ParseOptions(config.Hello.Payload)
	if in.err = errors.Join(in.err, err); in.err != nil {
		return
	}
	if world.Serves && isLocal {
		b.local = newLocal(b.game, options, config.Hello.NoBots, [32]byte(seed), now)
		config.Link, config.Transport = b.local, replica.OrderedOnly
	}
	b.session = replica.New(config, now)
	if b.views = append(b.views, b.session.Views[0]); isLocal {
		b.local.session = b.session
	}
}

func (b *Bridge) runForView(command Command) {
	in := &b.in
	v := b.views[in.int()]
	if v == nil {
		if command != Input && command != Configure && command != Leave && command != Reply {
			in.err = world.ErrGone
		}
		return
	}
	switch command {
	case AddView:
		if v = b.session.AddView(in.text(), in.bool()); v == nil {
			in.fail("one connection holds at most 8 players")
			return
		}
		b.views = append(b.views, v)
	case Leave:
		v.Leave()
	case Input:
		if in.bool() {
			in.value(b.game.InputType, b.input, true)
			v.SetInput(b.input)
		} else {
			v.SetInput(nil)
		}
	case Configure:
		v.Settings = replica.Settings{
			Prediction: in.bool(), Reconciliation: in.bool(), Extrapolation: in.bool(), LagCompensation: in.bool(),
			Interpolation: replica.Interpolation(in.int()), InputRate: min(max(in.int(), 1), b.game.TickRate),
		}
	case Stats:
		b.stats(v.Stats())
	case Confirmed:
		e := v.Entity(in.int())
		if value := e.Kind.Type.New(); b.out.bool(v.Confirmed(e, value)) {
			b.out.fields(b.kinds[e.Kind.Index], value)
		}
	default:
		b.post(command, v, b.game.Messages[in.int()])
	}
}

func (b *Bridge) post(command Command, v *replica.View, m *world.Message) {
	in := &b.in
	if command == Reply {
		id, reply := int64(in.number()), m.Reply.New()
		if in.bool() {
			in.fail(in.text())
		} else {
			in.value(m.Reply, reply, false)
		}
		v.Reply(m, id, reply, in.err)
		in.err = nil
		return
	}
	request := m.Request.New()
	switch in.value(m.Request, request, false); {
	case in.err != nil:
	case command == Send:
		in.err = v.Send(m, request)
	default:
		b.out.number(float64(v.Call(m, request)))
	}
}

// pageLink turns an offer into numbers, and passes the rest straight on.
type pageLink struct{ Page }

func (l pageLink) OpenDatagrams(offer *wire.Message) {
	var out writer
	out.text(offer.Token)
	out.text(offer.Name)
	out.int(offer.Port)
	out.bytes(offer.Payload)
	l.Page.OpenDatagrams(out.numbers)
}
