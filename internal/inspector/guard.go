package inspector

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/tickwire/tickwire/internal/devlink"
)

// proxyHeaders give away a tunnel or a proxy, which makes every visitor come from loopback.
var proxyHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip", "Via"}

// Guard refuses every request but those of this server's own pages on this machine.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Del("Access-Control-Allow-Origin") // a site that may play may not inspect
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if why := refusal(r); why != "" {
			http.Error(w, "the inspector answers only "+why, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func refusal(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // an invalid address is not loopback
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	opensPage := r.Method == http.MethodGet && r.URL.Path == devlink.InspectorPath
	switch {
	case !peer.Addr().Unmap().IsLoopback():
		return "the machine that it runs on, at localhost"
	case slices.ContainsFunc(proxyHeaders, func(name string) bool { return r.Header.Get(name) != "" }):
		return "direct connections, and this one came through a proxy"
	case !isLoopbackHost(r.Host): // another name may be one that a stranger has pointed here
		return "at localhost, 127.0.0.1 or [::1]"
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
		site != "" && site != "same-origin" && site != "none" && !opensPage:
		return "its own page"
	default:
		return ""
	}
}

func isLoopbackHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || address.IsLoopback()
}
