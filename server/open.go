package server

import (
	"crypto/rand"
	"errors"
	"runtime/debug"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// An empty room waits a little, for a player who is reloading or a friend who is on the way.
	linger = 10 * time.Second
	// One that host code opened waits longer for its first player.
	firstLinger = 10 * time.Minute
	// Rooms tick at a few shared instants, since waking the process costs as much as a small room.
	tickPhases = 2
	places     = 256 // in the order of one instant
)

type opening struct {
	private, byHost, noBots bool
	options                 unsafe.Pointer
	saved, inherited        []byte
}

// parseOptions runs the game's check, which is rules code that any client can reach.
func (s *Server) parseOptions(g *game, data []byte) (options unsafe.Pointer, err error) {
	defer func() {
		if value := recover(); value != nil {
			s.log.Error("the rules panicked", "game", g.Name, "in", "the check of the options", "panic", value, "stack", string(debug.Stack()))
			err = errors.New("the options could not be checked because of an error in the game's rules")
		}
	}()
	return g.ParseOptions(data)
}

// open starts a new room. The directory's lock must be held.
func (s *Server) open(g *game, o opening) (*Room, *wire.Error) {
	r, err := s.newRoom(g, o)
	if err != nil {
		return nil, wire.Fail(wire.BadOptions, err.Error())
	} else if why := s.start(r); why != nil {
		return nil, why
	}
	g.tally.opened.Add(1)
	return r, nil
}

func (s *Server) newRoom(g *game, o opening) (r *Room, err error) {
	r = &Room{server: s, game: g, inbox: make(chan func(), 64), wake: make(chan struct{}, 1), done: make(chan struct{})}
	r.place = time.Duration(s.places.Add(1)%places) * time.Microsecond
	config := room.Config{
		Game: g.Game, Host: roomHost{r}, Private: o.private, NoBots: o.noBots, Options: o.options,
		Saved: o.saved, Inherited: o.inherited, Strict: s.config.Dev, Lenient: s.config.Dev,
		Datagrams: s.config.WebTransport == WebTransportOn, Linger: linger, FirstLinger: linger,
	}
	if o.byHost {
		config.FirstLinger = firstLinger
	}
	if s.mesh != nil {
		r.keeper, config.Others = &keeper{room: r, changed: make(chan struct{}, 1)}, s.someOthers
	}
	if o.inherited != nil { // for the log, which may hear of dropped fields at once
		label, _ := room.ReadLabel(o.inherited)
		r.code = label.Code
	}
	_, _ = rand.Read(config.Seed[:]) // never fails
	if r.core, err = room.New(config, firstTick(g)); err != nil {
		return nil, err
	}
	if r.private, r.noBots = r.core.Private, r.core.NoBots; g.Options != nil {
		r.options = string(g.Options.Kind.Type.Marshal(r.core.ChosenOptions(), schema.Sent))
	}
	return r, nil
}

// start lists a room and runs it. The directory's lock must be held.
func (s *Server) start(r *Room) *wire.Error {
	if why := s.directory.add(r); why != nil {
		return why
	}
	r.core.Code = r.code
	r.publish(0)
	for _, opened := range s.onOpen {
		opened(r)
	}
	if k := r.keeper; k != nil {
		if k.claim == nil {
			k.claim = s.mesh.Claim(r.code)
		}
		s.keepers.Go(k.run)
	}
	s.running.Add(1)
	go r.run()
	return nil
}

func firstTick(g *game) time.Duration {
	ticks := g.Ticks(socket.Now()) * tickPhases
	return g.Duration(int64(ticks)+1) / tickPhases
}
