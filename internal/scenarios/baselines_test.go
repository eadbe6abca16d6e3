package scenarios

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

// A record is a difference, so one that is coded against the wrong rows gives a place that never was.
func TestNoChangeOfPaceOrChannelShowsAStateThatNeverWas(t *testing.T) {
	type Mote struct {
		Pos   geom.Vec2 `net:"step=1"`
		Speed geom.Vec2 `net:"owner,step=1"`
	}
	type sighting struct {
		id ID
		at geom.Vec2
	}
	for seed := range uint64(6) {
		motes, random, was := tickwire.NewKind[Mote]("mote"), rand.New(rand.NewPCG(seed, 3)), map[sighting]bool{}
		if seed%2 == 1 {
			motes = motes.VisibleWithin(func(*World) float64 { return 300 }, func(m Mote) geom.Vec2 { return m.Pos })
		}
		some := func(most int) geom.Vec2 {
			return geom.V(float64(random.IntN(2*most)-most), float64(random.IntN(2*most)-most))
		}
		game := field(motes)
		game.Tick = func(w *World) {
			for p := range w.Players() {
				if p.SetViewpoint(geom.Vec2{}); motes.Count(w) < 200 {
					motes.Spawn(w, p, Mote{some(300), some(9).Scale(float64(random.IntN(2)))})
				}
			}
			for id, mote := range motes.EditAll(w) {
				mote.Pos = mote.Pos.Add(mote.Speed)
				was[sighting{id, mote.Pos}] = true
				switch chance := random.IntN(150); {
				case chance == 0:
					motes.Remove(w, id)
				case chance < 8:
					mote.Speed = geom.Vec2{}
				case chance < 14:
					mote.Speed = some(9)
				}
			}
		}
		room, checked := ticktest.New(t, game, ticktest.Config{Seed: seed, Lax: true}), 0
		clients := []*ticktest.Client[Input]{
			room.Join(over(ticktest.LAN)), room.Join(over(ticktest.Home)),
			room.Join(client.Options{Network: ticktest.Mobile, Transport: client.WebTransport}),
		}
		for _, c := range clients {
			c.OnFrame = func() {
				for id, mote := range motes.All(c.World()) {
					if checked++; !was[sighting{id, mote.Pos}] {
						t.Fatalf("seed %d: mote %d was never at %v", seed, id, mote.Pos)
					}
				}
			}
		}
		for range 24 {
			switch c := clients[random.IntN(len(clients))]; random.IntN(6) {
			case 0:
				room.Do(func(w *World) { w.SetSnapshotRate([]int{30, 30, 20, 7}[random.IntN(4)]) })
			case 1:
				room.Do(func(w *World) {
					for p := range w.Players() {
						p.SetBudget([]int{1500, 1 << 20, 1 << 20}[random.IntN(3)])
					}
				})
			case 2:
				room.Stall(time.Duration(random.IntN(300)) * time.Millisecond)
			case 3:
				c.Cut()
			default:
				clients[2].SetUDPBlocked(random.IntN(3) > 0)
			}
			room.Run(time.Duration(200+random.IntN(1500)) * time.Millisecond)
		}
		if checked < 100_000 {
			t.Errorf("seed %d: only %d states were checked", seed, checked)
		}
	}
}

func TestRowsAreKeptForAsLongAsAnAcknowledgementTakes(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	near := settled(room, over(ticktest.LAN))
	far := settled(room, client.Options{Network: lag(400 * time.Millisecond), Transport: client.WebTransport})
	room.Do(func(w *World) {
		for range 20 {
			things.Spawn(w, nil, Thing{Name: "a name that only a whole record repeats", Speed: geom.V(30, 0)})
		}
	})
	room.Run(3 * time.Second)
	nearBefore, farBefore := near.Stats().BytesDown, far.Stats().BytesDown
	room.Run(time.Second)
	if near, far := near.Stats().BytesDown-nearBefore, far.Stats().BytesDown-farBefore; far > 6*near {
		t.Errorf("a second took %d bytes on the WebSocket, and %d in datagrams", near, far)
	}
}
