package server

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	// codeLetters leaves out those that are easily taken for another, and the vowels that make words.
	codeLetters = "BCDFGHJKMNPQRSTVWXYZ23456789"
	codeLength  = 6
	// recentlyClosed is how many codes are remembered, to tell "closed" from "never existed".
	recentlyClosed = 4096
)

type game struct {
	*world.Game
	wasm   string
	public []*Room // guarded by the directory
	tally  tally
}

var (
	errNoRoom     = wire.Fail(wire.UnknownRoom, "there is no room with that code")
	errRoomClosed = wire.Fail(wire.Closed, "that room has closed")
	errStopping   = wire.Fail(wire.Shutdown, "the server is stopping")
)

func otherGame(name string) *wire.Error {
	return wire.Fail(wire.UnknownRoom, "that code is for a room of "+name)
}

// The directory finds rooms. A room tells it of changes through atomics, never through the lock.
type directory struct {
	limit    int
	mu       sync.Mutex
	rooms    map[string]*Room
	ended    []string
	closed   bool
	draining bool // set by closing too
}

func normalizeCode(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' {
			return -1
		}
		return unicode.ToUpper(r)
	}, code)
}

// add lists a room, and gives it a code if it has none. The lock must be held.
func (d *directory) add(r *Room) *wire.Error {
	switch {
	case d.draining:
		return errStopping
	case d.rooms[r.code] != nil:
		return wire.Fail(wire.ServerFull, "the server already has a room with that code")
	case len(d.rooms) >= d.limit:
		return wire.Fail(wire.ServerFull, "the server has no place for another room")
	case d.rooms == nil:
		d.rooms = map[string]*Room{}
	}
	for r.code == "" || d.rooms[r.code] != nil {
		code := make([]byte, codeLength)
		_, _ = rand.Read(code) // never fails
		for i, b := range code {
			code[i] = codeLetters[int(b)%len(codeLetters)]
		}
		r.code = string(code)
	}
	if d.rooms[r.code] = r; !r.private {
		r.listedAt, r.game.public = len(r.game.public), append(r.game.public, r)
	}
	return nil
}

func (d *directory) remove(r *Room) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.rooms, r.code)
	if !r.left.Load() {
		d.ended = append(d.ended[max(0, len(d.ended)+1-recentlyClosed):], r.code)
	}
	if public := r.game.public; !r.private {
		last := public[len(public)-1]
		public[r.listedAt], last.listedAt, public[len(public)-1] = last, r.listedAt, nil
		r.game.public = public[:len(public)-1]
	}
}

// find returns the room with a code, of one game or, with nil, of any.
func (d *directory) find(g *game, code string) (*Room, *wire.Error) {
	code = normalizeCode(code)
	d.mu.Lock()
	defer d.mu.Unlock()
	switch r := d.rooms[code]; {
	case r != nil && (g == nil || r.game == g):
		return r, nil
	case r != nil:
		return nil, otherGame(r.game.Name)
	case slices.Contains(d.ended, code):
		return nil, errRoomClosed
	case d.closed:
		return nil, errStopping
	default:
		return nil, errNoRoom
	}
}

func (d *directory) get(code string) *Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[code]
}

func (d *directory) count() (rooms int, draining bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.rooms), d.draining
}

func (d *directory) drain() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.draining = true
}

// fullest returns the public room that quick play should fill next, or nil. The lock must be held.
func (g *game) fullest(hello *wire.Message) (best *Room) {
	most := int32(-1)
	for _, r := range g.public {
		taken := r.taken.Load()
		if taken > most && (hello.Spectate || r.hasSeat(taken)) && !r.hidden() && g.suits(hello, r.noBots, r.options) {
			best, most = r, taken
		}
	}
	return best
}

func (g *game) suits(hello *wire.Message, noBots bool, options string) bool {
	return (noBots == hello.NoBots || g.Bot == nil) && (len(hello.Payload) == 0 || options == string(hello.Payload))
}

func (d *directory) all() []*Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.rooms))
}

// close refuses new rooms, and returns those that are open.
func (d *directory) close() []*Room {
	d.mu.Lock()
	d.closed, d.draining = true, true
	d.mu.Unlock()
	return d.all()
}
