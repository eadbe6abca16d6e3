//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportsReplaceOnlyTheirOwnFiles(t *testing.T) {
	dir := newProject(t)
	write(t, dir, "src/dots.ts", "mine")
	wantText(t, start(t, in(dir, tickwire(t, "types", "--out", "src"))).finish(failed), "would be overwritten")
	wantOneLine(t, start(t, in(dir, tickwire(t, "wasm", "--out", "src"))).finish(failed), "holds other files")
	if got := readText(t, dir, "src/dots.ts"); got != "mine" {
		t.Errorf("the file became %q", got)
	}

	// Not the test binary, whose race detector makes compressing slow.
	export := func() string {
		output(t, program(t, "go", "run", ".", "wasm", "--quick", "--out", filepath.Join(dir, "wasm"), dir), 0)
		return readText(t, dir, "wasm/tickwire-wasm.json")
	}
	first := export()
	write(t, dir, "wasm/notes.txt", "mine")
	before, _ := os.ReadDir(filepath.Join(dir, "wasm"))
	write(t, dir, "dots/dots.go", strings.Replace(readText(t, dir, "dots/dots.go"), "max=1", "max=2", 1))
	second := export()
	if after, _ := os.ReadDir(filepath.Join(dir, "wasm")); first == second || len(after) != len(before) {
		t.Errorf("new rules changed %s to %s, and the files %v to %v", first, second, before, after)
	}
	wantText(t, readText(t, dir, "wasm/notes.txt"), "mine")
}
