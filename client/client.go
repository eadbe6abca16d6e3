// Package client plays a game from a Go program: a bot, a load test, a native front end.
//
// It runs the same netcode as the browser. A [Room] works like a game loop: each [Room.Update]
// takes in what has arrived, runs the callbacks, and sends the input. Nothing happens between
// updates, so use a Room from one goroutine, and update it at least as often as the game ticks.
package client

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/driver"
	"github.com/tickwire/tickwire/internal/netsim"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/wire"
)

type (
	// Options say which room to join, and how. The zero value is quick play.
	//
	//	Name             the player's name
	//	Room             the code of a room to join
	//	Create, Private  open a new room, and keep it out of lists
	//	RoomOptions      a value of the type that the game gave NewOptions
	//	Spectate         watch without a seat
	//	Token            the bearer token of the account to play as
	//	Bot              a difficulty at which the game's own bot plays the seat
	//	NoBots           ask for a room that bots do not fill
	//	Transport        Automatic, WebSocket or WebTransport
	//	Network          the Conditions to play through
	Options = driver.Options
	// Conditions describe a bad network.
	//
	//	RoundTrip, Jitter         durations
	//	Loss, Duplicate, Reorder  shares of messages, from 0 to 1
	//	Burst                     the mean number of messages lost in a row
	//	Bandwidth                 bytes a second each way; zero means no limit
	Conditions = netsim.Conditions
	// Stats describes a client's link, and how well it is being hidden.
	//
	//	Connected, Datagrams, Fallback    the channel, and why it is not WebTransport
	//	RoundTrip, Jitter, Loss           the link
	//	InterpolationDelay, InputLead     how far others are behind, and the player ahead
	//	ClockOffset, ServerTime           the server's clock
	//	Corrections                       snapshots that put right an entity that is PredictedByOwner
	//	Snapshots, Frames, StarvedFrames  totals
	//	BytesDown, BytesUp                totals of the payload
	Stats = replica.Stats
	// Netcode holds the switches for the techniques that hide the network: Prediction,
	// Reconciliation, Extrapolation, LagCompensation, Interpolation and InputRate.
	Netcode = replica.Settings
	// An Error is why a join failed or a room ended. Its Reason is one of those in docs/protocol.md.
	Error = wire.Error
)

// The values of Options.Transport.
const (
	Automatic    = replica.Automatic // WebSocket until that stalls
	WebSocket    = replica.OrderedOnly
	WebTransport = replica.UseDatagrams
)

// The values of Netcode.Interpolation.
const (
	Adaptive        = replica.Adaptive
	Fixed           = replica.Fixed
	NoInterpolation = replica.Newest
)

// Join connects to the server at a URL such as "http://localhost:8080", and returns once there is
// a world to draw. Events wait for the first Update, so handlers can be added after it returns.
// The context covers only the joining. A refusal is an [*Error].
func Join[I any](ctx context.Context, server string, game tickwire.Game[I], options Options) (*Room[I], error) {
	compiled, err := game.Compile()
	if err != nil {
		return nil, err
	}
	config, err := options.Config(compiled, rand.Uint64())
	if err != nil {
		return nil, err
	}
	network, err := newSockets(server, compiled.Name)
	if err != nil {
		return nil, err
	}
	if options.Token != "" {
		if config.Hello.Ticket, err = fetchTicket(ctx, *network.home, options.Token); err != nil {
			return nil, err
		}
	}
	player := driver.Connect(config, network)
	if options.Network != (Conditions{}) {
		player.Session.Simulate(options.Network)
	}
	room := (*Room[I])(player.Handle())
	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	for player.Pump(); !room.Ready() && room.Err() == nil && ctx.Err() == nil; player.Pump() {
		<-ticker.C
	}
	if err = network.explain(room.Err()); err == nil && !room.Ready() {
		err = ctx.Err()
	}
	if err != nil {
		room.Leave()
		return nil, err
	}
	return room, nil
}
