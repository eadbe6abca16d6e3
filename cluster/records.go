package cluster

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwire/tickwire/internal/mesh"
)

// A record's first byte says whether the value follows, or the name of an object that holds it.
// NATS limits a message to 1 MB, and an object is as many messages as it needs.
const inline, inObject = '=', '@'

// Load implements mesh.Bus.
func (c *bus) Load(ctx context.Context, key string) (value []byte, revision uint64, err error) {
	b, err := c.buckets()
	for err == nil {
		var entry jetstream.KeyValueEntry
		if entry, err = b.records.Get(ctx, key); errors.Is(err, jetstream.ErrKeyNotFound) || errors.Is(err, jetstream.ErrInvalidKey) {
			return nil, 0, nil
		} else if err != nil {
			break
		}
		stored := entry.Value()
		switch {
		case len(stored) == 0:
			return nil, 0, nil
		case stored[0] == inline:
			return stored[1:], entry.Revision(), nil
		}
		value, err = b.objects.GetBytes(ctx, string(stored[1:]))
		if !errors.Is(err, jetstream.ErrObjectNotFound) || revision == entry.Revision() {
			return value, entry.Revision(), err
		}
		revision, err = entry.Revision(), nil // the next checkpoint has just replaced it
	}
	return nil, 0, err
}

// Swap implements mesh.Bus.
func (c *bus) Swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	b, err := c.buckets()
	if err != nil {
		return 0, err
	}
	stored, object := append([]byte{inline}, value...), ""
	if int64(len(value)) > c.conn.MaxPayload()/2 {
		object = key + "-" + rand.Text()
		if _, err := b.objects.PutBytes(ctx, object, value); err != nil {
			return 0, err
		}
		stored = append([]byte{inObject}, object...)
	}
	revision, err = b.records.Update(ctx, key, stored, revision)
	// An object that is not removed here lapses with the bucket's other contents.
	switch {
	case errors.Is(err, jetstream.ErrKeyRevisionMismatch) || errors.Is(err, jetstream.ErrKeyExists):
		if object != "" {
			_ = b.objects.Delete(ctx, object)
		}
		c.large.Delete(key)
		return 0, mesh.ErrConflict
	case err != nil:
		return 0, err
	}
	if old, had := c.large.LoadAndDelete(key); had {
		_ = b.objects.Delete(ctx, old.(string))
	}
	if object != "" {
		c.large.Store(key, object)
	}
	return revision, nil
}
