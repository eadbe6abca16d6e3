package mesh

import (
	"context"
	"encoding/json"
	"time"
)

// Refresh is how often a listing or a record must be written again, even if it has not changed.
const Refresh = 3 * time.Minute

// A Listing is what every server knows of a room.
type Listing struct {
	Code   string `json:"-"`
	Game   string `json:"game"`
	Server string `json:"server"`
	// Epoch counts the room's changes of server, so that a former one cannot list it back.
	Epoch      int    `json:"epoch,omitempty"`
	Hidden     bool   `json:"hidden,omitempty"` // from lists and quick play
	Ended      bool   `json:"ended,omitempty"`  // and its results may not be stored yet
	Open       bool   `json:"open,omitempty"`   // a newcomer can take a seat
	NoBots     bool   `json:"noBots,omitempty"`
	Players    int    `json:"players,omitempty"`
	Spectators int    `json:"spectators,omitempty"`
	Phase      int    `json:"phase,omitempty"`
	Options    []byte `json:"options,omitempty"` // encoded as in a hello
}

type listed struct {
	Listing
	owner  *peer
	seenAt time.Time
	at     int // in its game's public list
	// rescued is set, by the sweep alone, once the room's results are on their way to the database.
	rescued func() bool
}

// List tells every server of a room here.
func (m *Mesh) List(ctx context.Context, listing Listing) error {
	listing.Server = m.ID
	return m.put(ctx, Rooms, listing.Code, listing)
}

// Unlist removes a room from the directory.
func (m *Mesh) Unlist(ctx context.Context, code string) error { return m.put(ctx, Rooms, code, nil) }

func (m *Mesh) noteRoom(code string, value []byte) {
	next := &listed{seenAt: time.Now()}
	present := json.Unmarshal(value, &next.Listing) == nil
	m.mu.Lock()
	old := m.listings[code]
	if outdated := present && old != nil && next.Epoch < old.Epoch; !outdated {
		if old != nil {
			m.remove(old)
		}
		if present {
			next.Code, next.owner = code, m.peer(next.Server)
			m.add(next)
		}
	}
	m.mu.Unlock()
	if old != nil && old.Server == m.ID && next.Server != m.ID {
		m.config.Disputed(code)
	}
}

func (m *Mesh) add(l *listed) {
	if m.listings[l.Code] = l; !l.Hidden {
		l.at, m.public[l.Game] = len(m.public[l.Game]), append(m.public[l.Game], l)
	}
}

func (m *Mesh) remove(l *listed) {
	if delete(m.listings, l.Code); !l.Hidden {
		public := m.public[l.Game]
		last := public[len(public)-1]
		public[l.at], last.at, public[len(public)-1] = last, l.at, nil
		m.public[l.Game] = public[:len(public)-1]
	}
}

// forgetListings drops those whose removal this server has missed.
func (m *Mesh) forgetListings(before time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.listings {
		if l.seenAt.Before(before) {
			m.remove(l)
		}
	}
}

// Find returns the listing of a room on another server that is alive, with that server.
func (m *Mesh) Find(code string) (Listing, Server, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l := m.listings[code]; l != nil && l.Server != m.ID && l.owner.health() == Alive {
		return l.Listing, l.owner.Server, true
	}
	return Listing{}, Server{}, false
}

// Public visits each public room of a game on the other servers that are alive. Neither argument
// of visit may be kept, and it must not call the mesh.
func (m *Mesh) Public(game string, visit func(*Listing, *Server)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	self := m.peer(m.ID)
	for _, l := range m.public[game] {
		if l.owner != self && l.owner.health() == Alive {
			visit(&l.Listing, &l.owner.Server)
		}
	}
}

// sweep has one server unlist the rooms of the dead, and rescue their results. The records stay,
// since a room is taken over only when a player asks for it: a server that has merely lost the bus
// still has its players, and must keep their matches.
func (m *Mesh) sweep(ctx context.Context) {
	for _, l := range m.orphans() {
		if l.rescued == nil {
			record, err := m.Load(ctx, l.Code)
			if err != nil {
				return
			}
			l.rescued = m.config.Rescue(record)
		}
		// Until then the listing stays, for the next sweeper if this one dies too.
		if l.rescued() && m.Unlist(ctx, l.Code) != nil {
			return
		}
	}
}

func (m *Mesh) orphans() (found []*listed) {
	m.mu.Lock()
	defer m.mu.Unlock()
	anyDead := false
	for _, p := range m.peers {
		if anyDead = anyDead || p.health() == Dead; p.health() == Alive && p.ID < m.ID {
			return nil
		}
	}
	if !anyDead {
		return nil
	}
	for _, l := range m.listings {
		if l.owner.health() == Dead {
			l.owner.missed = deadAfter + 1 // not to be forgotten while it has rooms
			found = append(found, l)
		}
	}
	return found
}
