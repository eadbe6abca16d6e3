package main

import (
	"context"
	"os"

	"github.com/tickwire/tickwire/internal/project"
)

type typesCommand struct {
	projectFolder
}

func (c *typesCommand) Run(ctx context.Context) error {
	p, err := project.Open(ctx, c.Dir, os.Stderr)
	if err != nil {
		return err
	}
	defer p.Close()
	return p.Types(ctx)
}
