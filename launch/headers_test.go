package launch

import (
	"fmt"
	"net"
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
		hosts []string
		want  string
	}{
		{nil, "[https: wss:] <nil>"},
		{[]string{" *.Play.example"}, "[https://*.play.example:* wss://*.play.example:*] <nil>"},
		{[]string{"*.lay.example"}, "no --cluster-host covers a.play.example"},
		{[]string{"https://a.play.example"}, "no scheme or port"},
	} {
		contains(t, fmt.Sprint(clusterSources("https://a.play.example", c.hosts)), c.want)
	}
}
