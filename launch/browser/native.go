//go:build !wasip1

package browser

import (
	"fmt"
	"os"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/typescript"
)

// Main hands the game to the page that loads it. Built natively, it prints the game's name and its
// TypeScript module instead, or says what is wrong with the declaration and exits.
func Main(game tickwire.AnyGame) {
	compiled, err := game.Compile()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Printf("%s\n%s", compiled.Name, typescript.Module(compiled))
}
