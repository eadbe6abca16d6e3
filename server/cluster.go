package server

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tickwire/tickwire/internal/mesh"
)

// mostOthers is how many servers a client is told of, to ask if its own fails.
const mostOthers = 3

func (s *Server) checkCluster() error {
	if s.config.Cluster == nil {
		return nil
	}
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(s.config.PublicURL)))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.Trim(u.Path, "/") != "" {
		return errors.New("server: in a cluster, the public URL must say where players reach this very server, like https://a.example.com")
	}
	s.url = u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPorts[u.Scheme])
	s.mesh = mesh.New(mesh.Config{
		Bus: s.config.Cluster, Log: s.log, URL: s.url, Beat: s.watchInterval,
		Describe: s.standing, Disputed: s.dispute, Rescue: s.rescue,
	})
	s.log = s.log.With("server", s.mesh.ID)
	seatOp.Handle(s.mesh, s.holdSeat)
	adoptOp.Handle(s.mesh, s.acceptMove)
	hostOp.Handle(s.mesh, s.serveHost)
	s.takeOrders()
	s.routes.HandleFunc("GET "+lifePath+s.mesh.ID, s.showLife)
	return nil
}

func (s *Server) joinCluster() error {
	if s.mesh == nil {
		return nil
	} else if err := s.mesh.Join(); err != nil {
		return fmt.Errorf("server: joining the cluster: %w", err)
	}
	s.refreshOthers()
	return nil
}

// standing is what this server says of itself.
func (s *Server) standing() mesh.Server {
	rooms, stopping := s.directory.count()
	self := mesh.Server{
		URL: s.url, Rooms: rooms, Connections: int(s.capacity.connections.Load()), Games: map[string]mesh.Build{},
		Draining: stopping, Full: s.capacity.refusal() != nil || rooms >= s.directory.limit,
	}
	if s.accounts != nil {
		self.Database = s.accounts.CookieName()
	}
	for name, g := range s.games {
		self.Games[name] = g.build()
	}
	return self
}

func (g *game) build() mesh.Build { return mesh.Build{Schema: g.Hash, Name: g.wasm} }

func (s *Server) dispute(code string) {
	rooms := []*Room{s.directory.get(code)}
	if code == "" {
		rooms = s.directory.all()
	}
	for _, r := range rooms {
		if r != nil {
			r.keeper.dispute()
		}
	}
}

func (s *Server) rescue(record mesh.Record) (stored func() bool) {
	if s.recorder == nil || len(record.Results) == 0 {
		return func() bool { return true }
	}
	mark := s.recorder.Record(record.Results...)
	return func() bool { return s.recorder.Stored() >= mark }
}

// others is ready for rooms to read, since they may not wait for the mesh's lock.
type others struct{ urls atomic.Pointer[[]string] }

func (s *Server) refreshOthers() {
	if s.mesh == nil {
		return
	}
	var urls []string
	for _, other := range s.mesh.Servers() {
		if other.URL != s.url {
			urls = append(urls, other.URL)
		}
	}
	slices.Sort(urls)
	if old := s.others.urls.Load(); old == nil || !slices.Equal(*old, urls) { // rooms compare the pointer
		s.others.urls.Store(&urls)
	}
}

// someOthers starts with this server, and varies, so that a dead one's rooms spread over the rest.
func (s *Server) someOthers() string {
	chosen := s.url
	if urls := s.others.urls.Load(); urls != nil && len(*urls) > 0 {
		first := rand.IntN(len(*urls))
		for i := range min(len(*urls), mostOthers) {
			chosen += " " + (*urls)[(first+i)%len(*urls)]
		}
	}
	return chosen
}

// isPeer reports whether an origin is that of a server in the cluster.
func (s *Server) isPeer(origin string) bool {
	return s.mesh != nil && slices.ContainsFunc(s.mesh.Servers(), func(other mesh.Server) bool { return other.URL == origin })
}
