//go:build linux

package main

import (
	"fmt"
	"net/http"
	"runtime"
	"strconv"
	"testing/fstest"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/internal/webfiles"
	"github.com/tickwire/tickwire/launch"
	"github.com/tickwire/tickwire/server"
)

// serverVariable makes this program a server, with the flags of any other.
const serverVariable = "TICKWIRE_BENCH_SERVER"

const roundTicks = 60

// rounds is skirmish in which everyone gains a point, and a result is recorded, every two seconds.
// So an account's results must be 1, 2, 3 and so on, with none missing and none twice.
func rounds() tickwire.Game[skirmish.Input] {
	game := skirmish.Scenarios["rooms"].Game()
	tick := game.Tick
	game.Leaderboard, game.Tick = tickwire.TotalScore, func(w *tickwire.World) {
		if tick(w); w.Tick()%roundTicks != 0 {
			return
		}
		for p := range w.Players() {
			p.SetScore(p.Score() + 1)
		}
		w.RecordRound()
	}
	return game
}

// slow ticks so seldom that two cores can hold a directory's worth of its rooms.
var slow = tickwire.Game[struct{}]{Name: "slow", TickRate: 1, Tick: func(*tickwire.World) {}}

func serve() {
	launch.Main(launch.Program{
		Games: []tickwire.AnyGame{rounds(), slow},
		Files: fstest.MapFS{webfiles.Folder + "/" + webfiles.ManifestName: {Data: []byte("{}")}},
		Setup: func(s *server.Server, mux *http.ServeMux) error {
			mux.HandleFunc("GET /runtime", func(w http.ResponseWriter, _ *http.Request) {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				fmt.Fprintln(w, memory.HeapAlloc, runtime.NumGoroutine())
			})
			mux.HandleFunc("GET /open/{count}", func(w http.ResponseWriter, r *http.Request) {
				count, err := strconv.Atoi(r.PathValue("count"))
				for ; count > 0 && err == nil; count-- {
					_, err = s.CreateRoom(slow.Name, server.RoomConfig{})
				}
				if err != nil {
					http.Error(w, err.Error(), http.StatusInternalServerError)
				}
			})
			return nil
		},
	})
}
