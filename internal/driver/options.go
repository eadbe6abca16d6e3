package driver

import (
	"errors"

	"github.com/tickwire/tickwire/internal/netsim"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// Options say which room to join, and how. The zero value is quick play.
type Options struct {
	// Name is the player's name. The default is "Player" and a number.
	Name string
	// Room is the code of the room to join, in any letter case.
	Room string
	// Create opens a new room, which with Private is found only by its code.
	Create, Private bool
	// RoomOptions is a value of the type that the game gave NewOptions, for a new room.
	// Quick play then takes only a room that has the same.
	RoomOptions any
	// Spectate watches without a seat.
	Spectate bool
	// Token, if set, is the bearer token of the account to play as. Without it, nothing is recorded.
	Token string
	// Bot, if set, has the game's own bot play the seat, which is marked as a bot's.
	Bot world.Difficulty
	// NoBots asks for a room that bots do not fill.
	NoBots    bool
	Transport replica.Transport
	// Network, if set, is a bad network to play through.
	Network netsim.Conditions
}

// Config returns the session that the options ask for.
func (o Options) Config(game *world.Game, seed uint64) (replica.Config, error) {
	hello := wire.Message{Name: o.Name, Room: o.Room, Spectate: o.Spectate, Bot: int(o.Bot), NoBots: o.NoBots}
	if o.Bot != 0 && (game.Bot == nil || o.Bot > world.Hard) {
		return replica.Config{}, errors.New("to play as a bot, the game needs a Bot, and it must be Easy, Normal or Hard")
	}
	switch {
	case o.Create && o.Private:
		hello.Mode = wire.CreatePrivate
	case o.Create:
		hello.Mode = wire.CreatePublic
	case o.Room != "":
		hello.Mode = wire.ByCode
	}
	var err error
	hello.Payload, err = game.EncodeOptions(o.RoomOptions)
	return replica.Config{Game: game, Hello: hello, Transport: o.Transport, Seed: seed}, err
}
