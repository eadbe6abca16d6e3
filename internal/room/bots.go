package room

import (
	"slices"
	"strconv"
	"time"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// isHouseBot reports whether the room itself plays this view's seat.
func (v *view) isHouseBot() bool { return v.player != nil && v.player.Player().House }

func (v *view) isFiller() bool { return v.player != nil && v.player.Player().Filler }

func (r *Room) fillers() (n int) {
	for _, v := range r.views {
		if v.isFiller() {
			n++
		}
	}
	return n
}

// playing counts the seats that somebody plays. A reload is too short to count as an absence.
func (r *Room) playing() (n int) {
	const absence = 3 * time.Second
	for _, v := range r.views {
		away := v.dropped && r.now-(v.heldUntil-r.Game.SeatHold) > absence
		if v.player != nil && (!away || r.Game.Bot.StandIn) {
			n++
		}
	}
	return n
}

// seatBots seats those that the rules asked for, and then keeps the room filled.
func (r *Room) seatBots() {
	w := r.world
	if r.Game.Bot == nil {
		r.unseatFirst((*view).isHouseBot) // left by an earlier build, and nothing can play it now
		return
	}
	settings := w.Settings()
	for i := 0; i < len(settings.NewBots); i++ {
		if r.giveWay(); w.Players().Len() < r.Game.MaxPlayers {
			r.addBot(settings.NewBots[i], false)
		}
	}
	settings.NewBots = nil
	company := slices.ContainsFunc(r.views, func(v *view) bool { return v.player != nil && !v.isHouseBot() })
	switch players := r.playing(); {
	case !company:
		for range r.fillers() {
			r.removeFiller()
		}
	case !w.Joinable() && w.Match().Phase != world.Loading:
	case players > settings.BotFill:
		r.removeFiller()
	default:
		for range min(settings.BotFill-players, r.Game.MaxPlayers-w.Players().Len()) {
			r.addBot(settings.BotDifficulty, true)
		}
	}
}

// giveWay frees a seat for a newcomer if a bot is only filling it.
func (r *Room) giveWay() {
	if r.Game.Bot == nil {
		return
	}
	if w := r.world; r.playing() >= w.Settings().BotFill || w.Players().Len() >= r.Game.MaxPlayers {
		r.removeFiller()
	}
}

func (r *Room) removeFiller() {
	if spare := r.world.SpareFiller(); spare != nil {
		r.unseatFirst(func(v *view) bool { return v.player == spare })
	}
}

func (r *Room) unseatFirst(match func(*view) bool) {
	if i := slices.IndexFunc(r.views, match); i >= 0 {
		r.unseat(r.views[i], nil)
	}
}

func (r *Room) addBot(difficulty world.Difficulty, filler bool) {
	player := r.world.AddPlayer(func(seat int) string { return "Bot " + strconv.Itoa(seat+1) })
	p := player.Player()
	p.Bot, p.House, p.Filler = difficulty, true, filler
	r.world.Identify(player, world.Identity{})
	if r.join(r.addView(player)) != nil && filler {
		r.world.EditSettings().BotFill = 0 // or the rules would be asked again at every tick
	}
}

// think queues the input of a bot, as a client would have sent it.
func (r *Room) think(v *view) {
	w, q := r.world, &v.inputs
	if v.player == nil || !v.isHouseBot() && (!v.dropped || !r.Game.Bot.StandIn) || !w.Playing(w.Tick) {
		return
	}
	w.Think(v.player, w.Tick, w.Mind(v.player), r.input)
	q.waiting = q.waiting[:0]
	for q.received() < w.Tick {
		q.addNeutral(r.Game.Input)
	}
	words := q.waiting[len(q.waiting)-len(q.last):]
	r.Game.Input.Load(rows.Row{Words: words}, r.input, nil, func(*schema.Type) {})
}
