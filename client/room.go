package client

import (
	"context"
	"errors"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/driver"
	"github.com/tickwire/tickwire/internal/replica"
)

// A Room is one player's, or spectator's, place in a game whose input is I.
type Room[I any] driver.Handle

func (r *Room[I]) player() *driver.Player { return (*driver.Handle)(r).Player() }

// Update runs one frame, for every player on the connection, and returns [Room.Err].
// Arrivals are reported first, then events and replies, then departures.
func (r *Room[I]) Update() error {
	r.player().Update()
	return r.Err()
}

// Run calls Update and then frame 60 times a second, until the context or the room ends.
// Then it leaves.
func (r *Room[I]) Run(ctx context.Context, frame func()) error {
	defer r.Leave()
	ticker := time.NewTicker(time.Second / 60)
	defer ticker.Stop()
	for r.Update() == nil {
		frame()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
	}
	return r.Err()
}

// Input says what the controls are doing, until it is called again. Values are brought within
// their ranges, and a press that is shorter than a tick still counts once.
func (r *Room[I]) Input(input I) {
	p := r.player()
	*(*I)(p.Input) = input
	p.View.SetInput(p.Input)
}

// Leave gives up the seat at once. For the last player on a connection, it waits for that to close.
func (r *Room[I]) Leave() {
	p := r.player()
	if p.View.Leave(); p.Session.State == replica.Closed {
		p.Network.Wait()
	} else {
		p.Flush()
	}
}

// Err returns the [*Error] that says why the room has ended for this player, or nil.
// A lost connection is not the end: the client comes back by itself while its seat is held.
func (r *Room[I]) Err() error {
	if err := r.player().View.Err; err != nil {
		return err
	}
	return nil
}

// AddPlayer asks for another seat on the same connection. The result takes part in every Update,
// and is of use once it is [Room.Ready].
func (r *Room[I]) AddPlayer(name string) (*Room[I], error) {
	view := r.player().Session.AddView(name, false)
	if view == nil {
		return nil, errors.New("client: the connection has closed, or already holds 8 players")
	}
	return (*Room[I])(r.player().Add(view).Handle()), nil
}

// Ready reports whether there has been a world to draw.
func (r *Room[I]) Ready() bool { return r.player().View.Ready() }

// Code returns what others can join the room by.
func (r *Room[I]) Code() string { return r.player().Session.Room }

// Me returns this client's player, or nil for a spectator.
func (r *Room[I]) Me() *tickwire.Player {
	view := r.player().View
	return (*tickwire.Player)(view.World.Seat(view.Seat).Handle())
}

// World returns the newest state that this client has, with its own entities as predicted.
// Read it through the game's kinds and other parts, and never write to it.
func (r *Room[I]) World() *tickwire.World {
	return (*tickwire.World)(r.player().View.World.Handle())
}

// Tick returns the tick, with its fraction, that interpolated entities are drawn at.
func (r *Room[I]) Tick() float64 { return r.player().View.Tick() }

// ServerTick returns the estimate of the server's tick as of the last Update.
func (r *Room[I]) ServerTick() float64 { return r.player().View.ServerTick() }

// Stats returns the present figures for the link.
func (r *Room[I]) Stats() Stats { return r.player().View.Stats() }

// Netcode returns the switches, which can be changed between updates.
func (r *Room[I]) Netcode() *Netcode { return &r.player().View.Settings }

func pointer[T any](value T) unsafe.Pointer { return unsafe.Pointer(&value) }
