package project

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/tickwire/tickwire/internal/webfiles"
)

// buildSite bundles a project that has one game, in the folder tanks.
func buildSite(t *testing.T, mode Mode, files map[string]string) (site, error) {
	t.Helper()
	files[".tickwire/sdk/index.ts"] = `export function join(game: string) { console.log("joining", game); }`
	files[".tickwire/games/tanks.ts"] = `export default "the tanks module";`
	p := &Project{
		dir:      folderWith(t, files),
		games:    []*game{{folder: "tanks", name: "tanks", wasmURL: "/assets/tanks-1.wasm"}},
		progress: io.Discard,

		pageVersions: map[*game]string{},
	}
	s := site{}
	return s, p.addPages(s, mode)
}

var assetURL = regexp.MustCompile(`/assets/([\w%]+)-(\w{8}|\w{12})\.(\w+)`)

// withoutHashes checks that every hashed URL in a file is served, and hides the hashes.
func withoutHashes(t *testing.T, s site, urlPath string) string {
	t.Helper()
	text := string(s[urlPath].data)
	for _, link := range assetURL.FindAllString(text, -1) {
		if !s[strings.ReplaceAll(link, "%20", " ")].hashed {
			t.Errorf("%s names %s, which is not served", urlPath, link)
		}
	}
	text = regexp.MustCompile(`content="\w{12}"`).ReplaceAllString(text, `content="@"`)
	return assetURL.ReplaceAllString(text, "@$1.$3")
}

func TestPagesNameHashedFiles(t *testing.T) {
	s, err := buildSite(t, Release, map[string]string{
		"tsconfig.json":  `{"compilerOptions": {"paths": {"tickwire": ["./nowhere.ts"]}}}`,
		"web/index.html": `<A HREF=tanks/><img src="tanks/my%20cover.svg#top" srcset="a.png 1x, /b.png 2x"></A><script type=module src=main.ts></script>`,
		"web/a.png":      "a",
		"web/main.ts":    `import { join } from "tickwire"; join("front");`,
		"tanks/web/index.html": `<head><link rel="icon" href="data:,"><link rel="stylesheet" href="style.css"></head>` +
			`<!-- <img src="gone.png"> --><script type="module" src="./main.ts"></script>`,
		"tanks/web/my cover.svg": "<svg/>",
		"tanks/web/style.css":    `a { background: url(ground.png) } b { background: url(/elsewhere.png) }`,
		"tanks/web/ground.png":   "ground",
		"tanks/web/hud.css":      `p { color: red }`,
		"tanks/web/shot.wav":     "bang",
		"tanks/web/main.ts": `import { join } from "tickwire"; import tanks from "tickwire/tanks";
			import shot from "./shot.wav"; import "./hud.css"; join(tanks + shot);`,
	})
	if err != nil {
		t.Fatal(err)
	}
	for page, want := range map[string]string{
		"/": `<A HREF=tanks/><img src="@my%20cover.svg#top" srcset="@a.png 1x, /b.png 2x"></A>` +
			`<link rel="modulepreload" href="@chunk.js"><script type="module" src="@main.js"></script>`,
		"/tanks/": `<head><link rel="icon" href="data:,"><link rel="stylesheet" href="@style.css">` +
			`<link rel="preload" as="fetch" crossorigin href="/assets/tanks-1.wasm"><meta name="tickwire-page" content="@"></head><!-- <img src="gone.png"> -->` +
			`<link rel="stylesheet" href="@main2.css"><link rel="modulepreload" href="@chunk.js"><script type="module" src="@main2.js"></script>`,
	} {
		if got := withoutHashes(t, s, page); got != want {
			t.Errorf("%s is\n%s\nwant\n%s", page, got, want)
		}
	}

	var bundled string
	for urlPath := range s {
		bundled += withoutHashes(t, s, urlPath)
	}
	for _, want := range []string{"the tanks module", "@shot.wav", "@ground.png", "url(/elsewhere.png)", "p{color:red}"} {
		if !strings.Contains(bundled, want) {
			t.Errorf("no file holds %q", want)
		}
	}
}

