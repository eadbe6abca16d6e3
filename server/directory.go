package server

import (
	"cmp"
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
	maxListed   = 100
	// recentlyClosed is how many codes are remembered, to tell "closed" from "never existed".
	recentlyClosed = 4096
)

type game struct {
	*world.Game
	wasm   string
	public []*Room // guarded by the directory
}

// The directory finds rooms. A room tells it of changes through atomics, never through the lock.
type directory struct {
	limit  int
	mu     sync.Mutex
	rooms  map[string]*Room
	ended  []string
	closed bool
}

func normalizeCode(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' {
			return -1
		}
		return unicode.ToUpper(r)
	}, code)
}

// add gives a room its code and lists it. The lock must be held.
func (d *directory) add(r *Room) *wire.Error {
	switch {
	case d.closed:
		return wire.Fail(wire.Shutdown, "the server is stopping")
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
	if d.ended = append(d.ended, r.code); len(d.ended) > recentlyClosed {
		d.ended = d.ended[1:]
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
		return nil, wire.Fail(wire.UnknownRoom, "that code is for a room of "+r.game.Name)
	case slices.Contains(d.ended, code):
		return nil, wire.Fail(wire.Closed, "that room has closed")
	default:
		return nil, wire.Fail(wire.UnknownRoom, "there is no room with that code")
	}
}

// fullest returns the public room that quick play should fill next, or nil. The lock must be held.
func (g *game) fullest(hello *wire.Message) (best *Room) {
	most := int32(-1)
	for _, r := range g.public {
		taken := r.taken.Load()
		if taken > most && (hello.Spectate || r.hasSeat(taken)) && !r.ending.Load() && r.suits(hello) {
			best, most = r, taken
		}
	}
	return best
}

func (r *Room) suits(hello *wire.Message) bool {
	return (r.noBots == hello.NoBots || r.game.Bot == nil) && (len(hello.Payload) == 0 || r.options == string(hello.Payload))
}

// listed returns the public rooms that a newcomer would want to see first.
func (d *directory) listed(g *game) []*Room {
	type ranked struct {
		room *Room
		rank int32
	}
	best := make([]ranked, 0, maxListed+1)
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, r := range g.public {
		rank := r.taken.Load()
		if r.hasSeat(rank) {
			rank += world.MaxSeats
		}
		if len(best) == maxListed && rank <= best[maxListed-1].rank || r.ending.Load() {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, rank, func(other ranked, rank int32) int { return cmp.Or(int(rank-other.rank), -1) })
		best = slices.Insert(best, at, ranked{r, rank})
		best = best[:min(len(best), maxListed)]
	}
	rooms := make([]*Room, len(best))
	for i := range best {
		rooms[i] = best[i].room
	}
	return rooms
}

func (d *directory) all() []*Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.rooms))
}

// close refuses new rooms, and returns those that are open.
func (d *directory) close() []*Room {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	return d.all()
}
