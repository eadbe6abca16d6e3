package room

import (
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/snapshot"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	// MaxSpectators is how many may watch one room.
	MaxSpectators = 2000
)

// A view is one pair of eyes in the room: a player's, with a seat and inputs, or a spectator's.
type view struct {
	session *session // nil for the room's own bots, and a player of a saved world
	index   int      // in the session
	player  *world.Entity
	seat    int
	sender  *snapshot.Sender // nil while nobody is there to send to
	inputs  inputQueue

	claimed   bool // the session's client knows of this view
	told      bool // a reliable message waits for a snapshot
	dropped   bool
	heldUntil time.Duration
}

func (v *view) connected() bool {
	return v.claimed && v.session.socket != nil && v.session.socket.closed == nil
}

func (v *view) budget(game *world.Game) int {
	if v.player == nil {
		return game.Budget
	}
	return v.player.Player().Budget
}

// Status is what a list of rooms says about one.
type Status struct {
	Players, Spectators int // without the bots that would give way
	Joinable            bool
	Phase               world.Phase
}

// Status counts the clients that have been attached and not yet greeted too.
func (r *Room) Status() Status { return r.status(r.arrivals) }

func (r *Room) status(waiting []*Socket) Status {
	w := r.world
	status := Status{Players: w.Players().Len(), Joinable: true}
	if w.Opened {
		status.Joinable, status.Phase = w.Joinable(), w.Match().Phase
	} else if r.Game.Match != nil {
		status.Phase = world.Waiting
	}
	if status.Spectators = max(0, len(r.views)-status.Players); r.Game.Bot != nil {
		status.Players -= r.fillers()
	}
	for _, s := range waiting {
		switch {
		case s.hello.Token != "":
		case s.hello.Spectate:
			status.Spectators++
		default:
			status.Players++
		}
	}
	return status
}

func (r *Room) hasPlace(spectate bool, waiting []*Socket) *wire.Error {
	switch status := r.status(waiting); {
	case spectate && status.Spectators >= MaxSpectators:
		return wire.Fail(wire.Full, "the room has no place for another spectator")
	case spectate:
	case !status.Joinable:
		return wire.Fail(wire.Started, "the match has already started")
	case status.Players >= r.Game.MaxPlayers:
		return wire.Fail(wire.Full, "the room is full")
	}
	return nil
}

func (r *Room) addView(player *world.Entity) *view {
	v := &view{player: player, seat: world.Nobody}
	if player != nil {
		v.seat, v.inputs = player.Owner, newInputQueue(r.Game, r.world.Tick-1)
	}
	r.views = append(r.views, v)
	return v
}

// seat gives a session a view, or hands back the one that it had before a reload.
func (r *Room) seat(session *session, index int, wish *wire.Message, identity world.Identity) *wire.Error {
	v := session.views[index]
	if v == nil {
		if why := r.hasPlace(wish.Spectate, nil); why != nil {
			return why
		}
		var player *world.Entity
		if !wish.Spectate {
			r.giveWay()
			player = r.world.AddPlayer(func(seat int) string { return world.PlayerName(wish.Name, seat) })
			player.Player().Bot = world.Difficulty(wish.Bot)
			r.world.Identify(player, identity)
		}
		v = r.addView(player)
		if why := r.join(v); why != nil {
			return why
		}
		v.session, v.index, session.views[index] = session, index, v
	}
	r.restore(v)
	v.claimed = true
	r.tell(session, wire.Message{Type: wire.Seat, View: index, Seat: v.seat})
	return nil
}

// join runs the hook. If that refuses or panics, the player leaves again at once.
func (r *Room) join(v *view) (why *wire.Error) {
	if v.player == nil {
		return nil
	}
	w := r.world
	w.AssignTeam(v.player)
	if !r.guard("Join", func() { r.Game.Join(w, v.player) }) {
		why = wire.Fail(wire.Crashed, "joining failed because of an error in the game's rules")
	} else if i := slices.IndexFunc(w.Kicks, func(k world.Kick) bool { return k.Player == v.player.ID }); i >= 0 {
		why = wire.Fail(wire.Kicked, w.Kicks[i].Reason)
	}
	if why != nil && !r.guard("Leave", func() { r.unseat(v, nil) }) {
		w.RemovePlayer(v.player)
	}
	return why
}

func (r *Room) drop(v *view) {
	if v.sender = nil; v.dropped {
		return
	}
	v.dropped, v.heldUntil = true, r.now+r.Game.SeatHold
	if v.player != nil && !v.player.Player().Dropped {
		(*world.Player)(r.world.Edit(v.player)).Dropped = true
		r.Game.Drop(r.world, v.player)
	}
}

// restore undoes drop. The inputs start over, since those that were waiting are out of date.
func (r *Room) restore(v *view) {
	v.inputs.restart()
	if !v.dropped {
		return
	}
	if v.dropped = false; v.player != nil {
		(*world.Player)(r.world.Edit(v.player)).Dropped = false
		r.Game.Return(r.world, v.player)
	}
}

// unseat ends a view. With a reason, it tells the client, and ends a session that has no other.
func (r *Room) unseat(v *view, why *wire.Error) {
	r.views = slices.DeleteFunc(r.views, func(other *view) bool { return other == v })
	if v.session != nil {
		v.session.views[v.index] = nil
	}
	if v.player != nil {
		r.postLastWords(v)
		r.Game.Leave(r.world, v.player)
		r.world.RemovePlayer(v.player)
	}
	switch {
	case why == nil || v.session == nil:
	case v.session.count() == 0:
		r.endSession(v.session, why)
	case v.claimed:
		r.tell(v.session, wire.Message{Type: wire.Unseat, View: v.index, Error: *why})
	}
}

func (r *Room) viewOf(player world.ID) *view {
	if i := slices.IndexFunc(r.views, func(v *view) bool { return v.player != nil && v.player.ID == player }); i >= 0 {
		return r.views[i]
	}
	return nil
}

func (r *Room) kick() {
	w := r.world
	for i := 0; i < len(w.Kicks); i++ {
		if v := r.viewOf(w.Kicks[i].Player); v != nil {
			r.unseat(v, wire.Fail(wire.Kicked, w.Kicks[i].Reason))
		}
	}
	w.Kicks = w.Kicks[:0]
}
