package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

const description = `Make, run and test real-time multiplayer browser games.

To start:

    tickwire new my-game
    cd my-game
    tickwire dev

The exit status is 0 for success, 1 for a failure, 2 for a mistake in the command line, and 3 if check or load ran and found a fault.`

// examples returns the long help of a command.
func examples(commands ...string) string {
	return "Examples:\n\n    " + strings.Join(commands, "\n    ")
}

func version() string {
	own := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Replace == nil {
		own = info.Main.Version
	}
	return fmt.Sprintf("tickwire %s %s %s/%s", own, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
