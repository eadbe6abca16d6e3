package project

import (
	"bytes"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The flag is one of the compiler's debugging aids, so a new Go may rename it or stop obeying it.
func TestNoTargetFusesMultiplyAndAdd(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"go.mod": "module a\n",
		"a.go":   "package a\n\nfunc Move(pos, speed, dt float64) float64 { return pos + speed*dt }\n",
	})
	fused := regexp.MustCompile(`\tV?FMADD`)

	for _, machine := range []target{
		browserTarget,
		{"linux", "386", ""},
		{"linux", "amd64", "v1"},
		{"linux", "amd64", "v2"},
		{"linux", "amd64", "v3"},
		{"linux", "amd64", "v4"},
		{"darwin", "arm64", ""},
		{"linux", "ppc64le", ""},
		{"linux", "riscv64", ""},
	} {
		fusesWith := func(flags ...string) bool {
			// -S joins the last -gcflags, because Go uses only the last one that matches a package.
			compilerFlags := "-gcflags="
			for _, flag := range flags {
				if strings.HasPrefix(flag, "-gcflags=") {
					compilerFlags = flag + " "
				}
			}
			cmd := exec.Command("go", "build", compilerFlags+"-S", ".")
			cmd.Dir = dir
			cmd.Env = append(cmd.Environ(), machine.env()...)
			assembly, err := cmd.CombinedOutput()
			if err != nil || !bytes.Contains(assembly, []byte("a.Move")) {
				t.Fatalf("%v: %v\n%s", machine, err, assembly)
			}
			return fused.Match(assembly)
		}
		if got := fusesWith(); got != machine.fuses() {
			t.Errorf("%v: by default, fusing is %v", machine, got)
		}
		if fusesWith(machine.buildFlags()...) {
			t.Errorf("%v fuses despite %q", machine, machine.buildFlags())
		}
	}
}
