package server

import (
	"maps"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire/internal/edge"
)

// addresses limits what one address can take, which also limits how fast it can guess room codes.
type addresses struct {
	limit int
	mu    sync.Mutex
	known map[netip.Prefix]*address
}

type address struct {
	open int
	pace *rate.Limiter
}

// enter counts a new connection, and returns the function that uncounts it, or nil to refuse it.
func (a *addresses) enter(remote string) (leave func()) {
	key, err := edge.NetworkOf(remote)
	if a.limit < 0 || err != nil { // not IP: a Unix socket, say
		return func() {}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	entry := a.known[key]
	if entry == nil {
		if entry = (&address{pace: rate.NewLimiter(rate.Limit(a.limit)/4, 2*a.limit)}); a.known == nil {
			a.known = map[netip.Prefix]*address{}
		}
		a.known[key] = entry
	}
	if entry.open >= a.limit || !entry.pace.Allow() {
		return nil
	}
	entry.open++
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		entry.open--
	}
}

func (a *addresses) forgetIdle() {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.known, func(_ netip.Prefix, entry *address) bool {
		return entry.open == 0 && entry.pace.Tokens() >= float64(entry.pace.Burst())
	})
}
