// Package csp builds the content security policy that games run under.
//
// The policy's first job is that only the author's scripts run. What a page's own HTML names is
// allowed without being asked for, so that the policy needs no upkeep.
package csp

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Policy maps directives to the sources that they allow.
type Policy map[string][]string

// fetches are the directives that default-src stands for.
var fetches = []string{
	"default-src", "script-src", "style-src", "img-src", "media-src", "font-src", "worker-src", "frame-src", "manifest-src", "connect-src",
}

var (
	directives = append(slices.Clone(fetches), "object-src", "base-uri", "frame-ancestors")
	keywords   = []string{"self", "none", "unsafe-inline", "unsafe-eval", "unsafe-hashes", "wasm-unsafe-eval", "strict-dynamic"}
	sourceForm = regexp.MustCompile(`^('[\w+/=-]+'|[\w*][\w*.:/%~@+=-]*)$`)
)

// Games returns what every game needs, apart from the ways to its servers.
func Games() Policy {
	return Policy{
		"default-src":  {"'self'"},
		"script-src":   {"'self'", "'wasm-unsafe-eval'"},
		"style-src":    {"'self'", "'unsafe-inline'"},
		"img-src":      {"'self'", "data:", "blob:"},
		"media-src":    {"'self'", "data:", "blob:"},
		"font-src":     {"'self'", "data:"},
		"worker-src":   {"'self'", "blob:"},
		"frame-src":    {"'self'"},
		"manifest-src": {"'self'"},
		// The Leap Motion service is on the player's own machine.
		"connect-src":     {"'self'", "data:", "blob:", "ws://127.0.0.1:*", "ws://localhost:*"},
		"object-src":      {},
		"base-uri":        {"'self'"},
		"frame-ancestors": {"'self'"},
	}
}

// Parse reads sources to add, written as in the header. Those of default-src count for all that it covers.
func Parse(text string) (Policy, error) {
	p := Policy{}
	for part := range strings.SplitSeq(text, ";") {
		words := strings.Fields(part)
		if len(words) == 0 {
			continue
		}
		names := []string{strings.ToLower(words[0])}
		if !slices.Contains(directives, names[0]) || len(words) == 1 {
			return nil, fmt.Errorf("%q must be a directive and its sources, like \"img-src https://cdn.example.com\"; the directives are %s",
				strings.TrimSpace(part), strings.Join(directives, ", "))
		} else if names[0] == "default-src" {
			names = fetches
		}
		for _, source := range words[1:] {
			if slices.Contains(keywords, source) { // a shell has taken its quotes
				source = "'" + source + "'"
			}
			if !sourceForm.MatchString(source) || source == "'none'" {
				return nil, fmt.Errorf("%q is not a source that can be added to %s", source, words[0])
			}
			for _, name := range names {
				p.Allow(name, source)
			}
		}
	}
	return p, nil
}

// Allow adds sources to a directive. It leaves out any that is malformed, since some come from requests.
func (p Policy) Allow(directive string, sources ...string) {
	for _, source := range sources {
		if sourceForm.MatchString(source) && !slices.Contains(p[directive], source) {
			p[directive] = append(p[directive], source)
		}
	}
}

// Header returns the value of a Content-Security-Policy that allows all that any of the policies does.
func Header(policies ...Policy) string {
	var parts []string
	for _, directive := range directives {
		var sources []string
		for _, p := range policies {
			for _, source := range p[directive] {
				if !slices.Contains(sources, source) {
					sources = append(sources, source)
				}
			}
		}
		if slices.Contains(sources, "'unsafe-inline'") { // which browsers ignore beside a hash
			sources = slices.DeleteFunc(sources, func(source string) bool { return strings.HasPrefix(source, "'sha") })
		} else if len(sources) == 0 {
			sources = []string{"'none'"}
		}
		parts = append(parts, directive+" "+strings.Join(sources, " "))
	}
	return strings.Join(parts, "; ")
}
