package project

import (
	"context"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const declaration = "package rules\n\nvar Game = 0\n"

// folderWith makes a folder whose path has a space in it.
func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	parent, err := realFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(parent, "my games")
	for name, text := range files {
		if err := writeFile(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestFindGames(t *testing.T) {
	games, err := findGames(folderWith(t, map[string]string{
		"root.go": declaration, "web/index.html": "",
		"grouped/a.go": "package a\nvar (\nOther, Game = 0, 1\n)", "grouped/web/index.html": "",
		"pageless/a.go": declaration,
		"local/a.go":    "package a\nfunc f() { var Game int }", "local/web/index.html": "",
		"tested/a_test.go": declaration, "tested/web/index.html": "",
		"ignored/a.go": "//go:build ignore\n\n" + declaration, "ignored/web/index.html": "",
		"too/deep/a.go": declaration, "too/deep/web/index.html": "",
	}))
	if err != nil {
		t.Fatal(err)
	}
	var folders []string
	for _, g := range games {
		folders = append(folders, g.folder)
	}
	if !slices.Equal(folders, []string{".", "grouped"}) {
		t.Errorf("found %q", folders)
	}
}

func TestFindGamesExplainsMistakes(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"no game in":         {"a.go": "package a"},
		"the project may be": {"a/go.mod": "", "a/a.go": declaration, "a/web/index.html": ""},
		"package main":       {"a.go": "package main\nvar Game = 0", "web/index.html": ""},
		"a.go:2:":            {"a.go": "package a\nvar Game = }", "web/index.html": ""},
		"rename the folder":  {"assets/a.go": declaration, "assets/web/index.html": ""},
	} {
		_, err := findGames(folderWith(t, files))
		wantError(t, err, want)
	}
}

// onWrite calls itself when a step is announced.
type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestBuildsOfOneProjectTakeTurns(t *testing.T) {
	dir := folderWith(t, map[string]string{"go.mod": "module a\n", "a.go": declaration, "web/index.html": ""})
	first, err := Open(t.Context(), dir, io.Discard)
	if err != nil {
		t.Fatal(err)
	}

	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	if _, err := Open(ctx, dir, onWrite(giveUp)); !errors.Is(err, context.Canceled) {
		t.Fatalf("while the first is open, a second got %v", err)
	}

	second, err := Open(t.Context(), dir, onWrite(func() { first.Close() }))
	if err != nil {
		t.Fatalf("after the first closed: %v", err)
	}
	second.Close()
}

func TestNpmRunsOnlyWhenNeeded(t *testing.T) {
	const (
		wants   = `{"dependencies": {"a": "1"}}`
		lock    = `{"packages": {"": ` + wants + `, "node_modules/a": {"version": "1.1.0"}, "node_modules/b": {"version": "1.0.0", "optional": true}}}`
		current = `{"packages": {"node_modules/a": {"version": "1.1.0"}}}`
		older   = `{"packages": {"node_modules/a": {"version": "1.0.0"}}}`
	)
	for name, c := range map[string]struct{ manifest, lock, record, installed, want string }{
		"no package.json":       {},
		"only tools":            {manifest: `{"devDependencies": {"a": "1"}}`},
		"no lock":               {manifest: wants, want: "install"},
		"no lock but installed": {manifest: wants, installed: "{}"},
		"not installed":         {wants, lock, "", "", "ci"},
		"interrupted":           {wants, lock, "", "{}", "ci"},
		"older":                 {wants, lock, older, "{}", "ci"},
		"edited by hand":        {`{"dependencies": {"a": "2"}}`, lock, current, "{}", "ci"},
		"current":               {wants, lock, current, "{}", ""},
	} {
		files := map[string]string{
			"package.json": c.manifest, "package-lock.json": c.lock,
			"node_modules/.package-lock.json": c.record, "node_modules/a/package.json": c.installed,
		}
		maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
		if got, err := npmVerb(folderWith(t, files)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
