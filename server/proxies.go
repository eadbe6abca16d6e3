package server

import (
	"fmt"
	"net/http"

	"github.com/tickwire/tickwire/internal/edge"
)

// TrustProxies wraps a handler that runs behind reverse proxies, named by address or like "10.0.0.0/8".
// A request from one of them gets its address, host and scheme from X-Forwarded-For, -Host and -Proto,
// so that limits, logs, origin checks and cookies see the player. Other requests are left as they are.
func TrustProxies(next http.Handler, networks ...string) (http.Handler, error) {
	proxies, err := edge.ParseProxies(networks)
	if err != nil {
		return nil, fmt.Errorf("server: %w", err)
	}
	return proxies.Resolve(next), nil
}
