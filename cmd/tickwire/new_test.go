//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// wantItServes starts a new project's dev command, and leaves its server running.
func wantItServes(t *testing.T, dir, title, tool string, env ...string) (dev *running, url string) {
	t.Helper()
	wantText(t, readText(t, dir, ".tickwire/sdk/index.ts"), "join")
	dev = start(t, in(dir, program(t, tool, "dev", anyPort), env...))
	url = dev.url()
	page := get(t, url+"/")
	wantText(t, page, "<title>"+title+"</title>")
	wantText(t, get(t, url+regexp.MustCompile(`/assets/[^"]+\.wasm`).FindString(page)), "\x00asm")
	return dev, url
}

// projectTool builds what `go tool tickwire` would run in dir. That command ignores -trimpath, and so
// would compile every library again.
func projectTool(t *testing.T, dir string, env ...string) string {
	t.Helper()
	tool := filepath.Join(t.TempDir(), "tickwire")
	output(t, in(dir, program(t, "go", "build", "-o", tool, "tool"), env...), 0)
	return tool
}

func wantItPlays(t *testing.T, dir, title string) {
	t.Helper()
	tool := projectTool(t, dir)
	dev, url := wantItServes(t, dir, title, tool)
	var load struct {
		Played, Rooms      int
		SnapshotsPerSecond struct{ Min float64 }
	}
	clients := program(t, tool, "load", strings.TrimPrefix(url, "http://"), "-n10", "-d1s", "--json")
	must(t, json.Unmarshal([]byte(output(t, in(dir, clients), 0)), &load))
	if load.Played != 10 || load.Rooms != 2 || load.SnapshotsPerSecond.Min == 0 {
		t.Errorf("load reported %+v", load)
	}
	must(t, dev.Process.Signal(os.Interrupt))
	dev.finish(0)
}

func TestNewFromAClone(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "my games")
	write(t, parent, "go.work", "go 1.26.0\n")
	wantText(t, output(t, in(parent, tickwire(t, "new", "Zoë's <Big> Race-2")), 0), `cd 'Zoë'\''s <Big> Race-2'`)
	dir := filepath.Join(parent, "Zoë's <Big> Race-2")
	wantText(t, readText(t, dir, "game.go"), `"zoes-big-race-2"`)
	wantText(t, readText(t, dir, ".tickwire/games/zoes-big-race-2.ts"), "export const coinRadius = 10;")
	wantText(t, output(t, in(dir, program(t, "go", "test", "./...")), 0), "ok  \texample.com/zoes-big-race-2")
	wantItPlays(t, dir, "Zoë&#39;s &lt;Big&gt; Race-2")

	for _, wrong := range []string{parent, filepath.Join(dir, "web")} {
		wantOneLine(t, start(t, in(wrong, tickwire(t, "check"))).finish(failed), "the project may be "+dir)
	}
}

func TestNewLosesNothingAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "taken/notes.txt", "mine")
	for want, args := range map[string][]string{
		"is not empty":            {"taken"},
		"is not a folder":         {"taken/notes.txt"},
		"needs a name":            {" "},
		"cannot name a project":   {"a\nb"},
		"at most 64":              {strings.Repeat("a", 65)},
		"is not a Go module path": {"a", "--module", "my game"},
		"is not a clone":          {"a", "--clone", "taken"},
	} {
		wantOneLine(t, start(t, in(dir, tickwire(t, append([]string{"new"}, args...)...))).finish(failed), want)
	}
	// This one fails after it has written its files.
	wantText(t, start(t, in(dir, tickwire(t, "new", "a/b"), "PATH="+dir)).finish(failed), "go command is not on PATH")

	if entries, _ := os.ReadDir(dir); len(entries) != 1 || readText(t, dir, "taken/notes.txt") != "mine" {
		t.Errorf("the folder now holds %v", entries)
	}
}
