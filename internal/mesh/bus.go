package mesh

import (
	"context"
	"errors"
)

// A Table is a small map that every server watches. Its entries lapse unless they are put again.
type Table string

// The tables.
const (
	Servers Table = "servers"
	Rooms   Table = "rooms"
)

// ErrConflict is returned by Swap for a record that is no longer at the given revision.
var ErrConflict = errors.New("the record has been changed meanwhile")

// A Bus is what the servers of a cluster share. All agreement rests on Swap. While the bus is away,
// its calls fail at once.
type Bus interface {
	// Put sets an entry, or with nil removes it.
	Put(ctx context.Context, table Table, key string, value []byte) error
	// Watch reports each entry and then each change, with nil for a removal, until it is stopped.
	// It returns once it has reported the entries that there are.
	Watch(ctx context.Context, table Table, changed func(key string, value []byte)) (stop func(), err error)

	// Load returns a record of any size, or revision zero if there is none.
	Load(ctx context.Context, key string) (value []byte, revision uint64, err error)
	// Swap replaces a record if it is still at a revision, and returns the next.
	Swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error)

	// Ask sends a request to the server that answers under a name.
	Ask(ctx context.Context, name string, request []byte) ([]byte, error)
	// Answer serves requests, each on a goroutine of its own, until it is stopped.
	Answer(name string, answer func(request []byte) []byte) (stop func(), err error)

	// Outages counts the times that the bus has come back, perhaps with nothing in it.
	Outages() uint64
}
