// Package edge decides who a request is from, and bounds what one address can hold before it plays.
package edge

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded headers are believed.
type Proxies []netip.Prefix

type httpsKey struct{}

// ParseProxies reads addresses and networks in CIDR form.
func ParseProxies(networks []string) (proxies Proxies, err error) {
	for _, text := range networks {
		network, err := netip.ParsePrefix(strings.TrimSpace(text))
		if ip, ok := parseAddress(strings.TrimSpace(text)); ok {
			network, err = ip.Prefix(ip.BitLen())
		}
		if err != nil || network.Addr().Is4In6() {
			return nil, fmt.Errorf("%q is neither an address nor a network; write it like 127.0.0.1 or 10.0.0.0/8", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// parseAddress drops the port, which some proxies add.
func parseAddress(text string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		text = withPort.Addr().String()
	}
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip.Unmap().WithZone(""), err == nil
}

// Has reports whether an address is a proxy's.
func (p Proxies) Has(address string) bool {
	ip, _ := parseAddress(address)
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// Resolve gives each request from a proxy the address, host and scheme that its client used.
func (p Proxies) Resolve(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.Has(r.RemoteAddr) {
			ctx := r.Context()
			if scheme := nearest(r, "X-Forwarded-Proto"); scheme != "" {
				ctx = context.WithValue(ctx, httpsKey{}, strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "wss"))
			}
			r = r.WithContext(ctx)
			r.RemoteAddr = p.client(r)
			if host := nearest(r, "X-Forwarded-Host"); host != "" {
				r.Host = host
			}
		}
		next.ServeHTTP(w, r)
	})
}

// client reads from the right, since each proxy appends whom it heard from and the client wrote the rest.
func (p Proxies) client(r *http.Request) string {
	address := r.RemoteAddr
	for _, entry := range slices.Backward(entries(r, "X-Forwarded-For")) {
		ip, ok := parseAddress(strings.TrimSpace(entry))
		if !ok || !p.Has(address) {
			break
		}
		address = netip.AddrPortFrom(ip, 0).String()
	}
	return address
}

func entries(r *http.Request, header string) []string {
	return strings.Split(strings.Join(r.Header.Values(header), ","), ",")
}

func nearest(r *http.Request, header string) string {
	all := entries(r, header)
	return strings.TrimSpace(all[len(all)-1])
}

// IsHTTPS reports whether a request's client used TLS, to this server or to a trusted proxy.
func IsHTTPS(r *http.Request) bool {
	if forwarded, ok := r.Context().Value(httpsKey{}).(bool); ok {
		return forwarded
	}
	return r.TLS != nil
}
