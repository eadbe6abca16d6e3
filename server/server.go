// Package server runs games for players on the network.
//
// A [Server] is an http.Handler that serves the paths under /tickwire/. It mounts in any Go
// program, beside that program's own routes. All its methods are safe for concurrent use.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/datagram"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/recorder"
	"github.com/tickwire/tickwire/internal/socket"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/store"
)

// WebTransportMode says when clients move from WebSocket to datagrams.
type WebTransportMode int

// The modes. Datagrams also need [Server.ServeWebTransport].
const (
	WebTransportAuto WebTransportMode = iota // when their WebSocket stalls
	WebTransportOn                           // as soon as they can
	WebTransportOff                          // never
)

// Config describes a server. Only Games is required.
type Config struct {
	Games []tickwire.AnyGame
	// Logger gets each connection and its end, and every fault in the rules. Nil means slog's default.
	Logger *slog.Logger
	// Store keeps accounts, results and progress. Close it after the server. Nil means that everyone
	// plays as a guest, and nothing is kept.
	Store store.Store
	// DataFolder, if set, keeps from Close until the next New the running rooms, whose players then
	// return to them, and whatever the Store had not taken.
	DataFolder string
	// Cluster, from package cluster, shares rooms with other servers. They must share the Store too.
	// Close it after the server.
	Cluster mesh.Bus
	// PublicURL is where players reach this very server, such as "https://a.example.com". A cluster needs it.
	PublicURL string
	// AllowedOrigins lists the other sites whose pages may play here, such as "https://example.com",
	// or is "*" for all. The server's own pages, and clients that are not browsers, always may.
	AllowedOrigins []string
	// WebAssembly maps a game's name to the URL of its compiled rules, which browsers need.
	// The URL must change whenever the rules do. NAME.local maps to the build that plays replays.
	WebAssembly map[string]string
	// Dev logs what Control and Step do that a client cannot predict, which is slow. It also lets a
	// saved room go on without the fields that its game no longer has.
	Dev          bool
	WebTransport WebTransportMode
	// MaxRooms is the most rooms at once. Zero means 20,000.
	MaxRooms int
	// MaxConnections is the most clients at once, beyond which only those who return to a seat get in.
	// Zero means 20,000. Newcomers are refused too while most ticks run late.
	MaxConnections int
	// ReplayQuota is how many bytes of replays are kept. Zero means 1 GB; negative, none.
	ReplayQuota int64
	// MaxPerAddress is the most connections from one IP address, and a quarter of that is how many it
	// may open each second. Zero means 256, enough for a classroom; negative, no limit.
	MaxPerAddress int
}

// A Server holds the rooms of several games.
type Server struct {
	config    Config
	log       *slog.Logger
	games     map[string]*game
	routes    *http.ServeMux
	origins   origins
	addresses addresses
	capacity  capacity
	graphs    graphs
	directory directory
	datagrams *datagram.Listener
	services  sync.Map // *world.Message to service

	accounts *accounts.Service  // nil with no store
	recorder *recorder.Recorder // likewise
	identify atomic.Pointer[func(*http.Request) (User, error)]

	mesh       *mesh.Mesh // nil outside a cluster
	url        string
	others     others
	held       heldSeats
	adoptions  singleflight.Group
	complaints rate.Sometimes

	// onOpen runs for each room just before it starts, and onClose once all have ended.
	onOpen  []func(*Room)
	onClose []func()

	watchInterval time.Duration
	keepers       sync.WaitGroup
	places        atomic.Int64   // counts the rooms that have been given one
	running       sync.WaitGroup // rooms and handshakes
	chores        sync.WaitGroup // what rooms hand off, so as not to wait
	closing       chan struct{}
	roomsEnded    chan struct{}
	close         func() error
}

// New checks the games and returns a server, which must be closed.
func New(config Config) (*Server, error) { return newServer(config, time.Second) }

