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

func standingOf(player *Entity) Standing {
	p := player.Player()
	return Standing{Player: player.ID, Seat: p.Seat, Team: p.Team, Score: p.Score, Name: p.Name, Bot: p.Bot != 0}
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
		s := standingOf(e)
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
