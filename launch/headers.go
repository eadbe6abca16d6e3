package launch

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwire/tickwire/internal/csp"
	"github.com/tickwire/tickwire/internal/edge"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/internal/webfiles"
)

var hostPattern = regexp.MustCompile(`^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*$`)

// headers are the security headers of every response. Host code may replace them.
type headers struct {
	policies  []csp.Policy // none with --csp off
	pages     map[string]csp.Policy
	datagrams *net.UDPAddr // nil without WebTransport
	peers     *peerHosts   // nil outside a cluster
}

func newHeaders(flags *serverflags.Flags, publicURL string, files *webfiles.Handler) (*headers, error) {
	h := &headers{pages: map[string]csp.Policy{}}
	if slices.Contains(flags.CSP, "off") {
		return h, nil
	}
	added, err := csp.Parse(strings.Join(flags.CSP, ";"))
	if err != nil {
		return nil, fmt.Errorf("--csp: %w", err)
	}
	for _, origin := range flags.AllowOrigin {
		added.Allow("frame-ancestors", strings.TrimSuffix(strings.TrimSpace(origin), "/"))
	}
	if flags.NATS != "" {
		if h.peers, err = newPeerHosts(publicURL, flags.ClusterHost); err != nil {
			return nil, err
		}
	}
	texts, err := files.HTML()
	if err != nil {
		return nil, err
	}
	for path, text := range texts {
		if h.pages[path], err = csp.ForPage(text); err != nil {
			return nil, fmt.Errorf("the page %s: %w", path, err)
		}
	}
	h.policies = []csp.Policy{csp.Games(), added}
	return h, nil
}

func (h *headers) add(next http.Handler, peers func() []string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := &url.URL{Host: r.Host}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "strict-origin-when-cross-origin")
		// A browser applies it to every port of the host, which would break a developer's other servers.
		if edge.IsHTTPS(r) && host.Port() == "" && host.Hostname() != "localhost" {
			w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		}
		if h.policies != nil && !strings.HasPrefix(r.URL.Path, "/tickwire/games/") {
			cluster := csp.Policy{}
			if h.peers != nil {
				cluster.Allow("connect-src", h.peers.sources(peers())...)
			}
			policy := csp.Header(slices.Concat(h.policies, []csp.Policy{h.pages[r.URL.Path], cluster, h.sockets(host)})...)
			w.Header().Set("Content-Security-Policy", policy+"; report-uri "+csp.ReportPath)
		}
		next.ServeHTTP(w, r)
	})
}

// sockets allows the ways back to the host that served a page. Older browsers leave WebSocket out of 'self'.
func (h *headers) sockets(host *url.URL) csp.Policy {
	p := csp.Policy{}
	name := strings.ToLower(host.Hostname())
	if hostPattern.MatchString(name) {
		p.Allow("connect-src", "ws://"+host.Host, "wss://"+host.Host)
	}
	if h.datagrams == nil {
		return p
	}
	if !hostPattern.MatchString(name) || h.datagrams.IP.Equal(net.IPv6loopback) {
		name = "*" // a policy cannot name an IPv6 address
	} else if name == "localhost" {
		name = "127.0.0.1"
	}
	p.Allow("connect-src", "https://"+name+":"+strconv.Itoa(h.datagrams.Port), "'unsafe-webtransport-hashes'")
	return p
}
