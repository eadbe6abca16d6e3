package project

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// page is an index.html, cut into pieces so that all but the rewritten tags stay as they were written.
type page struct {
	dir, urlPath string
	game         *game // with no rules on a front page
	pieces       []piece
	version      string // known once it is rendered
}

type piece struct {
	raw   string
	token html.Token
}

func readPage(dir, urlPath string, g *game) (*page, error) {
	text, err := os.ReadFile(filepath.Join(dir, pageFile))
	if err != nil {
		return nil, err
	}
	p := &page{dir: dir, urlPath: urlPath, game: g}
	for tokenizer := html.NewTokenizer(bytes.NewReader(text)); tokenizer.Next() != html.ErrorToken; {
		raw := string(tokenizer.Raw()) // before Token, which overwrites it
		p.pieces = append(p.pieces, piece{raw, tokenizer.Token()})
	}
	for _, file := range p.entries() {
		if !isFile(file) {
			return nil, p.errorf("there is no file %s", file)
		}
	}
	return p, nil
}

// entries lists the scripts and stylesheets to bundle.
func (p *page) entries() []string {
	var files []string
	for _, piece := range p.pieces {
		if link := entryLink(piece.token); link != nil {
			if ref, ok := relativeURL(link.Val); ok {
				files = append(files, p.file(ref))
			}
		}
	}
	return files
}

// render returns the page with hashed names, and adds the images and sounds that it names to s.
func (p *page) render(s site, bundles map[string]bundle) ([]byte, error) {
	var out bytes.Buffer
	preload := ""
	if p.game.wasmURL != "" {
		// With crossorigin the request has the same mode as fetch(url), which can then reuse it.
		preload = linkTag(`rel="preload" as="fetch" crossorigin`, p.game.wasmURL) + versionTag("")
	}
	if p.game.localURL != "" {
		preload += linkTag(`rel="tickwire-local" data-game="`+p.game.name+`"`, p.game.localURL)
	}
	for _, piece := range p.pieces {
		token := piece.token
		token.Attr = slices.Clone(token.Attr)
		if endsPreamble(token) {
			out.WriteString(preload)
			preload = ""
		}
		if link := entryLink(token); link != nil {
			if ref, ok := relativeURL(link.Val); ok {
				b := bundles[p.file(ref)]
				out.WriteString(b.companionTags())
				link.Val = escapePath(b.url)
			}
		} else if err := p.hashAssets(s, token); err != nil {
			return nil, err
		}
		if slices.Equal(token.Attr, piece.token.Attr) {
			out.WriteString(piece.raw)
		} else {
			out.WriteString(token.String())
		}
	}
	out.WriteString(preload)
	return p.stamp(out.Bytes()), nil
}

// stamp gives a game's page a version that changes with all but its WebAssembly, so that the page
// can tell whether a new build needs a reload.
func (p *page) stamp(text []byte) []byte {
	if p.game.wasmURL == "" {
		return text
	}
	own := strings.NewReplacer(escapePath(p.game.wasmURL), "", escapePath(p.game.localURL), "").Replace(string(text))
	p.version = contentHash([]byte(own))[:12]
	return bytes.Replace(text, []byte(versionTag("")), []byte(versionTag(p.version)), 1)
}

func versionTag(version string) string {
	return `<meta name="tickwire-page" content="` + version + `">`
}

func (p *page) hashAssets(s site, token html.Token) error {
	for _, link := range assetLinks(token) {
		candidates := []string{link.Val}
		if link.Key == "srcset" && !strings.Contains(link.Val, "data:") {
			candidates = strings.Split(link.Val, ",")
		}
		for i, candidate := range candidates {
			address := strings.TrimSpace(candidate)
			if link.Key == "srcset" {
				address, _, _ = strings.Cut(address, " ") // a size may follow
			}
			ref, ok := relativeURL(address)
			if !ok {
				continue
			}
			data, err := p.readAsset(s, ref)
			if err != nil {
				return err
			}
			hashed := url.URL{Path: s.addHashed(path.Base(ref.Path), data), Fragment: ref.Fragment}
			candidates[i] = strings.Replace(candidate, address, hashed.String(), 1)
		}
		link.Val = strings.Join(candidates, ",")
	}
	return nil
}

// readAsset finds a file relative to the page's folder, or else where a browser would find it.
func (p *page) readAsset(s site, ref *url.URL) ([]byte, error) {
	if isPrivate(path.Base(ref.Path)) {
		return nil, p.errorf(`%s is a source or a hidden file, which is never served; load TypeScript with <script type="module">`, ref.Path)
	}
	if file := p.file(ref); isFile(file) {
		return os.ReadFile(file)
	}
	if served, ok := s[path.Join(p.urlPath, ref.Path)]; ok {
		return served.data, nil
	}
	return nil, p.errorf("there is no file %s", p.file(ref))
}

func (p *page) file(ref *url.URL) string { return filepath.Join(p.dir, ref.Path) }

func (p *page) errorf(format string, args ...any) error {
	return Diagnostics(filepath.Join(p.dir, pageFile) + ": " + fmt.Sprintf(format, args...))
}
