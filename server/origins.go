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

// admit reports whether a request may go on, and lets an allowed page read the response.
func (o origins) admit(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if u, err := url.Parse(origin); origin == "" || err == nil && strings.EqualFold(u.Host, r.Host) {
		return true
	}
	if !o["*"] && !o[strings.ToLower(origin)] {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Add("Vary", "Origin")
	return true
}
