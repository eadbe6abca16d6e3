package project

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// goTool runs the go command in a project.
type goTool struct {
	dir         string
	goMod       string
	inWorkspace bool
	host        target // this machine
	release     target // what GOOS and GOARCH ask for
	moduleFlags []string
}

func findGo() error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the go command is not on PATH: install Go from https://go.dev/dl")
	}
	return nil
}

// Go runs the go command in dir, outside any workspace, and returns what it prints.
func Go(ctx context.Context, dir string, args ...string) (string, error) {
	if err := findGo(); err != nil {
		return "", err
	}
	out, err := run(ctx, dir, []string{"GOWORK=off"}, "go", args...)
	return strings.TrimSpace(string(out)), err
}

func newGoTool(ctx context.Context, dir string) (*goTool, error) {
	if err := findGo(); err != nil {
		return nil, err
	}
	out, err := run(ctx, dir, nil, "go", "env", "-json", "GOMOD", "GOWORK", "GOOS", "GOARCH", "GOHOSTOS", "GOHOSTARCH", "GOAMD64")
	if err != nil {
		return nil, err
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("reading go env: %w", err)
	}
	if env["GOMOD"] == "" || env["GOMOD"] == os.DevNull {
		return nil, fmt.Errorf("%s is not in a Go module: %s", dir, cmp.Or(projectNear(dir), "name a project's folder, or make one with `tickwire new NAME`"))
	}
	return &goTool{
		dir:         dir,
		goMod:       env["GOMOD"],
		inWorkspace: env["GOWORK"] != "" && env["GOWORK"] != "off",
		host:        target{os: env["GOHOSTOS"], arch: env["GOHOSTARCH"]},
		release:     target{os: env["GOOS"], arch: env["GOARCH"], amd64Level: env["GOAMD64"]},
	}, nil
}

func (g *goTool) run(ctx context.Context, t target, verb string, args ...string) ([]byte, error) {
	return run(ctx, g.dir, t.env(), "go", slices.Concat([]string{verb}, g.moduleFlags, args)...)
}

// build compiles into output. Go leaves an output that is up to date alone.
func (g *goTool) build(ctx context.Context, t target, output string, args ...string) error {
	_, err := g.run(ctx, t, "build", slices.Concat(t.buildFlags(), []string{"-o", output}, args)...)
	return err
}

// addServerRequirements lets later commands compile the generated server. `go mod tidy` cannot see
// that program, so the project's go.mod lacks what it imports. They are added to a copy in dir, at
// the versions and checksums that the framework names.
func (g *goTool) addServerRequirements(ctx context.Context, dir string) error {
	if g.inWorkspace {
		return nil // a workspace takes requirements from all its modules, and refuses -modfile
	}
	requirements, err := os.ReadFile(g.goMod)
	if err != nil {
		return err
	}
	if !bytes.Contains(requirements, []byte(Framework)) {
		return fmt.Errorf("%s does not require %s: add it there", g.goMod, Framework)
	}
	modFile, sumFile := filepath.Join(dir, "server.mod"), filepath.Join(dir, "server.sum")
	if err := errors.Join(writeFile(modFile, requirements), joinSums(sumFile, filepath.Dir(g.goMod))); err != nil {
		return err
	}
	g.moduleFlags = []string{"-modfile=" + modFile, "-mod=mod"}
	frameworkDir, err := g.run(ctx, g.host, "list", "-find", "-f={{.Dir}}", Framework)
	if err != nil {
		return err
	}
	if err := joinSums(sumFile, filepath.Dir(g.goMod), strings.TrimSpace(string(frameworkDir))); err != nil {
		return err
	}
	// Go records requirements only for what the main module's own packages import.
	if err := generateGo(filepath.Join(dir, "imports.go"), serverImports, nil); err != nil {
		return err
	}
	for _, t := range slices.Compact([]target{g.host, {os: g.release.os, arch: g.release.arch}}) {
		if _, err := g.run(ctx, t, "list", "-deps", dir); err != nil {
			return err
		}
	}
	// From here on, an import that the project does not require is a mistake, not a download.
	g.moduleFlags[1] = "-mod=readonly"
	return nil
}

// require adds what a generated program imports to the copy of the project's requirements.
func (g *goTool) require(ctx context.Context, program string) error {
	if g.inWorkspace {
		return nil
	}
	_, err := g.run(ctx, g.host, "list", "-mod=mod", "-deps", program)
	return err
}

// joinSums writes the go.sum files of modules into one.
func joinSums(sumFile string, moduleDirs ...string) error {
	var joined []byte
	for _, dir := range moduleDirs {
		sums, err := os.ReadFile(filepath.Join(dir, "go.sum"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		joined = append(append(joined, sums...), '\n')
	}
	return writeFile(sumFile, joined)
}
