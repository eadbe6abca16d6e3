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
	Options = driver.Options
	// Conditions describe a bad network.
	Conditions = netsim.Conditions
	// Stats describes a client's link, and how well it is being hidden.
	Stats = replica.Stats
	// Netcode holds the switches for the techniques that hide the network.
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