func TestSourcesAndDotFilesAreNotServed(t *testing.T) {
	files := map[string]string{}
	for _, name := range strings.Fields("index.html maps/one.json help/index.html a.ts B.TS a.ts~ a.go .env .git/config package.json node_modules/a/a.js") {
		files["tanks/web/"+name] = ""
	}
	s, err := buildSite(t, Release, files)
	want := []string{"/tanks/", "/tanks/help/", "/tanks/maps/one.json"}
	if got := slices.Sorted(maps.Keys(s)); err != nil || !slices.Equal(got, want) {
		t.Errorf("served %q, %v; want %q", got, err, want)
	}
}

func TestOnlyDevHasSourceMaps(t *testing.T) {
	for mode, want := range map[Mode]bool{dev: true, Release: false} {
		s, err := buildSite(t, mode, map[string]string{
			"tanks/web/index.html": `<script type="module" src="main.ts"></script>`,
			"tanks/web/main.ts":    `console.log(1)`,
		})
		got := slices.ContainsFunc(slices.Collect(maps.Keys(s)), func(name string) bool { return extension(name) == ".map" })
		if err != nil || got != want {
			t.Errorf("%s: source map is %v, %v", mode, got, err)
		}
	}
}

func TestPageMistakesAreNamed(t *testing.T) {
	for page, want := range map[string]string{
		`<script type="module" src="gone.ts"></script>`: "index.html: there is no file",
		`<img src="gone.png">`:                          "index.html: there is no file",
		`<script src="main.ts"></script>`:               `<script type="module">`,
		`<script type="module" src="main.ts"></script>`: "tickwire/tank is not a game of this project, which has tickwire/tanks",
	} {
		_, err := buildSite(t, dev, map[string]string{"tanks/web/index.html": page, "tanks/web/main.ts": `import "tickwire/tank"`})
		wantError(t, err, want)
	}
}

func TestPackCompressesOnlyWhatChanged(t *testing.T) {
	dir, text := t.TempDir(), bytes.Repeat([]byte("tick "), 100)
	s := site{"/kept.js": {data: text}, "/changed.js": {data: text[1:]}, "/photo.jpg": {data: text[2:]}}
	before, err := pack(t.Context(), dir, s, Release)
	if err != nil {
		t.Fatal(err)
	}
	if got := before["/photo.jpg"].Encodings; got != nil {
		t.Errorf("a JPEG was compressed again: %q", got)
	}
	read := func(file webfiles.File, encoding string) *bytes.Buffer {
		data, _ := os.ReadFile(filepath.Join(dir, file.BlobIn(encoding)))
		return bytes.NewBuffer(data)
	}
	unzipped, err := gzip.NewReader(read(before["/kept.js"], webfiles.Gzip))
	if err != nil {
		t.Fatal(err)
	}
	for _, decoded := range []io.Reader{unzipped, brotli.NewReader(read(before["/kept.js"], webfiles.Brotli))} {
		if got, err := io.ReadAll(decoded); err != nil || !bytes.Equal(got, text) {
			t.Errorf("%T gave %q, %v", decoded, got, err)
		}
	}

	if err := writeFile(filepath.Join(dir, before["/kept.js"].BlobIn(webfiles.Brotli)), []byte("cached")); err != nil {
		t.Fatal(err)
	}
	s["/changed.js"] = siteFile{data: text[3:]}
	after, err := pack(t.Context(), dir, s, Release)
	if err != nil {
		t.Fatal(err)
	}
	if read(after["/kept.js"], webfiles.Brotli).String() != "cached" {
		t.Error("an unchanged file was compressed again")
	}
	if read(before["/changed.js"], webfiles.Brotli).Len() != 0 || read(after["/changed.js"], webfiles.Brotli).Len() == 0 {
		t.Error("a changed file's old copy was not replaced")
	}
}
