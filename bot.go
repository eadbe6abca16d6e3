package tickwire

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/world"
)

// A Difficulty is how well a bot should play.
type Difficulty = world.Difficulty

// The difficulties.
const (
	Easy   = world.Easy
	Normal = world.Normal
	Hard   = world.Hard
)

// A Bot plays a seat by making ordinary inputs. The same one runs inside a server, in a room that
// runs in a page, and over the network in the Go client. See [Game.Bot].
type Bot[I any] struct {
	rules world.BotRules
	mind  reflect.Type
}

// NewBot declares a bot. think is asked for an input at every tick of play.
//
// It cannot cheat: the world shows only the entities and fields that its seat would be sent, and
// writing to it panics. mind is the bot's own memory, which starts at zero and is saved with the world.
func NewBot[I, Mind any](think func(w *World, me *Player, mind *Mind) I) *Bot[I] {
	if !world.Serves {
		return &Bot[I]{mind: reflect.TypeFor[Mind]()}
	}
	return newBot(think)
}

func newBot[I, Mind any](think func(*World, *Player, *Mind) I) *Bot[I] {
	return &Bot[I]{mind: reflect.TypeFor[Mind](), rules: world.BotRules{
		Think: func(w *world.World, p *world.Entity, mind, input unsafe.Pointer) {
			*(*I)(input) = think(publicWorld(w), publicPlayer(p), (*Mind)(mind))
		},
	}}
}

// FillTo returns a bot that keeps each room at this many players while a person has a seat, and gives
// up a seat whenever someone joins. A page's ?bots=0 opens a room without.
func (b *Bot[I]) FillTo(players int) *Bot[I] {
	changed := *b
	changed.rules.Fill = players
	return &changed
}

// StandingIn returns a bot that also plays for a dropped player, until that player is back.
func (b *Bot[I]) StandingIn() *Bot[I] {
	changed := *b
	changed.rules.StandIn = true
	return &changed
}

func (b *Bot[I]) addTo(g *world.Game) error {
	return errors.Join(checkRange("the bot's FillTo", b.rules.Fill, 0, g.MaxPlayers), g.AddBot(b.rules, b.mind))
}

func (w *World) needBot(difficulty Difficulty) {
	if w.core().Game.Bot == nil || difficulty < Easy || difficulty > Hard {
		panic("tickwire: a bot needs Game.Bot to be set, and to be Easy, Normal or Hard")
	}
}

// AddBot seats a bot by the next tick, if a seat is free. It stays until it is kicked.
func (w *World) AddBot(difficulty Difficulty) {
	if w.needBot(difficulty); w.core().ServerOnly("adds a bot") {
		settings := w.core().Settings() // no client is sent it, so nothing is marked
		settings.NewBots = append(settings.NewBots, difficulty)
	}
}

// FillWithBots changes, for this room, how many players [Bot.FillTo] keeps it at, and how well the
// bots that fill it or stand in play. It does not fill a room that was opened without bots.
func (w *World) FillWithBots(players int, difficulty Difficulty) {
	w.needBot(difficulty)
	w.core().FillWithBots(players, difficulty)
}

// IsBot reports whether the seat belongs to a bot.
func (p *Player) IsBot() bool { return p.entity().Player().Bot != 0 }

// Difficulty returns how well a bot in this seat should play.
func (p *Player) Difficulty() Difficulty {
	if p.IsBot() {
		return p.entity().Player().Bot
	}
	return p.entity().World.Settings().BotDifficulty
}
