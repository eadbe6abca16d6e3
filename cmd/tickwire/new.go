package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/tickwire/tickwire/internal/scaffold"
)

type newCommand struct {
	Name   string `arg:"" help:"The folder to make, which also names the game. One that exists must be empty."`
	Module string `placeholder:"PATH" help:"The Go module's path. The default is example.com/NAME."`
	Clone  string `placeholder:"DIR" help:"Use this clone of Tickwire, and not the Tickwire that this command was built from."`
}

func (c *newCommand) Help() string {
	return examples("tickwire new my-game", `tickwire new "../Space Race" --module github.com/you/space-race`)
}

func (c *newCommand) Run(ctx context.Context) error {
	if err := scaffold.Create(ctx, scaffold.Options{Dir: c.Name, Module: c.Module, Clone: c.Clone}, os.Stderr); err != nil {
		return err
	}
	fmt.Print("\nYour game is ready. To play it:\n\n")
	if dir := filepath.Clean(strings.TrimSpace(c.Name)); dir != "." {
		fmt.Println("  cd", shellWord(dir))
	}
	fmt.Println("  go tool tickwire dev")
	return nil
}

// shellWord returns a path as the user's shell must be given it.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case regexp.MustCompile(`^[\pL\pN_./-]+$`).MatchString(path):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	default:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
}
