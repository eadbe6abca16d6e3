package world

import (
	"reflect"
	"unsafe"
)

// A Difficulty is how well a bot plays. A person has none.
type Difficulty uint8

// The difficulties.
const (
	Easy Difficulty = iota + 1
	Normal
	Hard
)

// BotRules is a game's bot.
type BotRules struct {
	Fill    int
	StandIn bool
	Mind    *Kind
	Think   func(w *World, player *Entity, mind, input unsafe.Pointer)
}

// AddBot gives the game a bot, whose memory is a value of type mind that never leaves the server.
func (g *Game) AddBot(rules BotRules, mind reflect.Type) error {
	rules.Mind = &Kind{Builtin: true, Unsent: true}
	g.Bot = &rules
	return g.AddKind(&Decl{Name: "$mind"}, mind, rules.Mind)
}

// Mind returns the memory of the bot that plays a seat on the server.
func (w *World) Mind(player *Entity) unsafe.Pointer {
	k := w.Game.Bot.Mind
	e := w.Owned(k, player.Owner).First()
	if e == nil {
		e = w.Spawn(k, player.Owner)
		k.Type.Zero(e.Value)
	}
	return e.Value
}

// Think asks the bot for a seat's input. Meanwhile the world is as that seat's client would have
// it, and cannot be written to.
func (w *World) Think(player *Entity, tick int64, mind, input unsafe.Pointer) {
	w.thinker, w.step.active, w.step.tick = player, true, tick
	defer func() { w.thinker, w.step.active = nil, false }()
	w.step.seed(^player.Player().Seed)
	w.Game.Bot.Think(w, player, mind, input)
}

func (w *World) forbidThinker() {
	if w.thinker != nil {
		panic("tickwire: a bot may only read the world; it acts through the input that it returns")
	}
}

// FillWithBots changes how many players bots keep the room at, and how well they play.
func (w *World) FillWithBots(players int, difficulty Difficulty) {
	settings := w.EditSettings()
	if settings.BotDifficulty = difficulty; !settings.NoBots {
		settings.BotFill = min(max(players, 0), w.Game.MaxPlayers)
	}
	for e := range w.Players().All {
		if e.Player().Filler {
			(*Player)(w.Edit(e)).Bot = difficulty
		}
	}
}
