package cluster

import (
	"context"
	"errors"

	"github.com/tickwire/tickwire/internal/mesh"
)

// Put implements mesh.Bus.
func (c *bus) Put(ctx context.Context, table mesh.Table, key string, value []byte) error {
	b, err := c.buckets()
	if err != nil {
		return err
	} else if value == nil {
		return b.tables[table].Delete(ctx, key)
	}
	_, err = b.tables[table].Put(ctx, key, value)
	return err
}

// Watch implements mesh.Bus.
func (c *bus) Watch(ctx context.Context, table mesh.Table, changed func(string, []byte)) (stop func(), err error) {
	if _, err := c.buckets(); err != nil {
		return nil, err
	} else if err := c.open(ctx); err != nil { // NATS may have come back empty
		return nil, err
	}
	watching, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	watcher, err := c.opened.Load().tables[table].WatchAll(watching)
	if err != nil {
		cancel()
		return nil, err
	}
	caughtUp, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for entry := range watcher.Updates() {
			if entry == nil {
				close(caughtUp)
			} else {
				changed(entry.Key(), entry.Value())
			}
		}
	}()
	stop = func() {
		_ = watcher.Stop() // it fails only if it has stopped already
		cancel()
		<-done
	}
	select {
	case <-caughtUp:
		return stop, nil
	case <-done:
		cancel()
		return nil, errors.Join(errAway, ctx.Err())
	}
}
