package launch

import (
	"errors"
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
		sources, err := clusterSources(publicURL, flags.ClusterHost)
		if err != nil {
			return nil, err
		}
		added.Allow("connect-src", sources...)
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

// clusterSources covers servers that start after a page has loaded. Nothing says what they will be
// called, so unless the operator does, only the scheme is fixed.
func clusterSources(publicURL string, hosts []string) (sources []string, err error) {
	own, err := url.Parse(strings.ToLower(strings.TrimSpace(publicURL)))
	if err != nil || own.Host == "" {
		return nil, nil // joining the cluster says what is wrong
	}
	schemes := []string{"https:", "wss:"}
	if own.Scheme == "http" {
		schemes = append(schemes, "http:", "ws:")
	}
	if len(hosts) == 0 {
		return schemes, nil
	}
	covered := false
	for _, text := range hosts {
		host := strings.ToLower(strings.TrimSpace(text))
		if !hostPattern.MatchString(host) {
			return nil, fmt.Errorf("--cluster-host takes a name with no scheme or port, such as *.play.example.com, and not %q", text)
		}
		suffix, isWild := strings.CutPrefix(host, "*")
		covered = covered || host == own.Hostname() || isWild && strings.HasSuffix(own.Hostname(), suffix)
		for _, scheme := range schemes {
			sources = append(sources, scheme+"//"+host+":*")
		}
	}
	if !covered {
		return nil, errors.New("no --cluster-host covers " + own.Hostname() + ", so no page could follow its room to this server")
	}
	return sources, nil
}

func (h *headers) add(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := &url.URL{Host: r.Host}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "strict-origin-when-cross-origin")
		// A browser applies it to every port of the host, which would break a developer's other servers.
		if edge.IsHTTPS(r) && host.Port() == "" && host.Hostname() != "localhost" {
			w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		}
		if h.policies != nil && !strings.HasPrefix(r.URL.Path, "/tickwire/games/") {
			policy := csp.Header(slices.Concat(h.policies, []csp.Policy{h.pages[r.URL.Path], h.sockets(host)})...)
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
