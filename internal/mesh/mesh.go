// Package mesh is one server's knowledge of its cluster: the other servers, their rooms, and the
// records that say who owns each room.
//
// Leases and listings only guide. Who may run a room is decided by a compare-and-swap on its record,
// which also holds its checkpoint and its results. So a server that is wrongly taken for dead loses
// its rooms, and can never record a result beside the server that took them.
package mesh

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Patience bounds one call to the bus.
const Patience = 3 * time.Second

// Config ties a mesh to its server. The functions must not block.
type Config struct {
	Bus Bus
	Log *slog.Logger
	URL string
	// Beat is the time between two renewals of the lease.
	Beat time.Duration
	// Describe says how this server stands now.
	Describe func() Server
	// Disputed is told of a room that the directory no longer lists as this server put it, or with
	// no code that any may be missing.
	Disputed func(code string)
	// Rescue is given the results that a dead server may not have stored. What it returns reports
	// whether the database has them.
	Rescue func(Record) (stored func() bool)
}

// A Mesh is safe for concurrent use.
type Mesh struct {
	// ID names this run of this server.
	ID       string
	config   Config
	handlers sync.Map
	stops    []func()
	cancel   context.CancelFunc
	done     chan struct{}
	kick     chan struct{}
	unechoed atomic.Int32 // beats sent since one came back

	mu       sync.Mutex
	peers    map[string]*peer
	listings map[string]*listed
	public   map[string][]*listed // by game
	echoed   int64
}

// New returns a mesh that has yet to Join.
func New(config Config) *Mesh {
	return &Mesh{
		ID: strings.ToLower(rand.Text()[:10]), config: config, done: make(chan struct{}), kick: make(chan struct{}, 1),
		peers: map[string]*peer{}, listings: map[string]*listed{}, public: map[string][]*listed{},
	}
}

// Join reads the directory, and makes this server known.
func (m *Mesh) Join() error {
	ctx, cancel := context.WithCancel(context.Background())
	stopAnswering, err := m.config.Bus.Answer(m.ID, m.answer)
	if err != nil {
		cancel()
		return err
	}
	outages := m.config.Bus.Outages()
	if err = m.watch(ctx); err == nil {
		err = m.checkDatabase()
	}
	if err == nil {
		err = m.announce(ctx, 1)
	}
	m.cancel = cancel
	go func() {
		defer close(m.done)
		defer stopAnswering()
		defer m.unwatch()
		m.run(ctx, outages)
	}()
	if err != nil {
		m.Leave()
	}
	return err
}

// checkDatabase refuses a cluster whose accounts are elsewhere, since their results would be lost here.
func (m *Mesh) checkDatabase() error {
	own := m.config.Describe().Database
	for _, other := range m.Servers() {
		if other.Database != own {
			return errors.New("the server at " + other.URL + " uses another database; give all of them the same one, or wait a minute if it has just died")
		}
	}
	return nil
}

// Leave gives up the lease, so that nobody waits for it to lapse.
func (m *Mesh) Leave() {
	m.cancel()
	<-m.done
	_ = m.put(context.Background(), Servers, m.ID, nil) // or else it does lapse
}

// Announce tells the others soon how this server stands.
func (m *Mesh) Announce() {
	select {
	case m.kick <- struct{}{}:
	default:
	}
}

// InTouch reports whether this server has heard its own lease renewed of late.
func (m *Mesh) InTouch() bool { return m.unechoed.Load() < suspectAfter }

func (m *Mesh) run(ctx context.Context, outages uint64) {
	ticker := time.NewTicker(m.config.Beat)
	defer ticker.Stop()
	var chores sync.WaitGroup
	defer chores.Wait()
	var sweeping atomic.Bool
	for beat, away := int64(1), false; ; {
		select {
		case <-ctx.Done():
			return
		case <-m.kick:
		case <-ticker.C:
			beat++
			m.unechoed.Add(1)
		}
		var err error
		if now := m.config.Bus.Outages(); now != outages || m.unechoed.Load() > suspectAfter {
			if err = m.watch(ctx); err == nil {
				outages = now
				m.config.Disputed("")
			}
		}
		err = errors.Join(err, m.announce(ctx, beat))
		switch {
		case err != nil && !away && ctx.Err() == nil:
			m.config.Log.Warn("the cluster is out of reach; rooms go on, and their results wait", "error", err)
		case err == nil && away:
			m.config.Log.Info("the cluster is back in reach")
		}
		if away = err != nil; !away && sweeping.CompareAndSwap(false, true) {
			chores.Go(func() {
				defer sweeping.Store(false)
				m.sweep(ctx)
			})
		}
	}
}

func (m *Mesh) watch(ctx context.Context) error {
	m.unwatch()
	ctx, cancel := context.WithTimeout(ctx, 10*Patience)
	defer cancel()
	began := time.Now()
	for _, table := range []Table{Servers, Rooms} {
		stop, err := m.config.Bus.Watch(ctx, table, map[Table]func(string, []byte){Servers: m.noteServer, Rooms: m.noteRoom}[table])
		if err != nil {
			return err
		}
		m.stops = append(m.stops, stop)
	}
	m.forgetListings(began)
	return nil
}

func (m *Mesh) unwatch() {
	for _, stop := range m.stops {
		stop()
	}
	m.stops = nil
}

func (m *Mesh) announce(ctx context.Context, beat int64) error {
	self := m.config.Describe()
	self.ID, self.Beat = m.ID, beat
	return m.put(ctx, Servers, m.ID, self)
}

func (m *Mesh) put(ctx context.Context, table Table, key string, value any) (err error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	var encoded []byte
	if value != nil {
		if encoded, err = json.Marshal(value); err != nil {
			return err
		}
	}
	return m.config.Bus.Put(ctx, table, key, encoded)
}
