package mesh

import (
	"cmp"
	"encoding/json"
	"slices"
)

// A lease is counted in this server's own renewals that came back, and not in time. So neither a pause
// here nor an outage of the bus makes the others look dead, and no two clocks need to agree.
const (
	suspectAfter = 3 // its rooms leave the lists
	deadAfter    = 7 // others may take them
	forgetAfter  = 600
)

// A Server is what one says of itself.
type Server struct {
	ID          string           `json:"id"`
	URL         string           `json:"url"`
	Database    string           `json:"database"` // a fingerprint, which must be the same for all
	Beat        int64            `json:"beat"`
	Rooms       int              `json:"rooms"`
	Connections int              `json:"connections"`
	Draining    bool             `json:"draining,omitempty"`
	Full        bool             `json:"full,omitempty"`
	Games       map[string]Build `json:"games"`
}

// A Build is the version of a game that a server runs.
type Build struct {
	Schema uint64 `json:"schema,string"`
	Name   string `json:"name"`
}

// Load is what new rooms are placed by.
func (s Server) Load() int { return s.Rooms + s.Connections }

// A Health is what a server's lease says of it.
type Health int

// The healths.
const (
	Alive Health = iota
	Suspect
	Dead
)

type peer struct {
	Server
	missed int
}

func (p *peer) health() Health {
	switch {
	case p.missed >= deadAfter:
		return Dead
	case p.missed >= suspectAfter || p.URL == "":
		return Suspect
	}
	return Alive
}

// peer starts the count for a server that has only been heard of. The lock must be held.
func (m *Mesh) peer(id string) *peer {
	if m.peers[id] == nil {
		m.peers[id] = &peer{Server: Server{ID: id}}
	}
	return m.peers[id]
}

func (m *Mesh) noteServer(id string, value []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := m.peer(id)
	var said Server
	if json.Unmarshal(value, &said) != nil {
		p.missed = max(p.missed, deadAfter)
		return
	}
	if said.Beat > p.Beat {
		p.missed = 0
	}
	if p.Server = said; id != m.ID || said.Beat <= m.echoed {
		return
	}
	m.echoed = said.Beat
	m.unechoed.Store(0)
	for _, other := range m.peers {
		if other == p {
			continue
		}
		if other.missed++; other.missed == deadAfter && other.URL != "" {
			go m.config.Log.Warn("a server has stopped renewing its lease", "server", other.ID, "url", other.URL)
		} else if other.missed > forgetAfter {
			delete(m.peers, other.ID)
		}
	}
}

// Server returns what a server last said, and how its lease stands.
func (m *Mesh) Server(id string) (Server, Health) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := m.peer(id)
	return p.Server, p.health()
}

// Servers returns those that are alive, this one too, with the least loaded first. All servers
// see the same order, so players who come at the same moment meet in one new room.
func (m *Mesh) Servers() (alive []Server) {
	m.mu.Lock()
	for _, p := range m.peers {
		if p.health() == Alive {
			alive = append(alive, p.Server)
		}
	}
	m.mu.Unlock()
	slices.SortFunc(alive, func(a, b Server) int { return cmp.Or(a.Load()-b.Load(), cmp.Compare(a.ID, b.ID)) })
	return alive
}

// KnownURLs returns those of the other servers, alive or not, since one that has stopped may return.
func (m *Mesh) KnownURLs() (urls []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range m.peers {
		if p.ID != m.ID && p.URL != "" {
			urls = append(urls, p.URL)
		}
	}
	return urls
}
