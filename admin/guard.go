package admin

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const policy = "default-src 'self'; img-src data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

type guard struct {
	token string
	hosts []string
}

func newGuard(config Config) guard {
	g := guard{token: strings.TrimSpace(config.Token), hosts: []string{"localhost"}}
	for _, host := range config.Hosts {
		g.hosts = append(g.hosts, hostName(strings.TrimSpace(host)))
	}
	return g
}

func hostName(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
}

// checkSite keeps other sites from using an operator's browser. One that points its own name at this
// address is stopped by the Host, and any other by the Origin.
func (g guard) checkSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !g.knowsHost(hostName(r.Host)):
			http.Error(w, "this host name is not the admin address's; use its IP address, or name it with --admin-host", http.StatusForbidden)
		case isFromElsewhere(r):
			http.Error(w, "pages from other origins may not use the admin address", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (g guard) knowsHost(name string) bool {
	if ip, err := netip.ParseAddr(name); err == nil && (g.token != "" || ip.IsLoopback()) {
		return true
	}
	return slices.Contains(g.hosts, name)
}

func isFromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(u.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followsLink := r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !followsLink
}

func (g guard) checkCaller(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case g.token == "" && !isLocal(r):
			http.Error(w, "without a token, the admin address serves only this machine, and no proxy", http.StatusForbidden)
		case g.token != "" && !g.hasToken(r):
			w.Header().Set("WWW-Authenticate", `Basic realm="Tickwire: any name, with the admin token as the password"`)
			http.Error(w, "give the admin token, as a bearer token or as the password", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLocal(r *http.Request) bool {
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	proxied := r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded")+r.Header.Get("X-Real-Ip") != ""
	return err == nil && from.Addr().IsLoopback() && !proxied
}

func (g guard) hasToken(r *http.Request) bool {
	_, given, _ := r.BasicAuth()
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		given = token
	}
	got, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(g.token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
