package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// origins is the set of other sites that may play, each as a browser would write it.
type origins map[string]bool

func parseOrigins(allowed []string) (origins, error) {
	set := origins{}
	for _, text := range allowed {
		origin := strings.ToLower(strings.TrimSpace(text))
		if origin != "*" {
			u, err := url.Parse(origin)
			if err != nil || u.Scheme == "" || u.Host == "" || strings.Trim(u.Path, "/") != "" {
				return nil, fmt.Errorf("server: %q is not an origin; write it like https://example.com", text)
			}
			origin = u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
		}
		set[origin] = true
	}
	return set, nil
}

func isOwn(origin string, r *http.Request) bool {
	u, err := url.Parse(origin)
	return origin == "" || err == nil && strings.EqualFold(u.Host, r.Host)
}

// isForeign reports whether a page on another origin made a request. A link or an image sends no Origin.
func isForeign(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return !isOwn(r.Header.Get("Origin"), r) || site == "cross-site" || site == "same-site"
}

// answerPreflight lets an admitted page send JSON and a bearer token.
func answerPreflight(w http.ResponseWriter) {
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	w.Header().Set("Access-Control-Max-Age", "7200")
	w.WriteHeader(http.StatusNoContent)
}

// admit reports whether a request may go on, and lets an allowed page read the response.
func (o origins) admit(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if isOwn(origin, r) {
		return true
	}
	if !o["*"] && !o[strings.ToLower(origin)] {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Add("Vary", "Origin")
	return true
}
