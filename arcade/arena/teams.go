package arena

import "github.com/tickwire/tickwire"

// The teams. Blue starts in the west.
const (
	Blue = 1
	Red  = 2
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

// teamFor shares the people out evenly, and lets bots make up the numbers.
func teamFor(w *tickwire.World, p *tickwire.Player) int {
	lead, people := blueLead(w)
	if people != 0 && !p.IsBot() {
		lead = people
	}
	if lead > 0 {
		return Red
	}
	return Blue
}

// evenTeams moves bots to a team that is two short. People are moved only before play starts.
func evenTeams(w *tickwire.World) {
	lead, _ := blueLead(w)
	for _, movePeople := range []bool{false, w.Phase() == tickwire.Countdown} {
		for p := range w.Players() {
			switch {
			case !p.IsBot() && !movePeople:
			case lead > 1 && p.Team() == Blue:
				changeTeam(w, p, Red)
				lead -= 2
			case lead < -1 && p.Team() == Red:
				changeTeam(w, p, Blue)
				lead += 2
			}
		}
	}
}

func changeTeam(w *tickwire.World, p *tickwire.Player, team int) {
	p.SetTeam(team)
	respawn(w, p)
}

// isEnemy reports whether a fighter is in play, on the other team from p.
func isEnemy(w *tickwire.World, p *tickwire.Player, id tickwire.ID, f Fighter) bool {
	owner := Fighters.Owner(w, id)
	return f.HP > 0 && owner != nil && owner.Team() != p.Team()
}