func newServer(config Config, watchInterval time.Duration) (*Server, error) {
	s := &Server{
		config: config, log: cmp.Or(config.Logger, slog.Default()), games: map[string]*game{},
		routes: http.NewServeMux(), datagrams: datagram.NewListener(), watchInterval: watchInterval,
		closing: make(chan struct{}), roomsEnded: make(chan struct{}),
	}
	s.addresses.limit, s.directory.limit = cmp.Or(config.MaxPerAddress, 256), cmp.Or(config.MaxRooms, 20_000)
	s.capacity.limit, s.complaints.Interval = int64(cmp.Or(config.MaxConnections, 20_000)), time.Second
	var err error
	if s.origins, err = parseOrigins(config.AllowedOrigins); err != nil {
		return nil, err
	}
	if len(config.Games) == 0 {
		return nil, errors.New("server: Config.Games is empty")
	}
	for _, declared := range config.Games {
		compiled, err := declared.Compile()
		if err != nil {
			return nil, err
		}
		if s.games[compiled.Name] != nil {
			return nil, fmt.Errorf("server: two games are named %q; rename one", compiled.Name)
		}
		s.games[compiled.Name] = &game{Game: compiled, wasm: config.WebAssembly[compiled.Name]}
	}
	if err := s.checkCluster(); err != nil {
		return nil, err
	}
	if err := s.openStore(); err != nil {
		return nil, err
	}
	s.routes.HandleFunc("GET /tickwire/games/{game}", s.forGame(s.describe))
	s.routes.HandleFunc("GET /tickwire/games/{game}/rooms", s.forGame(s.list))
	s.routes.HandleFunc("GET /tickwire/games/{game}/socket", s.connect)
	s.routes.HandleFunc("GET /tickwire/games/{game}/replays/{id}", s.serveReplay)
	s.recordReplays()
	s.close = sync.OnceValue(s.shutDown)
	s.addInspector()
	if err := s.joinCluster(); err != nil {
		s.mesh = nil
		return nil, errors.Join(err, s.Close())
	}
	s.chores.Go(s.watch) // not before, since it reads s.mesh
	if err := s.unpark(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case s.isReferred(r) && !s.admit(w, r):
		s.routes.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), strangerKey{}, true)))
	case !s.admit(w, r):
		s.log.Warn("refused a page from another origin", "origin", r.Header.Get("Origin"), "address", r.RemoteAddr)
		http.Error(w, "pages from this origin may not play here; the server's operator can allow it", http.StatusForbidden)
	case r.Method == http.MethodOptions:
		answerPreflight(w)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// Listener wraps a TCP listener that TLS is to be served on, so that rooms can still poll its
// connections. Without it, each connection with TLS takes two goroutines and twice the CPU.
func Listener(tcp net.Listener) net.Listener { return socket.Listener(tcp) }

// ServeWebTransport offers datagrams on a UDP socket, and returns nil after Close. Players must be
// able to reach its port, under the same number, at the host that they reach the handler by.
// It needs no certificate: the server makes and rotates its own.
func (s *Server) ServeWebTransport(conn net.PacketConn) error { return s.datagrams.Serve(conn) }

// Close leaves each room for the next server, in the Cluster or else the DataFolder, and with neither
// ends it. It waits for the services that are running and for results to be stored. Its error says
// so if the database stayed away and some were lost. To move rooms with no pause, call Drain first.
func (s *Server) Close() error { return s.close() }

func (s *Server) shutDown() (err error) {
	var parking errgroup.Group
	parking.SetLimit(256)
	for _, r := range s.directory.close() {
		parking.Go(func() error {
			if !r.park() {
				r.end(wire.Fail(wire.Shutdown, "the server has stopped"))
			}
			return nil
		})
	}
	err = parking.Wait()
	close(s.closing)
	s.running.Wait()
	close(s.roomsEnded)
	if s.keepers.Wait(); s.mesh != nil {
		s.mesh.Leave()
	}
	for _, closed := range s.onClose {
		closed()
	}
	if s.recorder != nil {
		err = errors.Join(err, s.closeRecorder())
	}
	s.chores.Wait()
	return errors.Join(err, s.datagrams.Close())
}
