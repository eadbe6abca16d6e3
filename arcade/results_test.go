// Package arcade_test checks what all the games have in common.
package arcade_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/arena"
	"github.com/tickwire/tickwire/arcade/gems"
	"github.com/tickwire/tickwire/arcade/lab"
	"github.com/tickwire/tickwire/arcade/tanks"
	"github.com/tickwire/tickwire/arcade/targets"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func give[I any](r *ticktest.Room[I], c *ticktest.Client[I], points int) {
	r.Do(func(w *tickwire.World) { w.Player(c.Me().ID()).SetScore(points) })
}

func wantRecorded[I any](t *testing.T, r *ticktest.Room[I], want string) {
	t.Helper()
	var got []string
	for _, result := range r.Results() {
		for _, entry := range result.Entries {
			if entry.Account != "" {
				got = append(got, fmt.Sprint(entry.Account, ":", entry.Score))
			}
		}
	}
	if fmt.Sprint(got) != want {
		t.Errorf("recorded %v, want %s", got, want)
	}
}

func visitsAreRecorded[I any](t *testing.T, game tickwire.Game[I]) {
	r := ticktest.New(t, game, ticktest.Config{NoBots: true})
	leaver, dropper, idler := r.Join(client.Options{Token: "leaver"}), r.Join(client.Options{Token: "dropper"}), r.Join(client.Options{Token: "idler"})
	give(r, leaver, 3)
	give(r, dropper, 5)
	r.Run(time.Second)
	leaver.Leave()
	idler.Leave()
	dropper.SetOffline(true)
	r.RunUntil("the drop", func() bool { return r.World().Player(dropper.Me().ID()).Dropped() })
	wantRecorded(t, r, "[leaver:3 dropper:5]")
	r.Close()
	wantRecorded(t, r, "[leaver:3 dropper:5]")
}

func TestTanksRecordsEachVisitThatScored(t *testing.T)  { visitsAreRecorded(t, tanks.Game) }
func TestTheLabRecordsEachVisitThatScored(t *testing.T) { visitsAreRecorded(t, lab.Game) }

func TestTargetsRecordsEachRoundOnce(t *testing.T) {
	r := ticktest.New(t, targets.Game, ticktest.Config{NoBots: true})
	ada := r.Join(client.Options{Token: "ada"})
	for _, points := range []int{4, 2} {
		ada.Input(targets.Input{Fire: true})
		ada.Input(targets.Input{})
		r.Run(time.Second)
		give(r, ada, points)
		r.Run(12 * time.Second)
	}
	wantRecorded(t, r, "[ada:4 ada:2]")
}

func matchesAreRecorded[I any](t *testing.T, game tickwire.Game[I]) {
	r := ticktest.New(t, game, ticktest.Config{})
	ada := r.Join(client.Options{Token: "ada"})
	ada.Start(nil)
	r.RunUntil("play", func() bool { return r.World().Phase() == tickwire.Playing })
	give(r, ada, 6)
	r.Do(func(w *tickwire.World) { w.EndMatch() })
	r.Run(time.Second)
	wantRecorded(t, r, "[ada:6]")
}

func TestGemsRecordsEachMatch(t *testing.T)  { matchesAreRecorded(t, gems.Game) }
func TestArenaRecordsEachMatch(t *testing.T) { matchesAreRecorded(t, arena.Game) }
