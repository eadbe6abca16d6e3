package inspector

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tickwire/tickwire/internal/devlink"
)

func TestOnlyThisMachinesOwnPagesGetIn(t *testing.T) {
	for name, c := range map[string]struct {
		peer, host, path, header, value string
		allowed                         bool
	}{
		"a program here":           {allowed: true},
		"IPv6":                     {peer: "[::1]:5000", host: "[::1]:8080", allowed: true},
		"its own page":             {header: "Origin", value: "http://localhost:8080", allowed: true},
		"a link to its page":       {path: devlink.InspectorPath, header: "Sec-Fetch-Site", value: "cross-site", allowed: true},
		"a phone":                  {peer: "192.0.2.7:5000"},
		"a rebound name":           {host: "localhost.example.com:8080"},
		"another site":             {header: "Origin", value: "https://example.com"},
		"another port":             {header: "Origin", value: "http://localhost:5173"},
		"a sandboxed page":         {header: "Origin", value: "null"},
		"another site's image tag": {header: "Sec-Fetch-Site", value: "cross-site"},
		"a tunnel":                 {header: "X-Forwarded-For", value: "192.0.2.7"},
	} {
		request, response := httptest.NewRequest(http.MethodGet, cmp.Or(c.path, APIPath+"rooms"), nil), httptest.NewRecorder()
		request.RemoteAddr, request.Host = cmp.Or(c.peer, "127.0.0.1:5000"), cmp.Or(c.host, "localhost:8080")
		if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		new(Inspector).Handler().ServeHTTP(response, request)
		if refused := response.Code == http.StatusForbidden; refused == c.allowed {
			t.Errorf("%s: status %d, %s", name, response.Code, response.Body)
		}
	}
}
