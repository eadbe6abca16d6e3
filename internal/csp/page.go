package csp

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

// MetaName names the tag in which a page adds what its HTML does not show.
const MetaName = "tickwire-csp"

var loadedBy = map[string]string{
	"script": "script-src", "img": "img-src", "audio": "media-src", "video": "media-src", "source": "media-src", "iframe": "frame-src",
}

var linkedAs = map[string]string{"stylesheet": "style-src", "icon": "img-src", "modulepreload": "script-src", "manifest": "manifest-src"}

// ForPage returns what an HTML file needs: its inline code by hash, the other sites that its tags
// load from, and what its meta tag adds.
func ForPage(text []byte) (Policy, error) {
	document, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	p := Policy{}
	for node := range document.Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		attributes := map[string]string{}
		for _, a := range node.Attr {
			if attributes[a.Key] = a.Val; strings.HasPrefix(a.Key, "on") {
				p.Allow("script-src", "'unsafe-hashes'", hash(a.Val))
			}
		}
		if directive := loadedBy[node.Data]; directive != "" {
			p.Allow(directive, siteOf(attributes["src"]))
		}
		switch {
		case node.Data == "script" && node.FirstChild != nil:
			if p.Allow("script-src", hash(node.FirstChild.Data)); attributes["type"] == "importmap" {
				p.allowImports(node.FirstChild.Data)
			}
		case node.Data == "link":
			for rel := range strings.FieldsSeq(strings.ToLower(attributes["rel"])) {
				if directive := linkedAs[rel]; directive != "" {
					p.Allow(directive, siteOf(attributes["href"]))
				}
			}
		case node.Data == "meta" && strings.EqualFold(attributes["name"], MetaName):
			added, err := Parse(attributes["content"])
			if err != nil {
				return nil, fmt.Errorf("<meta name=%q>: %w", MetaName, err)
			}
			for directive, sources := range added {
				p.Allow(directive, sources...)
			}
		}
	}
	return p, nil
}

func (p Policy) allowImports(importMap string) {
	var parsed struct{ Imports map[string]string }
	_ = json.Unmarshal([]byte(importMap), &parsed) // the browser reports a bad map
	for _, address := range parsed.Imports {
		p.Allow("script-src", siteOf(address))
	}
}

func hash(code string) string {
	sum := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// siteOf returns the origin of an address on another site, and otherwise nothing.
func siteOf(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" {
		return ""
	}
	return cmp.Or(u.Scheme, "https") + "://" + u.Host
}
