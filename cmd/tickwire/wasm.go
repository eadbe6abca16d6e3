package main

import (
	"context"

	"github.com/tickwire/tickwire/internal/project"
)

type wasmCommand struct {
	projectFolder
	Out string `required:"" placeholder:"DIR" help:"The folder to write, which package wasmfiles serves."`
	compression
}

func (c *wasmCommand) Help() string {
	return examples("tickwire wasm --out wasm ./rules", "tickwire wasm --quick --out wasm ./rules")
}

func (c *wasmCommand) Run(ctx context.Context) error {
	return c.use(ctx, func(p *project.Project) error { return p.ExportWebAssembly(ctx, c.Out, c.mode()) })
}
