package main

import (
	"context"

	"github.com/tickwire/tickwire/internal/project"
)

type typesCommand struct {
	projectFolder
	Out string `placeholder:"DIR" help:"Write each game's module to DIR/NAME.ts, for a page that uses the npm package."`
}

func (c *typesCommand) Help() string {
	return examples("tickwire types", "tickwire types --out client/src/generated")
}

func (c *typesCommand) Run(ctx context.Context) error {
	return c.use(ctx, func(p *project.Project) error {
		if c.Out != "" {
			return p.ExportTypes(ctx, c.Out)
		}
		return p.Types(ctx)
	})
}
