package load

import (
	"io"
	"log/slog"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/loadflags"
	"github.com/tickwire/tickwire/server"
)

type input struct {
	Push int8 `net:"min=-3,max=3"`
}

type dot struct{ X int }

var dots = tickwire.NewKind[dot]("dot").PredictedByOwner()

// pushes counts the server's inputs by value.
type pushes [7]atomic.Int64

func lobbyGame(seen *pushes) tickwire.Game[input] {
	return tickwire.Game[input]{
		Name: "dots", MaxPlayers: 4, Parts: []tickwire.Part{dots},
		Match: &tickwire.Match{MinPlayers: 2, Countdown: 50 * time.Millisecond},
		Join:  func(w *tickwire.World, p *tickwire.Player) { dots.Spawn(w, p, dot{}) },
		Control: func(w *tickwire.World, p *tickwire.Player, in input) {
			for _, d := range dots.EditOwned(w, p) {
				d.X += int(in.Push)
			}
			w.OnServer(func() { seen[in.Push+3].Add(1) })
		},
	}
}

func serve(t *testing.T, game tickwire.AnyGame, maxPerAddress, players int) loadflags.Flags {
	games, err := server.New(server.Config{Games: []tickwire.AnyGame{game}, MaxPerAddress: maxPerAddress, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(games)
	t.Cleanup(func() {
		games.Close()
		web.Close()
	})
	return loadflags.Flags{URL: web.URL, Players: players, Duration: time.Second, Rate: 500}
}

func TestPlayersGetThroughTheLobby(t *testing.T) {
	t.Parallel()
	var seen pushes
	game := lobbyGame(&seen)
	r, err := run(t.Context(), game, serve(t, game, 0, 41), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if r.Played != 40 || r.Rooms != 11 || r.faulty() || r.Snapshots.Median == 0 || r.BytesDown.Median == 0 || r.BytesUp.Median == 0 || r.RoundTrip.Max == 0 {
		t.Errorf("got %s", r)
	}
	if !strings.Contains(r.String(), "never in a match: 1.") {
		t.Errorf("nothing is said of the player left over in %s", r)
	}
	for i := range seen {
		if seen[i].Load() == 0 {
			t.Errorf("nobody sent the input %d", i-3)
		}
	}
}

func TestTheGamesBotPlaysAndAsksForRematches(t *testing.T) {
	t.Parallel()
	var seen pushes
	var matches atomic.Int64
	game := lobbyGame(&seen)
	game.Bot = tickwire.NewBot(func(*tickwire.World, *tickwire.Player, *struct{}) input { return input{Push: 2} })
	game.Match.Start = func(*tickwire.World) { matches.Add(1) }
	game.Tick = func(w *tickwire.World) {
		if matches.Load() == 1 {
			w.EndMatch()
		}
	}
	if _, err := run(t.Context(), game, serve(t, game, 0, 2), io.Discard); err != nil {
		t.Fatal(err)
	}
	if matches.Load() != 2 || seen[2+3].Load() == 0 || seen[1+3].Load() != 0 {
		t.Errorf("%d matches, with %d of the bot's inputs and %d of another", matches.Load(), seen[2+3].Load(), seen[1+3].Load())
	}
}

func TestLostSeatsAreAFault(t *testing.T) {
	t.Parallel()
	game := lobbyGame(&pushes{})
	game.Tick = func(*tickwire.World) { panic("out of dots") }
	r, err := run(t.Context(), game, serve(t, game, 0, 2), io.Discard)
	if err != nil || !r.faulty() || !strings.Contains(r.String(), `lost their seats: 2 ("room-crashed`) {
		t.Errorf("got %v and %s", err, r)
	}
}

func TestRefusalsAreExplained(t *testing.T) {
	t.Parallel()
	game := lobbyGame(&pushes{})
	newer, other := game, game
	newer.TickRate, other.Name = 60, "other"
	for want, flags := range map[string]loadflags.Flags{
		"start it with --max-per-address 20": serve(t, game, 5, 10),
		"runs another version of dots":       serve(t, newer, 0, 10),
		"does not run the game dots":         serve(t, other, 0, 10),
	} {
		if _, err := run(t.Context(), game, flags, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
