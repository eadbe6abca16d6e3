package arena

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/arcade/bottest"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

// blueLead returns how many more players Blue has than Red, and how many more people.
func blueLead(w *tickwire.World) (players, people int) {
	for p := range w.Players() {
		lead := [...]int{Blue: 1, Red: -1}[p.Team()]
		if players += lead; !p.IsBot() {
			people += lead
		}
	}
	return players, people
}

func TestPeopleFindEvenTeamsAndAMatchUnderWay(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{})
	for joined := 1; joined <= 4; joined++ {
		r.Join(client.Options{})
		play(r)
		r.Run(time.Second)
		if players, people := blueLead(r.World()); players != 0 || people*people > 1 || Fighters.Count(r.World()) != 8 {
			t.Fatalf("with %d people, Blue leads by %d players and %d people", joined, players, people)
		}
	}
}

func TestLobbyWaitsForTheHost(t *testing.T) {
	r := ticktest.New(t, Game, ticktest.Config{Options: Settings{Seconds: 10, Lobby: true}})
	host := r.Join(client.Options{})
	if r.Run(20 * time.Second); r.World().Phase() != tickwire.Waiting {
		t.Fatalf("the room is %v", r.World().Phase())
	}
	for _, begin := range []func(func(error)){host.Start, host.Rematch} {
		begin(nil)
		play(r)
		started := r.Now()
		r.RunUntil("the results", func() bool { return r.World().Phase() == tickwire.Results })
		if lasted := (r.Now() - started).Round(time.Second); lasted != 10*time.Second {
			t.Errorf("the match lasted %v", lasted)
		}
	}
}

// botMatch plays a match to its end. The bots join Blue and Red in turn.
func botMatch(t *testing.T, config ticktest.Config, bots ...tickwire.Difficulty) *tickwire.World {
	r := bottest.Seat(t, Game, config, bots...)
	r.RunUntil("the results", func() bool { return r.World().Phase() == tickwire.Results })
	return r.World()
}

func TestBotsAloneFinishAMatch(t *testing.T) {
	const normal = tickwire.Normal
	w := botMatch(t, ticktest.Config{Options: Settings{Seconds: 55, Drones: 5}}, normal, normal, normal, normal, normal, normal)
	var points [Red + 1]int
	for _, s := range w.Standings() {
		points[s.Team] += s.Score
	}
	if len(w.Standings()) != 6 || min(points[Blue], points[Red]) < 2*fighterPoints {
		t.Errorf("standings: %+v", w.Standings())
	}
}

func TestHardBotsBeatEasyOnes(t *testing.T) {
	wins := 0
	for seed := range uint64(100) {
		bots := []tickwire.Difficulty{tickwire.Hard, tickwire.Easy, tickwire.Hard, tickwire.Easy, tickwire.Hard}
		config := ticktest.Config{Seed: seed, Lax: true, Options: Settings{Seconds: 15, Drones: 1}}
		w := botMatch(t, config, bots[seed%2:][:4]...) // the ends change each time
		if first := w.Standings()[0]; first.Outcome == tickwire.Victory && w.Player(first.Player).Difficulty() == tickwire.Hard {
			wins++
		}
	}
	if t.Logf("hard bots won %d of 100", wins); wins < 80 {
		t.Fail()
	}
}

func TestSixteenPlayersCostUnder4kBASecondEach(t *testing.T) {
	const seconds = 20
	r := ticktest.New(t, Game, ticktest.Config{Lax: true})
	var received [16]int
	for seat := range received {
		p := r.Join(client.Options{Network: client.Conditions{RoundTrip: 150 * time.Millisecond}})
		p.Watch(func(message []byte) { received[seat] += len(message) })
		p.FrameRate = 30
		var mind Mind
		p.OnFrame = func() {
			in := think(p.World(), p.Me(), &mind)
			in.Fire, in.Jump = true, true // busier than any real match
			p.Input(in)
		}
	}
	play(r)
	r.Run(3 * time.Second)
	clear(received[:])
	r.Run(seconds * time.Second)
	most := 0
	for _, bytes := range received {
		most = max(most, bytes/seconds)
	}
	if t.Logf("at most %d bytes a second", most); most >= 4000 {
		t.Fail()
	}
}
