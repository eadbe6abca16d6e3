package edge

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

func resolve(proxies Proxies, from string, header http.Header) (seen *http.Request) {
	proxies.Resolve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { seen = r })).
		ServeHTTP(nil, &http.Request{RemoteAddr: from, Host: "inner", Header: header})
	return seen
}

func TestTheClientIsTheNearestAddressThatIsNoProxy(t *testing.T) {
	proxies, err := ParseProxies([]string{" 10.0.0.0/8", "::1"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ from, forwarded, want string }{
		{"192.0.2.9:5", "192.0.2.1", "192.0.2.9:5 inner false"},
		{"10.0.0.1:5", "", "10.0.0.1:5 outer true"},
		{"10.0.0.1:5", "192.0.2.66, 192.0.2.1", "192.0.2.1:0 outer true"},
		{"10.0.0.1:5", "192.0.2.66\n192.0.2.1:77, 10.0.0.2", "192.0.2.1:0 outer true"},
		{"10.0.0.1:5", "192.0.2.66, unknown", "10.0.0.1:5 outer true"},
		{"[::ffff:10.0.0.1]:5", "[2001:db8::1]", "[2001:db8::1]:0 outer true"},
		{"[::1]:5", "192.0.2.1", "192.0.2.1:0 outer true"},
	} {
		r := resolve(proxies, c.from, http.Header{
			"X-Forwarded-For": strings.Split(c.forwarded, "\n"), "X-Forwarded-Host": {"forged, outer"}, "X-Forwarded-Proto": {"http", "https"},
		})
		if got := fmt.Sprint(r.RemoteAddr, " ", r.Host, " ", IsHTTPS(r)); got != c.want {
			t.Errorf("from %s for %q: got %s, want %s", c.from, c.forwarded, got, c.want)
		}
	}
}

func FuzzAClientCannotChooseItsAddress(f *testing.F) {
	f.Add("192.0.2.66, 10.0.0.2")
	f.Add("[fe80::1%x]:1,,")
	proxies := Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	f.Fuzz(func(t *testing.T, written string) {
		if r := resolve(proxies, "10.0.0.1:5", http.Header{"X-Forwarded-For": {written + ", 192.0.2.1"}}); r.RemoteAddr != "192.0.2.1:0" {
			t.Errorf("it passes for %s", r.RemoteAddr)
		}
		if _, err := NetworkOf(resolve(proxies, "10.0.0.1:5", http.Header{"X-Forwarded-For": {written}}).RemoteAddr); err != nil {
			t.Errorf("it escapes the limits: %v", err)
		}
	})
}
