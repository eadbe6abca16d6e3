package room_test

import (
	"bytes"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// These tests speak the protocol by hand, as a client that does not play fair would.

type input struct {
	Move int8 `net:"min=-1,max=1"`
}

type pawn struct {
	Pos   geom.Vec2
	Name  string
	Marks []int `net:"len=4"`
}

type order struct {
	Count int `net:"min=1,max=9"`
}

var (
	pawns = tickwire.NewKind[pawn]("pawn").PredictedByOwner().Rewound()
	rocks = tickwire.NewKind[pawn]("rock")
	news  = tickwire.NewEvent[string]("news")
	poke  = tickwire.NewEvent[order]("poke")
	buy   = tickwire.NewCall[order, int]("buy")
)

const (
	newsIndex = iota
	pokeIndex
	buyIndex
)

type table struct {
	*room.Room
	t      testing.TB
	now    time.Duration
	ran    int
	rewind float64
}

func newTable(t testing.TB, tick func(*tickwire.World)) *table {
	table := &table{t: t, now: time.Hour}
	game, err := tickwire.Game[input]{
		Name: "table", Tick: tick,
		Parts: []tickwire.Part{
			pawns, rocks, news, poke.FromPlayer(func(*tickwire.World, *tickwire.Player, order) {}),
			buy.Handle(func(_ *tickwire.World, _ *tickwire.Player, o order) (int, error) { return o.Count, nil }),
		},
		Join: func(w *tickwire.World, p *tickwire.Player) { pawns.Spawn(w, p, pawn{Name: "pawn", Marks: []int{1}}) },
		Control: func(w *tickwire.World, p *tickwire.Player, in input) {
			table.ran, table.rewind = table.ran+int(in.Move), float64(w.Tick())-p.SeenTick()
			for _, pawn := range pawns.EditOwned(w, p) {
				pawn.Pos.X += float64(in.Move)
			}
		},
	}.Compile()
	if err == nil {
		table.Room, err = room.New(room.Config{Game: game, Host: table}, table.now)
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func (tb *table) Warn(problem string)                     { tb.t.Error(problem) }
func (tb *table) Panicked(_ string, value any, at []byte) { tb.t.Errorf("%v\n%s", value, at) }
func (tb *table) Overloaded(time.Duration)                {}
func (tb *table) Ask(world.ID, *world.Message, []byte)    {}

func (tb *table) Record(world.Result)         {}
func (tb *table) SaveProgress(world.Progress) {}

func (tb *table) tick() {
	tb.now = tb.Wake()
	tb.Step(tb.now)
	tb.Flush(tb.now)
}

type guest struct {
	table     *table
	socket    *room.Socket
	got       [][]byte
	bytes     int
	snapshots int
	deaf      bool
	closed    wire.Reason
}

func (tb *table) join() *guest {
	g := &guest{table: tb}
	g.socket = tb.Attach(g, wire.Message{}, world.Identity{}, tb.now)
	tb.tick()
	return g
}

func (g *guest) Offer() wire.Message   { return wire.Message{Type: wire.Offer} }
func (g *guest) Close(why *wire.Error) { g.closed = why.Reason }

func (g *guest) Send(_ wire.Channel, message []byte) {
	if g.bytes += len(message); !wire.IsControl(message) {
		g.snapshots++
	}
	if !g.deaf {
		g.got = append(g.got, bytes.Clone(message))
	}
}

func (g *guest) send(message []byte) {
	g.table.Receive(g.socket, message, room.Arrival{At: g.table.now})
}

func (g *guest) play(p wire.Play) {
	game := g.table.Game
	g.send(p.Encode(&bits.Writer{}, wire.Ordered, wire.InputFormat{Layout: game.Input, Rewinds: true}))
}

func control(m wire.Message) []byte { return m.Encode(&bits.Writer{}) }

func TestSendingThreeTimesAsFastGainsNothing(t *testing.T) {
	table := newTable(t, nil)
	g, next := table.join(), int64(2)
	for range 300 {
		for range 3 {
			g.play(wire.Play{Count: 1, Numbered: true, First: next, Words: []int64{1}, Behind: []int64{0}})
			next++
		}
		table.tick()
	}
	if table.ran > 300 || table.ran < 100 || g.closed != "" {
		t.Errorf("%d moves ran in 300 ticks, and the socket closed with %q", table.ran, g.closed)
	}
}

func TestAClaimToHaveSeenTheDistantPastIsHeldToTheRoundTrip(t *testing.T) {
	for roundTrip, most := range map[int]float64{0: 8, 10: 15} {
		table := newTable(t, nil)
		g := table.join()
		for range roundTrip {
			table.tick()
		}
		g.play(wire.Play{Pong: true})
		g.play(wire.Play{Count: 1, Numbered: true, First: table.World().Tick + 1, Words: []int64{1}, Behind: []int64{300 * wire.SeenSteps}})
		if table.tick(); table.rewind > most || table.rewind < most-1 {
			t.Errorf("with a round trip of %d ticks, the rewind is %v ticks, want %v", roundTrip, table.rewind, most)
		}
	}
}

func TestABadMessageClosesOnlyItsSocketWithAReason(t *testing.T) {
	encode := func(table *table, o order) []byte {
		return table.Game.Messages[pokeIndex].Request.Marshal(unsafe.Pointer(&o), schema.Sent)
	}
	for name, bad := range map[string]struct {
		send func(*table, *guest)
		want wire.Reason
	}{
		"empty":        {func(_ *table, g *guest) { g.send(nil) }, wire.Malformed},
		"unknown type": {func(_ *table, g *guest) { g.send([]byte{0xfe}) }, wire.Malformed},
		"second hello": {func(_ *table, g *guest) { g.send(control(wire.Message{Version: wire.Version})) }, wire.Malformed},
		"input out of range": {func(_ *table, g *guest) {
			g.send([]byte{0b1111_1011, 0b1000_0000, 0})
		}, wire.Malformed},
		"false acknowledgement": {func(_ *table, g *guest) { g.play(wire.Play{Acked: 9}) }, wire.Malformed},
		"undeclared call":       {func(_ *table, g *guest) { g.send(control(wire.Message{Type: wire.Call, Index: 99})) }, wire.Malformed},
		"the server's event":    {func(_ *table, g *guest) { g.send(control(wire.Message{Type: wire.Event, Index: newsIndex})) }, wire.Malformed},
		"cut-off value":         {func(_ *table, g *guest) { g.send(control(wire.Message{Type: wire.Call, Index: buyIndex})) }, wire.Malformed},
		"event out of range": {func(table *table, g *guest) {
			g.send(control(wire.Message{Type: wire.Event, Index: pokeIndex, Payload: encode(table, order{10})}))
		}, wire.Malformed},
		"oversized": {func(_ *table, g *guest) { g.send(make([]byte, wire.MaxClientMessage+1)) }, wire.TooLarge},
		"flood of events": {func(table *table, g *guest) {
			for range 3000 {
				g.send(control(wire.Message{Type: wire.Event, Index: pokeIndex, Payload: encode(table, order{1})}))
			}
		}, wire.TooFrequent},
		"flood of inputs": {func(_ *table, g *guest) {
			for range 2000 {
				g.play(wire.Play{})
			}
		}, wire.TooFrequent},
	} {
		table := newTable(t, nil)
		sender, other := table.join(), table.join()
		bad.send(table, sender)
		if table.tick(); sender.closed != bad.want || other.closed != "" || table.Status().Players != 1 {
			t.Errorf("%s: closed with %q, the other with %q, and %d players are left", name, sender.closed, other.closed, table.Status().Players)
		}
	}
}

func TestAClientThatStopsReadingGetsThePresentAndNotABacklog(t *testing.T) {
	table := newTable(t, func(w *tickwire.World) {
		for _, pawn := range pawns.EditAll(w) {
			pawn.Pos.Y = w.Rand().Float64()
		}
	})
	g := table.join()
	for range 30 * 60 {
		g.play(wire.Play{})
		table.tick()
	}
	if g.snapshots > 50 || g.bytes > 5000 || g.closed != "" {
		t.Fatalf("in a minute it was sent %d snapshots and %d bytes, and closed with %q", g.snapshots, g.bytes, g.closed)
	}
	before := g.snapshots
	g.play(wire.Play{Acked: g.snapshots})
	if table.tick(); g.snapshots != before+1 {
		t.Errorf("on recovering it was sent %d snapshots", g.snapshots-before)
	}
}

func TestEventsForAClientThatNeverReadsAreBounded(t *testing.T) {
	text := string(make([]byte, 1000))
	table := newTable(t, func(w *tickwire.World) {
		for range 500 {
			news.Send(w, text)
		}
	})
	slow, healthy := table.join(), table.join()
	slow.deaf = true
	for received := int64(0); table.World().Tick < 30; table.tick() {
		for _, message := range healthy.got {
			if m, ok := wire.Decode(message); ok && m.Type.Reliable() {
				received++
			}
		}
		healthy.got = nil
		healthy.play(wire.Play{Pong: true, Received: received})
	}
	if slow.closed != wire.TooSlow || slow.bytes > 5<<20 || healthy.closed != "" {
		t.Errorf("the slow one closed with %q after %d bytes, and the healthy one with %q", slow.closed, slow.bytes, healthy.closed)
	}
}

// FuzzMessagesFromAClient holds that nothing a client sends can panic or harm another.
func FuzzMessagesFromAClient(f *testing.F) {
	f.Add(control(wire.Message{Type: wire.Seat, View: 1, Name: "b"}), control(wire.Message{Type: wire.Unseat}), false)
	f.Add(control(wire.Message{Type: wire.Route, On: true}), []byte{0b0001_0011, 1, 0, 0, 0, 0, 0, 0xff, 0xff}, true)
	f.Add(control(wire.Message{Type: wire.Call, Index: buyIndex, Payload: []byte{6}}), []byte{0b1101_1011, 0x80, 1}, false)
	f.Fuzz(func(t *testing.T, first, second []byte, datagram bool) {
		table := newTable(t, nil)
		g, other := table.join(), table.join()
		g.send(first)
		table.tick()
		table.Receive(g.socket, second, room.Arrival{Channel: map[bool]wire.Channel{true: wire.Datagram}[datagram], At: table.now})
		for range 3 {
			table.tick()
		}
		if other.closed != "" || table.Ended() != nil {
			t.Fatalf("the other socket closed with %q", other.closed)
		}
	})
}

type nowhere struct{}

func (nowhere) Dial(string)                 {}
func (nowhere) Send(wire.Channel, []byte)   {}
func (nowhere) Hangup()                     {}
func (nowhere) OpenDatagrams(*wire.Message) {}
func (nowhere) CloseDatagrams()             {}

// FuzzMessagesFromAServer puts one changed message into a real conversation.
func FuzzMessagesFromAServer(f *testing.F) {
	table := newTable(f, func(w *tickwire.World) {
		news.Send(w, "hello")
		rocks.Spawn(w, nil, pawn{Name: "rock"})
		for id, rock := range rocks.EditAll(w) {
			if rock.Pos.X += float64(w.Tick()); rock.Pos.X > 20 {
				rocks.Remove(w, id)
			}
		}
	})
	g := table.join()
	for range 8 {
		g.play(wire.Play{Pong: true})
		table.tick()
	}
	for i, message := range g.got {
		f.Add(uint8(i), message)
	}
	f.Fuzz(func(t *testing.T, at uint8, changed []byte) {
		session := replica.New(replica.Config{Game: table.Game, Link: nowhere{}}, 0)
		view, shown := session.Views[0], 0
		for i, message := range slices.Insert(slices.Clone(g.got), int(at)%len(g.got), changed) {
			now := time.Duration(i+1) * 20 * time.Millisecond
			session.Flush(now)
			session.Receive(wire.Ordered, message, now)
			session.Advance(now)
			frame := view.Draw()
			if shown += len(frame.Arrived) - len(frame.Departed) - len(frame.Replaced); shown < 0 {
				t.Fatal("more departed than arrived")
			}
		}
	})
}
