package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/tickwire/tickwire/internal/project"
)

type buildCommand struct {
	projectFolder
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the server."`
	compression
}

// compression is the flag of the commands that write downloads.
type compression struct {
	Quick bool `help:"Compress quickly, and not as small as possible."`
}

func (c compression) mode() project.Mode {
	if c.Quick {
		return project.Quick
	}
	return project.Release
}

func (c *buildCommand) Help() string {
	return examples("tickwire build -o server", "GOOS=linux GOARCH=arm64 tickwire build -o server ./my-game")
}

func (c *buildCommand) Run(ctx context.Context) error {
	start := time.Now()
	if err := c.use(ctx, func(p *project.Project) error { return p.BuildTo(ctx, c.Output, c.mode()) }); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Built %s in %.1f s\n", c.Output, time.Since(start).Seconds())
	return nil
}
