package world

import (
	"cmp"
	"slices"
)

// An Outcome is how a match ended for one player.
type Outcome uint8

// The outcomes.
const (
	Defeat Outcome = iota
	Draw
	Victory
)

// A Standing is one line of a match's results.
type Standing struct {
	Player            ID
	Seat, Team, Score int
	Name              string
	Bot               bool
	Outcome           Outcome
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

// Standings ranks the players as they stand, best first.
func (w *World) Standings() []Standing {
	side := func(s Standing) [2]int {
		if s.Team != 0 {
			return [2]int{s.Team, Nobody}
		}
		return [2]int{0, s.Seat}
	}
	var standings []Standing
	totals := map[[2]int]int{}
	for e := range w.Players().All {
		p := e.Player()
		s := Standing{Player: e.ID, Seat: p.Seat, Team: p.Team, Score: p.Score, Name: p.Name, Bot: p.Bot != 0}
		standings, totals[side(s)] = append(standings, s), totals[side(s)]+s.Score
	}
	for _, banked := range w.Match().Banked {
		totals[side(Standing{Team: banked.Team})] += banked.Points
	}
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(totals[side(b)], totals[side(a)]), cmp.Compare(a.Team, b.Team), cmp.Compare(b.Score, a.Score), a.Seat-b.Seat)
	})
	outcome := Victory
	leads := func(s Standing) bool { return totals[side(s)] == totals[side(standings[0])] }
	if slices.ContainsFunc(standings, func(s Standing) bool { return leads(s) && side(s) != side(standings[0]) }) {
		outcome = Draw
	}
	for i, s := range standings {
		if leads(s) {
			standings[i].Outcome = outcome
		}
	}
	return standings
}
