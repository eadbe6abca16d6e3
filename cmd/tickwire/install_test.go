//go:build unix

package main

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickwire/tickwire/internal/project"
)

func TestNewFromAnInstalledCommand(t *testing.T) {
	// Both give one version, so Go's build cache serves the second with what the first compiled.
	source := frameworkSource(t)
	version, fromGit := publishGit(t, source)
	for name, c := range map[string]struct {
		query    string
		fetching []string
	}{"a module zip": {"latest", publishZip(t, source, version)}, "a git URL": {"main", fromGit}} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			// With -trimpath, Go's build cache serves this module cache too.
			flags := os.Getenv("GOFLAGS") + " -trimpath -modcacherw -buildvcs=false"
			env := []string{"GOMODCACHE=" + moduleCacheWithoutTickwire(t), "GOFLAGS=" + flags, "GOBIN=" + dir}
			install := program(t, "go", "install", project.Framework+"/cmd/tickwire@"+c.query)
			output(t, in(dir, install, slices.Concat(env, c.fetching, []string{"GOSUMDB=off"})...), 0)

			// From here on, any use of a proxy, of git or of a checksum database fails.
			env = append(env, "GOPROXY=off", "GOSUMDB=none", "GOPRIVATE=", "GONOPROXY=", "GONOSUMDB=")
			installed := filepath.Join(dir, "tickwire")
			wantText(t, output(t, program(t, installed, "--version"), 0), "tickwire "+version+" ")
			output(t, in(dir, program(t, installed, "new", "Space Race"), env...), 0)

			dir = filepath.Join(dir, "Space Race")
			if goMod := readText(t, dir, "go.mod"); !strings.Contains(goMod, project.Framework+" "+version) || strings.Contains(goMod, "replace") {
				t.Errorf("the command is %s, and go.mod is:\n%s", version, goMod)
			}
			dev, _ := wantItServes(t, dir, "Space Race", projectTool(t, dir, env...), env...)
			must(t, dev.Process.Signal(os.Interrupt))
			dev.finish(0)
		})
	}
}

// frameworkSource copies the module without its games and its test data.
func frameworkSource(t *testing.T) string {
	dir, left := t.TempDir(), []string{"arcade", "bench", "docs", "e2e", "examples", "node_modules", "test-results", "testdata"}
	must(t, fs.WalkDir(os.DirFS("../.."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains(left, entry.Name())):
			return fs.SkipDir
		case entry.Type().IsRegular() && entry.Name()[0] != '.':
			write(t, dir, name, readText(t, "../..", name))
		}
		return nil
	}))
	return dir
}

// publishZip serves the source as a module proxy in a folder.
func publishZip(t *testing.T, source, version string) (env []string) {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = readText(t, source, name)
		}
		return err
	}))

	var zipped strings.Builder
	archive := zip.NewWriter(&zipped)
	for name, text := range files {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: project.Framework + "@" + version + "/" + name})
		must(t, err)
		_, err = file.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())

	proxy, info := t.TempDir(), `{"Version": "`+version+`"}`
	write(t, proxy, project.Framework+"/@latest", info)
	for name, text := range map[string]string{
		"list": "", version + ".info": info, version + ".mod": files["go.mod"], version + ".zip": zipped.String(),
	} {
		write(t, proxy, project.Framework+"/@v/"+name, text)
	}
	return []string{"GOPROXY=file://" + proxy, "GOPRIVATE=", "GONOPROXY="}
}

// publishGit commits the source, and has git fetch the module's URL from there.
func publishGit(t *testing.T, source string) (version string, env []string) {
	repository := t.TempDir()
	must(t, os.CopyFS(repository, os.DirFS(source)))
	env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} { // the same files make the same commit
		env = append(env, role+"NAME=Test", role+"EMAIL=test@example.com", role+"DATE=2026-01-01T00:00:00Z")
	}
	for _, args := range [][]string{{"init", "-b", "main"}, {"add", "."}, {"commit", "-m", "Add the module"}} {
		output(t, in(repository, program(t, "git", args...), env...), 0)
	}
	commit := output(t, in(repository, program(t, "git", "rev-parse", "HEAD"), env...), 0)
	return "v0.0.0-20260101000000-" + commit[:12], append(env, "GOPRIVATE="+project.Framework, "GONOPROXY=", "GOPROXY=off", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+project.Framework)
}

// moduleCacheWithoutTickwire returns a module cache that links to the real one for all other modules,
// so that nothing is downloaded, and no made-up version of Tickwire outlives the test.
func moduleCacheWithoutTickwire(t *testing.T) string {
	// These fetch what is missing: the packages, and the go.mod of every version that some module asks for.
	output(t, program(t, "go", "list", "-deps", "../../launch/...", "../../ticktest"), 0)
	output(t, program(t, "go", "mod", "graph"), 0)
	shared, cache := strings.TrimSpace(output(t, program(t, "go", "env", "GOMODCACHE"), 0)), t.TempDir()
	owner := filepath.Dir(project.Framework)
	own := []string{"cache", "cache/vcs", "cache/lock", "cache/download", "github.com", owner, "cache/download/github.com", "cache/download/" + owner}
	for _, dir := range []string{".", "github.com", "cache/download", "cache/download/github.com"} {
		entries, err := os.ReadDir(filepath.Join(shared, dir))
		must(t, errors.Join(err, os.MkdirAll(filepath.Join(cache, dir), 0o777)))
		for _, entry := range entries {
			if name := filepath.Join(dir, entry.Name()); !slices.Contains(own, name) {
				must(t, os.Symlink(filepath.Join(shared, name), filepath.Join(cache, name)))
			}
		}
	}
	return cache
}
