//go:build unix

package main

import (
	"runtime"
	"testing"
)

func TestHelpAndVersion(t *testing.T) {
	wantText(t, output(t, tickwire(t), 0), "tickwire new my-game")
	wantText(t, output(t, tickwire(t, "--version"), 0), runtime.Version())
	for _, command := range []string{"new", "dev", "build", "check", "load", "types", "wasm"} {
		wantText(t, output(t, tickwire(t, "help", command), 0), "Examples:\n\n    tickwire "+command)
	}
}

func TestMistakesInTheCommandLineGetOneLine(t *testing.T) {
	for want, args := range map[string][]string{
		`did you mean "check"`:    {"chek"},
		`expected "<name>"`:       {"new"},
		`expected "<url>"`:        {"load"},
		"is not a server's URL":   {"load", "./arcade"},
		"--players must be from":  {"load", "127.0.0.1:1", "--players", "0"},
		"--duration must be from": {"check", "--duration", "9h"},
	} {
		wantOneLine(t, start(t, tickwire(t, args...)).finish(misused), want)
	}
}
