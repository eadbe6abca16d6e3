package world

import (
	"cmp"
	"slices"
)

// A roster is how many players a team has, and how many of them are not the room's own bots.
type roster struct{ team, players, people int }

// rosters returns the teams of a game that has them, smallest first. Of two that are the same
// size, the one with fewer people is first.
func (w *World) rosters() []roster {
	if w.Game.Match == nil {
		return nil
	}
	teams := make([]roster, w.Game.Match.Teams)
	for i := range teams {
		teams[i].team = i + 1
	}
	for e := range w.Players().All {
		if p := e.Player(); p.Team >= 1 && p.Team <= len(teams) {
			if teams[p.Team-1].players++; !p.House {
				teams[p.Team-1].people++
			}
		}
	}
	slices.SortStableFunc(teams, func(a, b roster) int { return cmp.Or(a.players-b.players, a.people-b.people) })
	return teams
}

// AssignTeam puts a newcomer in the smallest team, if the game has teams.
func (w *World) AssignTeam(player *Entity) {
	if teams := w.rosters(); len(teams) > 0 {
		w.ChangeTeam(player, teams[0].team)
	}
}

// SpareFiller returns the filling bot that should give up its seat first, or nil. It is from the
// largest team, and then from the one with the fewest people, which is where a newcomer will go.
func (w *World) SpareFiller() (spare *Entity) {
	teams, best := w.rosters(), roster{}
	for e := range w.Players().All {
		var own roster
		if i := slices.IndexFunc(teams, func(r roster) bool { return r.team == e.Player().Team }); i >= 0 {
			own = teams[i]
		}
		if e.Player().Filler && cmp.Or(own.players-best.players, best.people-own.people) >= 0 {
			spare, best = e, own
		}
	}
	return spare
}

// evenTeams gives everyone a team, and leaves none two players short. Bots move before people, and
// the last to arrive before the first.
func (w *World) evenTeams() {
	count := w.Game.Match.Teams
	if count == 0 {
		return
	}
	for e := range w.Players().All {
		if team := e.Player().Team; team < 1 || team > count {
			w.AssignTeam(e)
		}
	}
	for teams := w.rosters(); teams[count-1].players-teams[0].players > 1; teams = w.rosters() {
		var mover *Entity
		for e := range w.Players().All {
			if p := e.Player(); p.Team == teams[count-1].team && (mover == nil || p.House || !mover.Player().House) {
				mover = e
			}
		}
		w.ChangeTeam(mover, teams[0].team)
	}
}

// TeamPoints is an amount that counts for a team.
type TeamPoints struct{ Team, Points int }

// ChangeTeam moves a player to a team, or to none. What they have scored stays with the old one.
func (w *World) ChangeTeam(player *Entity, team int) {
	p := (*Player)(w.Edit(player))
	if p.Team != team {
		w.bank(p.Team, p.Score)
		w.bank(team, -p.Score)
		p.Team = team
	}
}

func (w *World) bank(team, points int) {
	if team == 0 || points == 0 || w.Game.Match == nil {
		return
	}
	m := w.editMatch()
	if i := slices.IndexFunc(m.Banked, func(b TeamPoints) bool { return b.Team == team }); i >= 0 {
		m.Banked[i].Points += points
	} else {
		m.Banked = append(m.Banked, TeamPoints{team, points})
	}
}

// TeamScore returns all that has been scored for a team.
func (w *World) TeamScore(team int) (score int) {
	for _, banked := range w.Match().Banked {
		if banked.Team == team {
			score += banked.Points
		}
	}
	for e := range w.Players().All {
		if p := e.Player(); p.Team == team {
			score += p.Score
		}
	}
	return score
}

// AddTeamScore gives a team points that are no player's.
func (w *World) AddTeamScore(team, points int) {
	if w.Game.Match == nil {
		panic("tickwire: AddTeamScore needs a match lifecycle; set Game.Match")
	}
	if w.ServerOnly("adds to a team's score") {
		w.OnServer(func() { w.bank(team, points) })
	}
}
