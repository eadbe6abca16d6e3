package world

import (
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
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
	w.step.source.Seed(^player.Player().Seed, uint64(tick)*0x9e3779b97f4a7c15)
	w.Game.Bot.Think(w, player, mind, input)
}

// censors reports whether reads must be cut down to what the thinking bot may know.
func (w *World) censors() bool { return w.thinker != nil && w.Predictor == nil }

// Readable reports whether the running rules may know of an entity.
func (w *World) Readable(e *Entity) bool {
	return !Serves || !w.censors() || !e.Kind.Sight.Restricted || w.thinkerSees(e)
}

func (w *World) thinkerSees(e *Entity) bool {
	thinker := w.thinker
	w.thinker = nil // a sight function reads the whole world
	defer func() { w.thinker = thinker }()
	return w.Sees(thinker, e)
}

// censored returns an entity's value without what the thinking bot's seat is not sent.
func (w *World) censored(e *Entity) unsafe.Pointer {
	k, thinker := e.Kind, w.thinker
	if !k.Secretive && !k.Masked {
		return e.Value
	}
	value, audience := w.tables[k.Index].spare.Value, schema.Everyone
	if e.Owner == thinker.Owner {
		audience = schema.Owner
	}
	k.Type.Copy(value, e.Value)
	k.Type.Blank(value, audience, func(*schema.Type) bool { return true })
	if k.Masked {
		w.thinker = nil
		w.Mask(thinker, k.Type, value)
		w.thinker = thinker
	}
	return value
}

// KnownLevel returns the level as the running rules may know it.
func (w *World) KnownLevel() unsafe.Pointer {
	if !Serves || !w.censors() {
		return w.Level
	}
	if w.sentLevel == nil {
		w.sentLevel, _ = w.Game.Level.Unmarshal(w.Game.Level.Marshal(w.Level, schema.Sent), schema.Sent)
	}
	return w.sentLevel
}

// Lookup returns the entity of a kind with an id, if the running rules may know of it, or nil.
func (w *World) Lookup(k *Kind, id ID) *Entity {
	if e := w.All(k).Find(id); e != nil && w.Readable(e) {
		return e
	}
	return nil
}

// Count returns how many entities of a kind the running rules may know of.
func (w *World) Count(k *Kind) (n int) {
	if !Serves || !w.censors() {
		return w.All(k).Len()
	}
	for e := range w.All(k).All {
		if w.Readable(e) {
			n++
		}
	}
	return n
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
