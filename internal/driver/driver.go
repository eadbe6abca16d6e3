// Package driver runs the client core for Go programs, over real sockets or a test's simulator.
package driver

import (
	"slices"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// A Network is a link that is polled, with the clock that goes with it.
type Network interface {
	replica.Link
	Now() time.Duration
	// Poll gives the session what has arrived, and Push sends on what the session has sent.
	Poll(*replica.Session)
	Push()
	// Wait returns when all the work that follows a Hangup is done.
	Wait()
}

// A Connection is a session and the players at its screen.
type Connection struct {
	Network Network
	Session *replica.Session
	players []*Player
}

// Connect dials, and returns the first player, who is not ready yet.
func Connect(config replica.Config, network Network) *Player {
	config.Link = network
	c := &Connection{Network: network, Session: replica.New(config, network.Now())}
	p := c.Add(c.Session.Views[0])
	if config.Hello.Bot != 0 {
		// A bot reads the newest state, so that is the moment that its shots must be judged at.
		p.mind, p.View.Settings.Interpolation = config.Game.Bot.Mind.Type.New(), replica.Newest
	}
	return p
}

// Add returns the player for a new view of the session.
func (c *Connection) Add(view *replica.View) *Player {
	kinds, messages := len(c.Session.Game.Kinds), len(c.Session.Game.Messages)
	p := &Player{
		Connection: c, View: view, Input: c.Session.Game.InputType.New(), Shown: make([][]*replica.Entity, kinds),
		Arrivals: make([][]func(*replica.Entity), kinds), Departures: make([][]func(*replica.Entity), kinds),
		Handlers: make([][]func(replica.Notice), messages), calls: map[int64]func(replica.Notice){},
	}
	p.handle.player = p
	c.players = append(c.players, p)
	return p
}

// Pump takes in what has arrived, moves the clocks on and sends what is due, but draws nothing.
func (c *Connection) Pump() {
	c.Network.Poll(c.Session)
	c.Session.Advance(c.Network.Now())
	c.Flush()
}

// Flush sends what is due.
func (c *Connection) Flush() {
	c.Session.Flush(c.Network.Now())
	c.Network.Push()
}

// Update is one frame for every player.
func (c *Connection) Update() {
	c.Pump()
	for _, p := range c.players {
		if p.View.Ready() || p.View.Err != nil {
			p.draw()
		}
	}
	c.players = slices.DeleteFunc(c.players, func(p *Player) bool { return p.ended && len(p.calls) == 0 })
	c.Flush()
}

// A Player is one view, with its callbacks.
type Player struct {
	*Connection
	View *replica.View
	// Input is room for an input, which saves an allocation each frame.
	Input unsafe.Pointer
	// These are indexed by kind, or by message.
	Shown                [][]*replica.Entity
	Arrivals, Departures [][]func(*replica.Entity)
	Handlers             [][]func(replica.Notice)

	calls   map[int64]func(replica.Notice)
	ended   bool // its last frame has been drawn
	loading int64
	mind    unsafe.Pointer // set if the game's bot plays this seat
	thought int64
	handle  Handle
}

// A Handle lets the client package define an opaque type over a Player.
type Handle struct{ player *Player }

// Player returns what the handle stands for.
func (h *Handle) Player() *Player { return h.player }

// Handle returns the player's one handle.
func (p *Player) Handle() *Handle { return &p.handle }

// Call sends a call, and gives its outcome to done in a later frame.
func (p *Player) Call(m *world.Message, request unsafe.Pointer, done func(replica.Notice)) {
	p.calls[p.View.Call(m, request)] = done
	if !slices.Contains(p.players, p) { // it has left, and needs one more frame to say so
		p.players = append(p.players, p)
	}
}

func (p *Player) draw() {
	p.ended = p.View.Err != nil
	frame := p.View.Draw()
	p.remove(frame.Replaced)
	for _, e := range frame.Arrived {
		p.Shown[e.Kind.Index] = append(p.Shown[e.Kind.Index], e)
	}
	for _, e := range frame.Arrived {
		for _, arrive := range p.Arrivals[e.Kind.Index] {
			arrive(e)
		}
	}
	for _, notice := range frame.Notices {
		p.announce(notice)
	}
	p.remove(frame.Departed)

	if p.mind != nil {
		p.think()
	}
	// A Go client has nothing to load.
	if match := p.View.World.Match(); match.Phase == world.Loading && match.Until != p.loading {
		p.loading = match.Until
		p.Call(p.Session.Game.MessageNamed(world.ReadyCall), unsafe.Pointer(new(world.Loading)), func(replica.Notice) {})
	}
}

// think runs the bot once for each input.
func (p *Player) think() {
	w, tick := p.View.World, p.View.InputTick()
	if me := w.Seat(p.View.Seat); me != nil && tick != p.thought && w.Playing(tick+1) {
		p.thought = tick
		w.Think(me, tick+1, p.mind, p.Input)
		p.View.SetInput(p.Input)
	}
}

func (p *Player) announce(notice replica.Notice) {
	handlers := p.Handlers[notice.Message.Index]
	switch {
	case notice.Type == wire.Reply:
		done := p.calls[notice.ID]
		delete(p.calls, notice.ID)
		done(notice)
	case notice.Type == wire.Call && len(handlers) == 0:
		p.View.Reply(notice.Message, notice.ID, nil, unanswered(notice.Message.Name))
	default:
		for _, handle := range handlers {
			handle(notice)
		}
	}
}

type unanswered string

func (name unanswered) Error() string { return "the client does not answer " + string(name) }

func (p *Player) remove(gone []*replica.Entity) {
	if len(gone) == 0 {
		return
	}
	for kind, shown := range p.Shown {
		if slices.ContainsFunc(gone, func(e *replica.Entity) bool { return e.Kind.Index == kind }) {
			p.Shown[kind] = slices.DeleteFunc(shown, func(e *replica.Entity) bool { return !e.Shown() })
		}
	}
	for _, e := range gone {
		for _, depart := range p.Departures[e.Kind.Index] {
			depart(e)
		}
	}
}
