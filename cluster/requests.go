package cluster

import (
	"context"
	"sync"

	"github.com/nats-io/nats.go"
)

const subjects = "tickwire.server."

// Ask implements mesh.Bus.
func (c *bus) Ask(ctx context.Context, name string, request []byte) ([]byte, error) {
	if _, err := c.buckets(); err != nil {
		return nil, err
	}
	reply, err := c.conn.RequestWithContext(ctx, subjects+name, request)
	if err != nil {
		return nil, err
	}
	return reply.Data, nil
}

// Answer implements mesh.Bus.
func (c *bus) Answer(name string, answer func([]byte) []byte) (stop func(), err error) {
	var answering sync.RWMutex
	stopped := false
	subscription, err := c.conn.Subscribe(subjects+name, func(request *nats.Msg) {
		go func() {
			answering.RLock()
			defer answering.RUnlock()
			if !stopped {
				_ = request.Respond(answer(request.Data)) // the asker times out instead
			}
		}()
	})
	return func() {
		_ = subscription.Unsubscribe() // it fails only if the connection has closed
		answering.Lock()
		defer answering.Unlock()
		stopped = true
	}, err
}
