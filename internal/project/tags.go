package project

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// entryLink returns the attribute that names a module script or a stylesheet, or nil.
func entryLink(token html.Token) *html.Attribute {
	switch {
	case token.Data == "script" && hasWord(token, "type", "module"):
		return attribute(token, "src")
	case token.Data == "link" && hasWord(token, "rel", "stylesheet"):
		return attribute(token, "href")
	default:
		return nil
	}
}

// assetLinks returns the attributes that name a file to be served as it is.
func assetLinks(token html.Token) []*html.Attribute {
	var links []*html.Attribute
	switch token.Data {
	case "img", "source", "audio", "video", "script":
		links = append(links, attribute(token, "src"), attribute(token, "srcset"), attribute(token, "poster"))
	case "link":
		if hasWord(token, "rel", "icon", "apple-touch-icon", "mask-icon") {
			links = append(links, attribute(token, "href"))
		}
	}
	return slices.DeleteFunc(links, func(link *html.Attribute) bool { return link == nil })
}

// endsPreamble reports whether a preload should come no later than this tag.
func endsPreamble(token html.Token) bool {
	return token.Type == html.EndTagToken && token.Data == "head" ||
		token.Type == html.StartTagToken && (token.Data == "body" || token.Data == "script")
}

func attribute(token html.Token, key string) *html.Attribute {
	if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return &token.Attr[i]
	}
	return nil
}

func hasWord(token html.Token, key string, words ...string) bool {
	a := attribute(token, key)
	return a != nil && slices.ContainsFunc(strings.Fields(strings.ToLower(a.Val)), func(word string) bool {
		return slices.Contains(words, word)
	})
}

// relativeURL parses an address that is relative to the page's folder.
func relativeURL(address string) (*url.URL, bool) {
	ref, err := url.Parse(strings.TrimSpace(address))
	return ref, err == nil && ref.Scheme == "" && ref.Host == "" && ref.Path != "" && ref.Path[0] != '/'
}

func escapePath(urlPath string) string { return (&url.URL{Path: urlPath}).EscapedPath() }

func linkTag(attributes, urlPath string) string {
	return "<link " + attributes + ` href="` + html.EscapeString(escapePath(urlPath)) + `">`
}
