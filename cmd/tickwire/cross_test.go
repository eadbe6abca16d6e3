//go:build unix

package main

import (
	"path/filepath"
	"runtime"
	"testing"
)

// Package launch is all of a built server but its generated main function and the games.
func TestTheCommandAndTheServerCompileForOtherSystems(t *testing.T) {
	typecheck := filepath.Join(t.TempDir(), "typecheck")
	output(t, program(t, "go", "build", "-o", typecheck, "../../internal/typecheck"), 0)
	for _, target := range [][2]string{{"linux", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}} {
		if target[0] == runtime.GOOS {
			continue
		}
		build := program(t, typecheck, "./cmd/...", "./launch/...")
		output(t, in("../..", build, "CGO_ENABLED=0", "GOOS="+target[0], "GOARCH="+target[1]), 0)
	}
}
