package squares

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/ticktest"
)

func TestAHardBotBeatsAPlayerWhoStandsStill(t *testing.T) {
	room := ticktest.New(t, Game, ticktest.Config{NoBots: true})
	idle := room.Join(client.Options{Network: ticktest.Home})
	bot := room.Join(client.Options{Network: ticktest.Mobile, Bot: tickwire.Hard})
	room.Do(func(w *tickwire.World) { w.StartMatch() })
	room.Run(time.Minute)
	if bot.Me().Score() != winningScore || idle.Me().Score() >= winningScore {
		t.Errorf("the bot has %d points, and the other %d", bot.Me().Score(), idle.Me().Score())
	}
}
