package world

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
)

// A Class says who sends a message and who answers it.
type Class uint8

// The classes.
const (
	Event      Class = iota // one way
	Call                    // a client asks the rules
	ClientCall              // the rules ask a client
	Service                 // the rules ask host code
)

// ReplyTimeout is how long anyone waits for a reply.
const ReplyTimeout = 10 * time.Second

// The errors that a reply can be.
var (
	ErrTimeout = errors.New("no reply came in time")
	ErrGone    = errors.New("the other side has left")
)

// A Message is a declared event, call or service.
type Message struct {
	Name           string
	Index          int
	Class          Class
	Builtin        bool
	Request, Reply *schema.Type
	// FromPlayer handles what a client sent. Without it, clients cannot send this message.
	FromPlayer func(w *World, player *Entity, request, reply unsafe.Pointer) error
	FromHost   func(w *World, request unsafe.Pointer)
	// OnReply gets the outcome of an Ask. The player is nil for a service, or after leaving.
	OnReply func(w *World, player *Entity, request, reply unsafe.Pointer, err error)
}

// AddMessage completes m from its Go types and adds it to the game.
func (g *Game) AddMessage(decl *Decl, request, reply reflect.Type, m *Message) (err error) {
	if g.MessageNamed(decl.Name) != nil {
		return errors.New(strconv.Quote(decl.Name) + " is listed twice, or its name is taken; list it once, under a name of its own")
	}
	if m.Request, err = schema.Of(request, schema.MessageRole); err != nil {
		return err
	}
	if m.Reply, err = schema.Of(reply, schema.MessageRole); err != nil {
		return err
	}
	m.Name, m.Index = decl.Name, len(g.Messages)
	g.Messages = append(g.Messages, m)
	g.parts[decl] = m.Index
	return nil
}

// MessageNamed returns the message with a name, or nil.
func (g *Game) MessageNamed(name string) *Message {
	if i := slices.IndexFunc(g.Messages, func(m *Message) bool { return m.Name == name }); i >= 0 {
		return g.Messages[i]
	}
	return nil
}

// MessageFor returns the message with a name if it carries these Go types, or else nil.
func MessageFor[Request, Reply any](g *Game, name string) *Message {
	m := g.MessageNamed(name)
	if m == nil || m.Request.Go != reflect.TypeFor[Request]() || m.Reply.Go != reflect.TypeFor[Reply]() {
		return nil
	}
	return m
}

// An Outgoing is a message that the rules sent this tick.
type Outgoing struct {
	Message *Message
	To      ID // a player, or zero for everyone
	Ask     ID // names the question that this is, or that it answers
	Reply   bool
	Failure error
	// Predicted is set if the rules also ran on the client in Seat, or on all if that is Nobody.
	Predicted bool
	Seat      int
	Tick      int64

	from, to int
}

// An Outbox holds a tick's messages, already encoded.
type Outbox struct {
	Items   []Outgoing
	encoded bits.Writer
	values  []unsafe.Pointer // by message
}

// Payload returns the encoded request of an item.
func (o *Outbox) Payload(item *Outgoing) []byte { return o.encoded.Bytes()[item.from:item.to] }

// Clear empties the outbox.
func (o *Outbox) Clear() {
	o.Items = o.Items[:0]
	o.encoded.Truncate(0)
}

// Draft returns the place to write the request before Send or Ask, which saves an allocation.
func (w *World) Draft(m *Message) unsafe.Pointer {
	o := &w.Outbox
	if o.values == nil {
		o.values = make([]unsafe.Pointer, len(w.Game.Messages))
	}
	if o.values[m.Index] == nil {
		o.values[m.Index] = m.Request.New()
	}
	return o.values[m.Index]
}

// Send queues the drafted event for one player, or for everyone if to is nil.
func (w *World) Send(m *Message, to *Entity) {
	switch w.forbidThinker(); {
	case Serves && w.trial != nil:
		m.Request.Encode(&w.trial.outcome, w.Draft(m), schema.Sent)
	case w.Predictor != nil:
		w.Predictor.Sent(m, to, w.Draft(m))
	case Serves:
		w.post(m, to, 0)
	}
}

// Ask queues the drafted question for a player, or for a service if to is nil.
func (w *World) Ask(m *Message, to *Entity) {
	if !Serves || !w.ServerOnly("asks a client or a service") {
		return
	}
	w.OnServer(func() {
		ask := Ask{Message: m.Name, Deadline: w.Tick + w.Game.WholeTicks(ReplyTimeout)}
		ask.Request = string(m.Request.Marshal(w.Draft(m), schema.Whole))
		if to != nil {
			ask.Player = to.ID
		}
		e := w.Spawn(w.Game.Kinds[askKind], Nobody)
		*(*Ask)(e.Value) = ask
		w.post(m, to, e.ID)
	})
}

func (w *World) post(m *Message, to *Entity, ask ID) {
	item := Outgoing{Message: m, Ask: ask, Predicted: w.step.predicted, Seat: w.step.seat, Tick: w.Now()}
	if to != nil {
		item.To = to.ID
	}
	view := schema.Sent
	if m.Class == Service {
		view = schema.Whole
	}
	w.Outbox.add(item, m.Request, w.Draft(m), view)
}

// Reply queues the outcome of a player's call, behind the events that its handler sent.
func (w *World) Reply(m *Message, to *Entity, call int64, reply unsafe.Pointer, err error) {
	w.Outbox.add(Outgoing{Message: m, To: to.ID, Ask: ID(call), Reply: true, Failure: err}, m.Reply, reply, schema.Sent)
}

func (o *Outbox) add(item Outgoing, t *schema.Type, value unsafe.Pointer, view schema.View) {
	item.from = o.encoded.Len() / 8
	t.Encode(&o.encoded, value, view)
	o.encoded.Align()
	item.to = o.encoded.Len() / 8
	o.Items = append(o.Items, item)
}

// Pending returns the message of an ask that still waits for a reply from a player, or from a
// service if from is zero.
func (w *World) Pending(id, from ID) *Message {
	if e := w.tables[askKind].all.Find(id); e != nil && (*Ask)(e.Value).Player == from {
		return w.Game.MessageNamed((*Ask)(e.Value).Message)
	}
	return nil
}

// Answer ends a pending ask and tells the rules. With an error, reply is not used.
func (w *World) Answer(id ID, reply unsafe.Pointer, err error) {
	e := w.tables[askKind].all.Find(id)
	ask := *(*Ask)(e.Value)
	w.Remove(e)
	m := w.Game.MessageNamed(ask.Message)
	if m == nil || m.OnReply == nil {
		return
	}
	request, _ := m.Request.Unmarshal([]byte(ask.Request), schema.Whole)
	if err != nil {
		reply = m.Reply.New()
	}
	m.OnReply(w, w.Players().Find(ask.Player), request, reply, err)
}

// ExpireAsks fails each ask that has waited too long, or whose player has left.
func (w *World) ExpireAsks() {
	for e := range w.tables[askKind].all.All {
		switch ask := (*Ask)(e.Value); {
		case ask.Player != 0 && w.Players().Find(ask.Player) == nil:
			w.Answer(e.ID, nil, ErrGone)
		case w.Tick >= ask.Deadline:
			w.Answer(e.ID, nil, ErrTimeout)
		}
	}
}
