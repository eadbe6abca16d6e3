// Package cluster lets several servers share one directory of rooms, on NATS with JetStream.
//
// Give a [Cluster] to each server's Config. Game traffic never passes through it.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwire/tickwire/internal/mesh"
)

// A Cluster is a connection to NATS, for a server's Config.
type Cluster interface {
	mesh.Bus
	// Close ends the connection. Close the servers first.
	Close()
}

type bus struct {
	conn    *nats.Conn
	streams jetstream.JetStream
	outages atomic.Uint64
	opened  atomic.Pointer[buckets]
	large   sync.Map // the key of a record to the name of the object that holds it
}

type buckets struct {
	tables  map[mesh.Table]jetstream.KeyValue
	records jetstream.KeyValue
	objects jetstream.ObjectStore
}

var errAway = errors.New("NATS is out of reach")

// Connect reaches NATS at one or more URLs, separated by commas, and makes the buckets that are
// missing. A URL may hold a user and password, or a token, and tls:// insists on TLS. The options
// give other credentials and certificates. Once connected, it reconnects for ever.
func Connect(ctx context.Context, urls string, options ...nats.Option) (Cluster, error) {
	c := &bus{}
	defaults := []nats.Option{
		nats.Name("tickwire"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectJitter(250*time.Millisecond, 250*time.Millisecond), nats.PingInterval(2 * time.Second),
		nats.ReconnectBufSize(-1), // a write that was given up must not land later
		nats.ReconnectHandler(func(*nats.Conn) { c.outages.Add(1) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { slog.Warn("NATS reported an error", "error", err) }),
	}
	var err error
	if c.conn, err = nats.Connect(urls, append(defaults, options...)...); err != nil {
		if strings.Contains(err.Error(), "parse") { // which quotes the URL, with its password
			err = errors.New("write its URL like nats://user:password@host:4222")
		}
		return nil, fmt.Errorf("cluster: connecting to NATS: %w", err)
	}
	if c.streams, err = jetstream.New(c.conn); err == nil {
		err = c.open(ctx)
	}
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, nats.ErrNoResponders) {
		err = errors.New("NATS runs without JetStream; start it with --jetstream")
	}
	if err != nil {
		c.conn.Close()
		return nil, fmt.Errorf("cluster: %w", err)
	}
	return c, nil
}

func (c *bus) Close() { c.conn.Close() }

// Outages implements mesh.Bus.
func (c *bus) Outages() uint64 { return c.outages.Load() }

// open leaves a bucket that exists as it is, so that an operator can choose its replicas and limits.
func (c *bus) open(ctx context.Context) error {
	const recordLife = time.Hour
	replicas := 1
	if c.conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	var errs []error
	bucket := func(name string, storage jetstream.StorageType, life time.Duration) jetstream.KeyValue {
		kv, err := c.streams.KeyValue(ctx, "tickwire_"+name)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			kv, err = c.streams.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: "tickwire_" + name, Storage: storage, TTL: life, Replicas: replicas})
		}
		errs = append(errs, err)
		return kv
	}
	b := &buckets{
		tables: map[mesh.Table]jetstream.KeyValue{
			mesh.Servers: bucket("servers", jetstream.MemoryStorage, time.Minute),
			mesh.Rooms:   bucket("rooms", jetstream.MemoryStorage, 3*mesh.Refresh),
		},
		records: bucket("checkpoints", jetstream.FileStorage, recordLife),
	}
	var err error
	if b.objects, err = c.streams.ObjectStore(ctx, "tickwire_large"); errors.Is(err, jetstream.ErrBucketNotFound) {
		b.objects, err = c.streams.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: "tickwire_large", TTL: recordLife, Replicas: replicas})
	}
	for _, err := range append(errs, err) {
		if err != nil {
			return err
		}
	}
	c.opened.Store(b)
	return nil
}

func (c *bus) buckets() (*buckets, error) {
	if !c.conn.IsConnected() {
		return nil, errAway
	}
	return c.opened.Load(), nil
}
