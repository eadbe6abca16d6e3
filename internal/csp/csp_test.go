package csp

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
)

const page = `<!doctype html>
<meta name="tickwire-csp" content="connect-src https://api.example; script-src unsafe-eval">
<link rel="Stylesheet" href="//fonts.example/a.css"><link rel="canonical" href="https://other.example">
<script type="importmap">{"imports": {"three": "https://cdn.example/three.js"}}</script>
<script src="/main.js"></script><img src="https://img.example:8443/a.png" onclick="go()">`

func TestAPageIsAllowedWhatItsHTMLNames(t *testing.T) {
	got, err := ForPage([]byte(page))
	want := Policy{
		"connect-src": {"https://api.example"}, "style-src": {"https://fonts.example"}, "img-src": {"https://img.example:8443"},
		"script-src": {"'unsafe-eval'", hash(`{"imports": {"three": "https://cdn.example/three.js"}}`), "https://cdn.example", "'unsafe-hashes'", hash("go()")},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if header := Header(got, Policy{"script-src": {"'unsafe-inline'"}}); strings.Contains(header, "sha256") {
		t.Errorf("a hash would cancel 'unsafe-inline' in %s", header)
	}
	if _, err := ForPage([]byte(`<meta name="tickwire-csp" content="image-src *">`)); err == nil || !strings.Contains(err.Error(), "img-src") {
		t.Errorf("the error of a misspelt directive is %v", err)
	}
}

func FuzzNoTextAddsADirectiveOrAHeader(f *testing.F) {
	f.Add(page)
	f.Add("default-src https://a.example; img-src *")
	f.Add(`<img src="//a;b,c">`)
	f.Fuzz(func(t *testing.T, text string) {
		parsed, _ := Parse(text)
		needed, _ := ForPage([]byte(text))
		if header := Header(Games(), parsed, needed); strings.Count(header, ";") != len(directives)-1 || strings.ContainsAny(header, ",\r\n") {
			t.Error(header)
		}
	})
}

func TestReportsAreLoggedSparinglyAndWithoutTokens(t *testing.T) {
	var log strings.Builder
	reports := Reports(slog.New(slog.NewTextHandler(&log, nil)))
	post := func(body string) int {
		w := httptest.NewRecorder()
		reports.ServeHTTP(w, httptest.NewRequest(http.MethodPost, ReportPath, strings.NewReader(body)))
		return w.Code
	}
	for range 50 {
		post(`{"csp-report": {"document-uri": "https://a.example/tanks/?room=SECRET", "effective-directive": "img-src", "blocked-uri": "https://u:SECRET@b.example/SECRET"}}`)
	}
	if got := log.String(); strings.Count(got, "page=/tanks/ directive=img-src blocked=https://b.example\n") != 10 || strings.Contains(got, "SECRET") {
		t.Error(got)
	}
	if status := post("{}"); status != http.StatusBadRequest {
		t.Errorf("an empty report gets %d", status)
	}
}
