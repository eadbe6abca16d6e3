package replica

import (
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// Carry returns what another build with the same schema needs to go on with a session that has
// stopped for a move. Entities are not in it, since the next server sends them all.
func (s *Session) Carry() []byte {
	var w bits.Writer
	s.code(bits.Stream{W: &w})
	return w.Bytes()
}

// CarryOn goes on with a carried session, in the build that config's Hello names. It returns nil if
// the other build spoke another protocol.
func CarryOn(config Config, carried []byte, now time.Duration) *Session {
	s, r := New(config, now), bits.NewReader(carried)
	if s.code(bits.Stream{R: &r}); r.Failed() {
		return nil
	}
	s.hello.Build, s.Room, s.Token = config.Hello.Build, s.hello.Room, s.hello.Token
	return s
}

func (s *Session) code(c bits.Stream) {
	r := &s.redial
	hello, others := string(s.hello.Encode(&s.scratch)), strings.Join(r.others, " ")
	if c.Text(&hello); c.R != nil {
		if s.hello, _ = wire.Decode([]byte(hello)); s.hello.Version != wire.Version {
			c.R.Fail()
		}
	}
	c.Text(&others)
	c.Text(&r.server)
	c.Text(&r.ticket)
	r.others = strings.Split(others, " ")
	for _, at := range []*time.Duration{&r.movedAt, &r.eagerUntil, &r.giveUpAt} {
		bits.Number(c, at)
	}
	bits.Fixed(c, &s.State, 2)
	bits.Number(c, &s.received)
	s.backlog.Code(c)
	pieces := string(s.level)
	c.Text(&pieces)
	if s.level = []byte(pieces); s.Level != nil && c.W != nil {
		s.Game.Level.Encode(c.W, s.Level, schema.Sent)
	} else if s.Level != nil {
		s.Game.Level.Decode(c.R, s.Level, schema.Sent)
	}
	for i, v := range &s.Views {
		if !c.Flag(v != nil) {
			s.Views[i] = nil
			continue
		}
		if v == nil {
			s.Views[i] = newView(s, i)
		}
		s.Views[i].code(c)
	}
}

func (v *View) code(c bits.Stream) {
	bits.Number(c, &v.Seat)
	bits.Number(c, &v.lastID)
	c.Text(&v.name)
	c.Bool(&v.spectates)
	if c.Flag(v.receiver != nil) && c.R != nil {
		v.restart()
	}
	if c.Flag(v.Err != nil) && c.R != nil {
		v.Err = errLeft
	}
	for i := 0; c.Flag(i < len(v.calls)); i++ {
		if c.R != nil {
			v.calls = append(v.calls, pendingCall{message: &world.Message{}})
		}
		call := &v.calls[i]
		index := call.message.Index
		bits.Number(c, &call.id)
		bits.Number(c, &call.deadline)
		bits.Small(c, &index, 1, len(v.game.Messages)-1)
		call.message = v.game.Messages[index]
	}
}
