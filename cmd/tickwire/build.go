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
}

func (c *buildCommand) Help() string {
	return examples("tickwire build -o server", "GOOS=linux GOARCH=arm64 tickwire build -o server ./my-game")
}

func (c *buildCommand) Run(ctx context.Context) error {
	start := time.Now()
	if err := c.use(ctx, func(p *project.Project) error { return p.BuildTo(ctx, c.Output) }); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Built %s in %.1f s\n", c.Output, time.Since(start).Seconds())
	return nil
}
