package launch

import (
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"
)

func TestPagesCarryAPolicyThatFlagsCanWidenOrDrop(t *testing.T) {
	t.Parallel()
	l := start(t, "--allow-origin", "https://portal.example/", "--csp", "img-src https://cdn.example")
	_, port, _ := net.SplitHostPort(l.address)
	page := get("http://"+l.address, "Host", "play.example:8080")
	contains(t, page, "X-Content-Type-Options: nosniff", "Referrer-Policy", "object-src 'none'",
		"script-src 'self' 'wasm-unsafe-eval' 'sha256-", "blob: https://cdn.example;", "frame-ancestors 'self' https://portal.example;",
		" ws://play.example:8080 ", " https://play.example:"+port+" ")
	lacks(t, page, "'unsafe-eval'", " https: ", "Strict-Transport-Security")
	lacks(t, get("http://"+l.address, "Host", "x;script-src"), "x;")

	bare := get("http://" + start(t, "--csp", "off").address)
	contains(t, bare, "nosniff")
	lacks(t, bare, "Content-Security-Policy")
}

func TestThePolicyCoversTheClustersHosts(t *testing.T) {
	for _, c := range []struct {
		own           string
		named, others []string
		want          string
	}{
		{"a.eu.play.co.uk", nil, []string{"https://b.us.play.co.uk"}, "*.play.co.uk play.co.uk"},
		{"a.fly.dev", nil, []string{"https://b.fly.dev"}, "*.a.fly.dev *.b.fly.dev a.fly.dev b.fly.dev, unforeseen"},
		{"192.0.2.1", nil, []string{"https://192.0.2.1:8081", "https://192.0.2.2"}, "192.0.2.1 192.0.2.2"},
		{"first", nil, nil, "first"},
		{"[2001:db8::1]", nil, nil, "*"},
		{"a.play.example", []string{" *.Play.example"}, []string{"https://other.example"}, "*.play.example"},
	} {
		hosts := must(newPeerHosts("https://"+c.own, c.named))
		got, want := strings.Join(hosts.sources(c.others), " "), regexp.MustCompile(`[*\w.]+`).ReplaceAllString(strings.TrimSuffix(c.want, ", unforeseen"), "https://$0:* wss://$0:*")
		if got != want || hosts.unforeseen(c.others) != strings.HasSuffix(c.want, "unforeseen") {
			t.Errorf("%s allows %s, and unforeseen is %v; want %s", c.own, got, hosts.unforeseen(c.others), c.want)
		}
	}
	for named, want := range map[string]string{"*.lay.example": "no --cluster-host covers a.play.example", "https://a.play.example": "no scheme or port"} {
		contains(t, fmt.Sprint(newPeerHosts("https://a.play.example", []string{named})), want)
	}
}
