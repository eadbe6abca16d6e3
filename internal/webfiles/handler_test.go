package webfiles

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/fstest"
)

func newTestHandler(t *testing.T) *Handler {
	t.Helper()
	manifest, err := json.Marshal(Manifest{
		"/":                 {Blob: "page", ContentType: "text/html"},
		"/tanks/":           {Blob: "page", ContentType: "text/html"},
		"/assets/game.wasm": {Blob: "game", ContentType: "application/wasm", Encodings: []string{Brotli, Gzip}, Immutable: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	h, err := NewHandler(fstest.MapFS{
		ManifestName: {Data: manifest},
		"page":       {Data: []byte("<p>")},
		"game":       {Data: []byte("plain")},
		"game.br":    {Data: []byte("br")},
		"game.gzip":  {Data: []byte("gzip")},
	})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func request(h http.Handler, method, target string, header http.Header) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	r.Header = header
	h.ServeHTTP(w, r)
	return w
}

func TestEncodingIsNegotiated(t *testing.T) {
	h := newTestHandler(t)
	for accept, want := range map[string]string{
		"":                        "",
		"identity":                "",
		"gzip, deflate, br, zstd": "br",
		"gzip, deflate":           "gzip",
		"GZIP":                    "gzip",
		"br;q=0, gzip":            "gzip",
		"br; q=0.2, gzip; q=0.8":  "gzip",
		"br;q=soon":               "",
		"*":                       "br",
		"*, br;q=0":               "gzip",
	} {
		w := request(h, "GET", "/assets/game.wasm", http.Header{"Accept-Encoding": {accept}})
		body := want
		if want == "" {
			body = "plain"
		}
		if got := w.Header().Get("Content-Encoding"); got != want || w.Body.String() != body {
			t.Errorf("Accept-Encoding %q: got %q in encoding %q, want encoding %q", accept, w.Body, got, want)
		}
	}
}

func TestHeadDescribesAHashedFile(t *testing.T) {
	w := request(newTestHandler(t), "HEAD", "/assets/game.wasm", http.Header{"Accept-Encoding": {"br"}})
	for name, want := range map[string]string{
		"Cache-Control":          "public, max-age=31536000, immutable",
		"Content-Length":         "2",
		"Content-Type":           "application/wasm",
		"Etag":                   `"game.br"`,
		"Vary":                   "Accept-Encoding",
		"X-Content-Type-Options": "nosniff",
	} {
		if got := w.Header().Get(name); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
	if w.Body.Len() != 0 {
		t.Errorf("HEAD has a body: %q", w.Body)
	}
}

func TestPagesAreRevalidated(t *testing.T) {
	h := newTestHandler(t)
	first := request(h, "GET", "/tanks/", nil)
	if got := first.Header().Get("Cache-Control"); got != "no-cache" {
		t.Errorf("Cache-Control = %q", got)
	}
	again := request(h, "GET", "/tanks/", http.Header{"If-None-Match": {first.Header().Get("ETag")}})
	if again.Code != http.StatusNotModified {
		t.Errorf("status with the same ETag = %d", again.Code)
	}
}

func TestRouting(t *testing.T) {
	h := newTestHandler(t)
	for _, c := range []struct {
		method, target string
		status         int
		location       string
	}{
		{"GET", "/", 200, ""},
		{"GET", "/tanks?room=AB&lag=200", 302, "/tanks/?room=AB&lag=200"},
		{"GET", "/tanks/index.html", 302, "/tanks/"},
		{"GET", "/index.html", 302, "/"},
		{"GET", "/assets/", 404, ""},
		{"GET", "/" + ManifestName, 404, ""},
		{"GET", "/tanks/../game", 404, ""},
		{"POST", "/tanks/", 405, ""},
	} {
		w := request(h, c.method, c.target, nil)
		if got := w.Header().Get("Location"); w.Code != c.status || got != c.location {
			t.Errorf("%s %s = %d %q, want %d %q", c.method, c.target, w.Code, got, c.status, c.location)
		}
	}
	if got := h.Pages(); !slices.Equal(got, []string{"/", "/tanks/"}) {
		t.Errorf("Pages() = %v", got)
	}
}
