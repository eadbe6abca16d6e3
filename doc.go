// Package tickwire is what a game's rules import.
//
// A game is a [Game] value: a few hooks, and a list of the parts that they use. The parts are
// plain structs, declared with [NewKind], [NewState], [NewLevel], [NewEvent] and their like.
// The same package runs on the server, as the authority, and in the browser, to predict.
//
// Rules keep all their state in the [World], never block, and do no I/O: see [Service] for that.
// One goroutine runs a room, so rules need no locks. Nothing that a hook is given (a *World,
// a *Player, a pointer from Edit) may be kept after it returns; keep an [ID] instead.
//
// # Field tags
//
// A `net` tag says how a field is sent. It applies to everything inside the field.
//
//	step=1/16    others draw it to this precision: in units, or in turns for a geom.Angle
//	min=0,max=9  its range, which a number in an input must have
//	len=16       the most characters in a string or elements in a slice
//	wrap         this vector wraps round with the world: see World.SetWrap
//	hold         this input keeps its value while the player is away
//	owner        only the entity's owner receives it
//	-            it never leaves the server
package tickwire
