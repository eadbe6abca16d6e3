package tickwire

import (
	"cmp"
	"errors"
	"time"

	"github.com/tickwire/tickwire/internal/world"
)

// A Match gives a game's rooms a lifecycle: waiting, loading, countdown, playing, results, and
// then a rematch. The first player is the host, who alone can start a match or remove a player.
// Control, Step and Tick run only while the match is being played.
type Match struct {
	// MinPlayers is how many players it takes to start. Zero means 1.
	MinPlayers int
	// Teams, if set, is how many teams there are, numbered from 1. A newcomer is put in the smallest
	// before Join runs, and teams that are two players apart are evened out before Start does.
	Teams int
	// LateJoin lets newcomers take a seat between the start and the results.
	LateJoin bool
	// Loading is how long the room waits for slow pages before it goes on. Zero means 15 s.
	Loading time.Duration
	// Countdown is the pause before play. Zero means 3 s.
	Countdown time.Duration
	// Rematch, if set, is how long results are shown before the next match starts without a vote.
	Rematch time.Duration
	// Start lays out the field as the countdown begins. Scores have been reset; entities have not.
	Start func(*World)
}

func (m *Match) addTo(g *world.Game) error {
	rules := world.MatchRules{
		MinPlayers: cmp.Or(m.MinPlayers, 1), Teams: m.Teams, LateJoin: m.LateJoin, Rematch: m.Rematch, Start: worldHook(m.Start),
		Loading: cmp.Or(m.Loading, 15*time.Second), Countdown: cmp.Or(m.Countdown, 3*time.Second),
	}
	return errors.Join(
		checkRange("Match.MinPlayers", rules.MinPlayers, 1, g.MaxPlayers),
		checkRange("Match.Teams", rules.Teams, 0, g.MaxPlayers),
		g.AddMatch(rules),
	)
}

// A Phase is a stage of a [Match].
type Phase = world.Phase

// The phases. A game with no [Match] is always Playing.
const (
	Waiting   = world.Waiting
	Loading   = world.Loading
	Countdown = world.Countdown
	Playing   = world.Playing
	Results   = world.Results
)

// Phase returns the stage that the room's match is in.
func (w *World) Phase() Phase { return w.core().Match().Phase }

// StartMatch starts a match as the host would, if none is under way. It needs Match.MinPlayers.
func (w *World) StartMatch() {
	if world.Serves {
		w.core().StartMatch()
	}
}

// EndMatch shows the results. The highest score wins, with each team's scores added up, and a
// shared first place is a draw. It panics in a game with no [Match].
func (w *World) EndMatch() {
	if world.Serves {
		w.core().EndMatch()
	}
}

// EndMatchAfter ends the match once d more of it has been played: in Match.Start, d is its length.
// A later call replaces the limit. Pages show it with room.secondsLeft. It panics with no [Match].
func (w *World) EndMatchAfter(d time.Duration) {
	if world.Serves {
		w.core().EndMatchAfter(d)
	}
}

// AddTeamScore gives a team points that are no player's, such as an own goal. It panics with no [Match].
func (w *World) AddTeamScore(team, points int) {
	if world.Serves {
		w.core().AddTeamScore(team, points)
	}
}

// TeamScore returns what has been scored for a team, in a [Match] also by players who have left it.
func (w *World) TeamScore(team int) int { return w.core().TeamScore(team) }

// Host returns the player who can start the match, or nil in a game with no [Match].
func (w *World) Host() *Player {
	if w.core().Game.Match == nil {
		return nil
	}
	return publicPlayer(w.core().Seat(w.core().Match().Host))
}

// A Standing is one player's line in the results. Its fields are Player (an [ID]), Seat, Team,
// Score, Name, Bot and Outcome.
type Standing = world.Standing

// An Outcome is how a match ended for one player.
type Outcome = world.Outcome

// The outcomes.
const (
	Defeat  = world.Defeat
	Draw    = world.Draw
	Victory = world.Victory
)

// Standings returns the results of the last match, best first, until the next one starts.
// They must not be written to.
func (w *World) Standings() []Standing { return w.core().Match().Standings }
