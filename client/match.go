package client

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/world"
)

// A ChatLine is one thing that a player said. Its fields are Seat, Name and Text.
type ChatLine = world.ChatLine

func request[T, I any](r *Room[I], name string, value T, done func(error)) {
	call(r, name, value, func(_ struct{}, err error) {
		if done != nil {
			done(err)
		}
	})
}

// Start starts the match, which only the host can. Like Kick, Rematch and Say, it gives its outcome
// to done, which may be nil, in a later Update, and panics if the game lacks the feature.
func (r *Room[I]) Start(done func(error)) { request(r, world.StartCall, struct{}{}, done) }

// Kick removes a player from the room, which only the host can.
func (r *Room[I]) Kick(player tickwire.ID, done func(error)) {
	request(r, world.KickCall, player, done)
}

// Rematch votes for another match, which starts when everyone has.
func (r *Room[I]) Rematch(done func(error)) { request(r, world.ReadyCall, world.Results, done) }

// Say says something to the room.
func (r *Room[I]) Say(text string, done func(error)) { request(r, world.SayCall, text, done) }

// OnChat adds a handler for what players say.
func (r *Room[I]) OnChat(handle func(ChatLine)) { on(r, world.ChatEvent, handle) }
