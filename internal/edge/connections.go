package edge

import (
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// NetworkOf returns what counts as one address. One IPv6 customer has a whole /64.
func NetworkOf(remote string) (netip.Prefix, error) {
	from, err := netip.ParseAddrPort(remote)
	if err != nil {
		return netip.Prefix{}, err
	}
	ip := from.Addr().Unmap()
	return ip.Prefix(min(ip.BitLen(), 64))
}

// LimitConnections returns a ConnState for an http.Server, which closes an address's connections
// beyond the limit before anything is read. One that becomes a WebSocket no longer counts.
func LimitConnections(limit int, exempt Proxies, refused func(address string)) func(net.Conn, http.ConnState) {
	var mu sync.Mutex
	open := map[netip.Prefix]int{}
	return func(conn net.Conn, state http.ConnState) {
		if limit <= 0 || state == http.StateActive || state == http.StateIdle {
			return
		}
		address := conn.RemoteAddr().String()
		network, err := NetworkOf(address)
		if err != nil || exempt.Has(address) {
			return
		}
		mu.Lock()
		if state == http.StateNew {
			open[network]++
		} else if open[network]--; open[network] == 0 {
			delete(open, network)
		}
		over := state == http.StateNew && open[network] > limit
		if mu.Unlock(); over {
			_ = conn.Close() // net/http then reports it closed, which uncounts it
			refused(address)
		}
	}
}
