// Package rivalry keeps a game close when it has no lobby in which to choose a difficulty.
package rivalry

import "github.com/tickwire/tickwire"

// Lead returns how far the best person's score is ahead of the best bot's. It is 0 unless the room
// has both.
func Lead(w *tickwire.World) int {
	person, bot := -1, -1
	for p := range w.Players() {
		if p.IsBot() {
			bot = max(bot, p.Score())
		} else {
			person = max(person, p.Score())
		}
	}
	if person < 0 || bot < 0 {
		return 0
	}
	return person - bot
}

// KeepClose makes the bots that fill a room hard while a person leads them by margin, and easy while
// they lead by as much.
func KeepClose(w *tickwire.World, players, margin int) {
	difficulty := tickwire.Normal
	if lead := Lead(w); lead >= margin {
		difficulty = tickwire.Hard
	} else if lead <= -margin {
		difficulty = tickwire.Easy
	}
	w.FillWithBots(players, difficulty)
}
