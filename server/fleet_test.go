package server_test

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/cluster"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/natstest"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
)

// A fleet is servers that share a real NATS server and a database.
type fleet struct {
	t       *testing.T
	nats    *natstest.Server
	db      store.Store
	members []*member
}

// A member can be cut off from NATS, and from its players, who reach it through a relay.
type member struct {
	*site
	bus   *faultyBus
	relay *relay
}

func newFleet(t *testing.T) *fleet {
	t.Parallel()
	nats, err := natstest.Start(t.TempDir(), natsserver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nats.Stop)
	return &fleet{t: t, nats: nats, db: openStore(t, t.TempDir())}
}

// add starts a server, and returns once the others know of it.
func (f *fleet) add(game tickwire.Game[Input], config server.Config) *member {
	joined, err := cluster.Connect(f.t.Context(), f.nats.ClientURL())
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(joined.Close)
	m := &member{bus: &faultyBus{Bus: joined}, relay: newRelay(f.t)}
	if config.Cluster, config.PublicURL = m.bus, "http://"+m.relay.Addr().String(); config.Store == nil {
		config.Store = f.db
	}
	m.site = serve(f.t, game, config)
	f.t.Cleanup(func() { m.bus.cut(false) })
	m.relay.serve(strings.TrimPrefix(m.url, "http://"))
	m.url, f.members = config.PublicURL, append(f.members, m)
	for _, other := range f.members {
		m.until("the servers to know each other", func() bool { return other.bus.away.Load() || other.Knows(m.url) })
	}
	return m
}

// kill is what the others see of a process that has been killed.
func (m *member) kill() {
	m.bus.cut(true)
	m.relay.close()
}

// hosting returns the member that runs a room.
func (f *fleet) hosting(room *Room) *member {
	for _, m := range f.members {
		if m.Runs(room.Code()) && !m.relay.closed.Load() {
			return m
		}
	}
	return nil
}

// open opens a room on this very server, and seats a guest in it.
func (m *member) open() (room *Room, token string) {
	created, err := m.CreateRoom("walk", server.RoomConfig{})
	if err != nil {
		m.t.Fatal(err)
	}
	token = m.newGuest()
	return m.join(client.Options{Room: created.Code(), Token: token}), token
}

// A faultyBus can be away, and can hold requests as a paused process does.
type faultyBus struct {
	mesh.Bus
	away     atomic.Bool
	frozen   atomic.Bool // its writes of records fail
	unlisted atomic.Bool // its listings are lost
	outages  atomic.Uint64
	paused   sync.RWMutex
	waiting  atomic.Int32 // requests that have had to wait
	late     atomic.Int32 // those of them that have been answered
}

var errCut = errors.New("cut off")

func (b *faultyBus) cut(away bool) {
	if b.away.Swap(away) && !away {
		b.outages.Add(1)
	}
}

func (b *faultyBus) Outages() uint64 { return b.Bus.Outages() + b.outages.Load() }

func (b *faultyBus) Put(ctx context.Context, table mesh.Table, key string, value []byte) error {
	if b.away.Load() || b.unlisted.Load() && table == mesh.Rooms {
		return errCut
	}
	return b.Bus.Put(ctx, table, key, value)
}

func (b *faultyBus) Watch(ctx context.Context, table mesh.Table, changed func(string, []byte)) (func(), error) {
	if b.away.Load() {
		return nil, errCut
	}
	return b.Bus.Watch(ctx, table, func(key string, value []byte) {
		if !b.away.Load() {
			changed(key, value)
		}
	})
}

func (b *faultyBus) Load(ctx context.Context, key string) ([]byte, uint64, error) {
	if b.away.Load() {
		return nil, 0, errCut
	}
	return b.Bus.Load(ctx, key)
}

func (b *faultyBus) Swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	if b.away.Load() || b.frozen.Load() {
		return 0, errCut
	}
	return b.Bus.Swap(ctx, key, value, revision)
}

func (b *faultyBus) Ask(ctx context.Context, name string, request []byte) ([]byte, error) {
	if b.away.Load() {
		return nil, errCut
	}
	return b.Bus.Ask(ctx, name, request)
}

func (b *faultyBus) Answer(name string, answer func([]byte) []byte) (func(), error) {
	return b.Bus.Answer(name, func(request []byte) []byte {
		if !b.paused.TryRLock() {
			b.waiting.Add(1)
			b.paused.RLock()
			defer b.late.Add(1)
		}
		defer b.paused.RUnlock()
		if b.away.Load() {
			return nil
		}
		return answer(request)
	})
}

type relay struct {
	net.Listener
	closed  atomic.Bool
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func newRelay(t *testing.T) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{Listener: listener}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	t.Cleanup(r.close)
	return r
}

func (r *relay) serve(target string) {
	pipe := func(to, from net.Conn) {
		defer context.AfterFunc(r.ctx, func() { from.Close() })()
		defer to.Close()
		_, _ = io.Copy(to, from)
	}
	r.running.Go(func() {
		for {
			near, err := r.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", target)
			if err != nil {
				near.Close()
				continue
			}
			r.running.Go(func() { pipe(near, far) })
			r.running.Go(func() { pipe(far, near) })
		}
	})
}

func (r *relay) close() {
	r.closed.Store(true)
	r.Close()
	r.cancel()
	r.running.Wait()
}
