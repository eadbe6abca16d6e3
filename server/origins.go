package server

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// origins is the set of other sites that may play, each as a browser would write it.
type origins map[string]bool

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// strangerKey marks the context of a socket that only a ticket or a token can let in.
type strangerKey struct{}

func parseOrigins(allowed []string) (origins, error) {
	set := origins{}
	for _, text := range allowed {
		origin := strings.ToLower(strings.TrimSpace(text))
		if origin != "*" {
			u, err := url.Parse(origin)
			if err != nil || u.Scheme == "" || u.Host == "" || strings.Trim(u.Path, "/") != "" {
				return nil, fmt.Errorf("server: %q is not an origin; write it like https://example.com", text)
			}
			origin = u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPorts[u.Scheme])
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
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if isOwn(origin, r) {
		return true
	}
	if !s.origins["*"] && !s.origins[strings.ToLower(origin)] && !s.isPeer(origin) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Add("Vary", "Origin")
	return true
}

// isReferred reports whether a request is for a socket that another server of the cluster named. That
// one checked the page's origin, which may be a load balancer's or a server's that has since gone.
func (s *Server) isReferred(r *http.Request) bool {
	return s.mesh != nil && r.URL.Query().Has("referred") && strings.HasSuffix(r.URL.Path, "/socket")
}
