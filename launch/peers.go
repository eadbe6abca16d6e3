package launch

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// loopbackHosts is how many of 127.0.0.1 and up a cluster on this machine is taken to use.
const loopbackHosts = 10

// peerHosts decides which hosts of a cluster a page may connect to. A page keeps its policy until it
// is loaded again, so that must cover the servers that start later.
type peerHosts struct {
	own      string
	schemes  []string
	patterns []string
	guessed  bool // the operator named none
}

// newPeerHosts returns nil for a bad URL, since joining the cluster says what is wrong.
func newPeerHosts(publicURL string, named []string) (*peerHosts, error) {
	own, err := url.Parse(strings.ToLower(strings.TrimSpace(publicURL)))
	if err != nil || own.Host == "" {
		return nil, nil
	}
	p := &peerHosts{own: own.Hostname(), schemes: []string{"https:", "wss:"}, guessed: len(named) == 0}
	if own.Scheme == "http" {
		p.schemes = append(p.schemes, "http:", "ws:")
	}
	if p.guessed {
		p.patterns = siteOf(p.own)
	}
	for _, text := range named {
		host := strings.ToLower(strings.TrimSpace(text))
		if !hostPattern.MatchString(host) {
			return nil, fmt.Errorf("--cluster-host takes a name with no scheme or port, such as *.play.example.com, and not %q", text)
		}
		p.patterns = append(p.patterns, host)
	}
	if !covers(p.patterns, p.own) {
		return nil, errors.New("no --cluster-host covers " + p.own + ", so no page could follow its room to this server")
	}
	return p, nil
}

// siteOf returns patterns for the hosts that have the same owner as one, as far as its name tells.
func siteOf(host string) []string {
	ip, err := netip.ParseAddr(host)
	switch isIP := err == nil; {
	case !hostPattern.MatchString(host):
		return []string{"*"} // a policy cannot name an IPv6 address
	case ip.IsLoopback() || host == "localhost":
		patterns := []string{host, "localhost"}
		for n := range loopbackHosts {
			patterns = append(patterns, "127.0.0."+strconv.Itoa(n+1))
		}
		return patterns
	case !isIP:
		if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
			return []string{domain, "*." + domain}
		}
	}
	return []string{host}
}

func covers(patterns []string, host string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		suffix, isWild := strings.CutPrefix(pattern, "*")
		return pattern == host || isWild && strings.HasSuffix(host, suffix)
	})
}

func siteOfURL(address string) []string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return nil
	}
	return siteOf(u.Hostname())
}

// sources returns what a policy must allow, given the public URLs of the cluster's servers.
func (p *peerHosts) sources(servers []string) (sources []string) {
	patterns := slices.Clone(p.patterns)
	if p.guessed {
		for _, server := range servers {
			patterns = append(patterns, siteOfURL(server)...)
		}
	}
	slices.Sort(patterns)
	for _, pattern := range slices.Compact(patterns) {
		for _, scheme := range p.schemes {
			sources = append(sources, scheme+"//"+pattern+":*")
		}
	}
	return sources
}

// unforeseen reports whether no other server can have guessed at this one's host before it came.
func (p *peerHosts) unforeseen(others []string) bool {
	return p.guessed && len(others) > 0 && !slices.ContainsFunc(others, func(other string) bool { return covers(siteOfURL(other), p.own) })
}
