//go:build wasip1

package check

import (
	"os"

	"github.com/tickwire/tickwire"
)

// Main does the job that the native build of the same program has left for it.
func Main(games ...tickwire.AnyGame) { exitIf(work(games, os.Args[2], predict)) }
