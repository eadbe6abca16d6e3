package scenarios

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func TestOnePlayersBudgetLeavesTheOthersAlone(t *testing.T) {
	type speck struct{ X float64 }
	specks := tickwire.NewKind[speck]("speck")
	room := ticktest.New(t, tickwire.Game[struct{}]{
		Name: "dust", Parts: []tickwire.Part{specks},
		Join: func(_ *tickwire.World, p *tickwire.Player) {
			if p.Seat() == 0 {
				p.SetBudget(2000)
			}
		},
		Tick: func(w *tickwire.World) {
			for specks.Count(w) < 100 {
				specks.Spawn(w, nil, speck{})
			}
			for _, s := range specks.EditAll(w) {
				s.X = w.Rand().Float64()
			}
		},
	}, ticktest.Config{})
	var bytes [2]int
	clients := [2]*ticktest.Client[struct{}]{room.Join(client.Options{}), room.Join(client.Options{})}
	for seat, c := range clients {
		c.Watch(func(message []byte) { bytes[seat] += len(message) })
	}
	room.Run(10 * time.Second)
	if bytes[0] < 15_000 || bytes[0] > 25_000 || bytes[1] < 50_000 {
		t.Errorf("in ten seconds, the two were sent %v bytes", bytes)
	}
}
