// Package operator is what a server shows to those who run it, and lets them do. Package server
// implements it, and package admin puts it on the web.
package operator

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// The bounds of one answer, which keep it far below the megabyte that NATS carries.
const (
	MostRooms   = 1000
	MostPlayers = 500
)

// An Operator acts on a server and on the rest of its cluster.
type Operator interface {
	// Ready returns why a load balancer should pass this server by, or nil. A full one is ready, since
	// it lets players return, and sends newcomers elsewhere or tells them why not.
	Ready() error
	// Counts returns this server's totals since it started.
	Counts() Counts
	// Servers describes each server, with its samples from a time ago.
	Servers(ctx context.Context, history time.Duration) []Server
	// Rooms leaves out those of a server that does not answer.
	Rooms(ctx context.Context, query RoomQuery) Rooms
	// Players returns those in a room whose names hold a text.
	Players(ctx context.Context, room, search string) (Players, error)
	Kick(ctx context.Context, room string, player int64) error
	Close(ctx context.Context, room string) error
	// Drain returns once the server has begun to.
	Drain(ctx context.Context, server string) error
	// Peers returns the URLs of the cluster's other servers, with those that have lately stopped.
	Peers() []string
	// PeerWith returns the URL of a server in the cluster that may have a web file which this one lacks:
	// one whose builds differ and, if wanted is set, that has the page or schema with that version.
	PeerWith(wanted string) string
}

// Counts is what metrics are made of.
type Counts struct {
	Server
	Games map[string]GameCounts
}

// GameCounts covers all of one game's rooms on one server.
type GameCounts struct {
	Rooms, Players, Spectators      int
	Opened, MovedIn, MovedOut, Lost int64
	Ticks, LateTicks                int64
	BytesIn, BytesOut               int64
	TickTime                        time.Duration
	// TicksWithin counts the ticks that took at most each number of seconds.
	TicksWithin map[float64]uint64
}

// A Server is how one stands now.
type Server struct {
	ID string `json:"id"`
	// URL is empty outside a cluster.
	URL             string   `json:"url"`
	Silent          bool     `json:"silent"` // it did not answer, and the rest is from its lease
	Draining        bool     `json:"draining"`
	Full            bool     `json:"full"`
	InTouch         bool     `json:"inTouch"` // with the cluster
	Servers         int      `json:"servers"` // that it takes to be alive
	Rooms           int      `json:"rooms"`
	Connections     int      `json:"connections"`
	ResultsWaiting  int      `json:"resultsWaiting"`
	ProgressWaiting int      `json:"progressWaiting"`
	History         []Sample `json:"history"`
}

// A Sample covers the time since the one before.
type Sample struct {
	// Age is in seconds, so that the servers' clocks need not agree.
	Age     float64 `json:"age"`
	Rooms   int     `json:"rooms"`
	Players int     `json:"players"`
	Rates
}

// Rates are for each second.
type Rates struct {
	Ticks     float64 `json:"ticks"`
	LateTicks float64 `json:"lateTicks"`
	Busy      float64 `json:"busy"` // seconds spent in ticks
	BytesIn   float64 `json:"bytesIn"`
	BytesOut  float64 `json:"bytesOut"`
}

// Add sums rates.
func (r *Rates) Add(other Rates) {
	*r = Rates{r.Ticks + other.Ticks, r.LateTicks + other.LateTicks, r.Busy + other.Busy, r.BytesIn + other.BytesIn, r.BytesOut + other.BytesOut}
}

// A Room is one line of a list.
type Room struct {
	Code       string `json:"code"`
	Game       string `json:"game"`
	Server     string `json:"server"`
	Phase      string `json:"phase"`
	Private    bool   `json:"private"`
	Players    int    `json:"players"`
	Spectators int    `json:"spectators"`
	Rates
}

// A RoomQuery asks for the first rooms in an order.
type RoomQuery struct {
	Server string // empty for all
	Search string // part of a code or of a game's name
	Order  string // "tick", "traffic" or "code"; otherwise by players
	Limit  int
}

// Rooms is the first of Total rooms.
type Rooms struct {
	Total int    `json:"total"`
	Rooms []Room `json:"rooms"`
}

// First sorts rooms, and returns as many as the query wants.
func (q RoomQuery) First(rooms []Room) []Room {
	weight := func(r *Room) float64 {
		switch q.Order {
		case "tick":
			return r.Busy / max(r.Ticks, 1e-9)
		case "traffic":
			return r.BytesOut
		case "code":
			return 0
		}
		return float64(r.Players)
	}
	slices.SortFunc(rooms, func(a, b Room) int { return cmp.Or(cmp.Compare(weight(&b), weight(&a)), cmp.Compare(a.Code, b.Code)) })
	return rooms[:min(len(rooms), max(q.Limit, 0), MostRooms)]
}

// A Player is one seat of a room.
type Player struct {
	ID      int64  `json:"id"`
	Seat    int    `json:"seat"`
	Name    string `json:"name"`
	Score   int    `json:"score"`
	Bot     bool   `json:"bot"`
	Dropped bool   `json:"dropped"`
}

// Players is the first of Total players.
type Players struct {
	Total   int      `json:"total"`
	Players []Player `json:"players"`
}

// HandleHealth adds liveness and readiness to a mux. Neither depends on NATS or the database, since
// matches go on without them.
func HandleHealth(mux *http.ServeMux, o Operator) {
	for pattern, check := range map[string]func() error{"GET /healthz": func() error { return nil }, "GET /readyz": o.Ready} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			if err := check(); err != nil {
				http.Error(w, err.Error(), http.StatusServiceUnavailable)
			} else {
				fmt.Fprintln(w, "ok")
			}
		})
	}
}
