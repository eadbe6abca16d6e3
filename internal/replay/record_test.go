package replay_test

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/store"
)

var idleBot = tickwire.NewBot(func(*World, *tickwire.Player, *struct{}) struct{} { return struct{}{} }).FillTo(1)

// seatPerson gives the room a player with an account, whose results therefore get replays.
func (s *studio) seatPerson() (person *tickwire.Player) {
	s.do(func(w *World) { w.AddBot(tickwire.Easy) })
	s.run(1)
	s.do(func(w *World) {
		for person = range w.Players() {
		}
		p := s.room.World().Players().First().Player()
		p.Bot, p.Account = 0, "account"
	})
	return person
}

func TestAReplayHoldsNoSecretThatTheGameDidNotAskFor(t *testing.T) {
	type Spy struct {
		Public int
		Own    int `net:"owner"`
		Server int `net:"-"`
	}
	type Card struct{ Value int }
	type Dealt struct{ Card tickwire.ID }
	type Career struct{ Wins int }
	type Notice struct {
		Public int
		Server int `net:"-"`
	}
	// The file is read by a game that hides nothing, so that whatever it holds would show.
	type OpenSpy struct{ Public, Own, Server int }
	type OpenNotice struct{ Public, Server int }
	spies, cards := tickwire.NewKind[Spy]("spy"), tickwire.NewKind[Card]("card")
	notices, deals, career := tickwire.NewEvent[Notice]("notice"), tickwire.NewEvent[Dealt]("dealt"), tickwire.NewProgress[Career]()
	open := gameOf(tickwire.NewKind[OpenSpy]("spy"), cards, tickwire.NewEvent[OpenNotice]("notice"), deals)

	for asked, count := range map[bool]int{false: 0, true: 1} {
		game := gameOf(spies, cards.VisibleToOwner(), notices, deals, career)
		game.Bot, game.Chat, game.Replays.OwnerFields = idleBot, true, asked
		s := newStudio(t, game, room.Config{NoBots: true})
		p := s.seatPerson()
		s.do(func(w *World) {
			spies.Spawn(w, p, Spy{1, 2, 3})
			deals.Send(w, Dealt{cards.Spawn(w, p, Card{7})})
			notices.Send(w, Notice{4, 5})
			notices.SendTo(w, p, Notice{6, 6})
		})
		screen := watch(t, s.file(), open).advance(10)
		equal(t, "the spy", only[OpenSpy](t, screen), OpenSpy{1, 2 * count, 0})
		equal(t, "the cards, and the events that name them", [2]int{len(drawn[Card](screen)), len(heard[Dealt](screen))}, [2]int{count, count})
		equal(t, "the notices", heard[OpenNotice](screen), []OpenNotice{{4, 0}})
		player := only[world.Player](t, screen)
		equal(t, "the player's seed and account", [2]any{player.Seed, player.Account}, [2]any{uint64(0), ""})
		kinds, events := screen.Names()
		equal(t, "the events that it could hold", events, []string{"notice", "dealt"})
		equal(t, "the kinds", kinds, []string{"$settings", "$player", "$match", "spy", "card"}[:4+count])
	}
}

func (s *studio) replays() (replays []replay.Replay) {
	s.recorder.Flush()
	for _, f := range s.footage {
		replays = append(replays, f.Replays...)
	}
	return replays
}

func TestEachMatchIsARecordingFromItsCountdownToItsResults(t *testing.T) {
	game := gameOf(motes)
	game.Bot, game.Match = idleBot, &tickwire.Match{Loading: time.Second, Countdown: time.Second}
	s := newStudio(t, game, room.Config{NoBots: true})
	s.seatPerson()
	s.run(100)
	equal(t, "the footage of a lobby", len(s.replays())+len(s.footage), 0)
	recordings := map[string]bool{}
	for range 2 {
		s.footage = nil
		s.do(func(w *World) { w.StartMatch() })
		s.room.World().Match().Until = 0 // nobody will load
		s.run(200)
		s.do(func(w *World) { w.EndMatch() })
		file, last := s.file(), s.footage[len(s.footage)-1]
		equal(t, "whether it is finished, and sealed until then", last.Finished && last.Replays[0].Sealed, true)
		screen := watch(t, file, game)
		equal(t, "the first phase", only[world.Match](t, screen).Phase, world.Countdown)
		equal(t, "the last", only[world.Match](t, screen.advance(201)).Phase, world.Results)
		recordings[last.Take.Recording] = true
	}
	equal(t, "the recordings", len(recordings), 2)
}

func TestARunsReplayWaitsForTheRoomIfItCouldGiveSomethingAway(t *testing.T) {
	for _, c := range []struct {
		kind    tickwire.Part
		replays tickwire.Replays
		sealed  bool
	}{
		{motes, tickwire.Replays{}, false},
		{motes.VisibleToTeam(), tickwire.Replays{}, true},
		{motes, tickwire.Replays{OwnerFields: true}, true},
		{motes.VisibleToTeam(), tickwire.Replays{OwnerFields: true, NoSecrets: true}, false},
	} {
		game := gameOf(c.kind)
		game.Bot, game.Replays = idleBot, &c.replays
		s := newStudio(t, game, room.Config{NoBots: true})
		p := s.seatPerson()
		for range 2 {
			s.run(9)
			s.do(func(*World) { p.RecordScore() })
		}
		second := s.replays()[1]
		equal(t, "the second run", second, replay.Replay{ID: second.ID, First: 13, Last: 23, Seat: 0, Sealed: c.sealed})
	}
}

func TestARoomMadeFromASaveStartsItsOwnRecording(t *testing.T) {
	original := newStudio(t, gameOf(motes), room.Config{})
	original.run(5)
	copied := newStudio(t, gameOf(motes), room.Config{Saved: original.room.World().Save()})
	copied.run(5)
	original.recorder.Flush()
	copied.recorder.Flush()
	equal(t, "whether they share one", copied.footage[0].Take.Recording == original.footage[0].Take.Recording, false)
}

func TestWhatRestsCostsOneKeyframeAMinute(t *testing.T) {
	game := gameOf(motes)
	game.Open = func(w *World) {
		for i := range 2000 {
			motes.Spawn(w, nil, Mote{Count: i})
		}
	}
	game.Tick = func(w *World) {
		for _, mote := range motes.EditAll(w) {
			mote.Pos.X++
			break
		}
	}
	s := newStudio(t, game, room.Config{})
	s.run(1)
	keyframe := len(s.file())
	s.footage = nil
	s.run(60 * 30)
	equal(t, "whether a minute takes less than two keyframes", len(s.file()) < 2*keyframe, true)
}

func TestATakeFitsInAFileBesideALargeLevel(t *testing.T) {
	const head = wire.MaxLevel + 1<<20
	equal(t, "whether it fits", head+replay.TakeLimit(head) < store.MaxReplay, true)
}
