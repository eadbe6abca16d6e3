package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/tickwire/tickwire/internal/project"
	"github.com/tickwire/tickwire/internal/verdict"
)

type checkCommand struct {
	projectFolder
	Game     string        `placeholder:"NAME" help:"Check this game alone."`
	Duration time.Duration `short:"d" default:"1m" help:"How much of a match to play, on a clock that does not wait."`
	Seed     uint64        `default:"1" help:"Another seed plays another match."`
	NoSize   bool          `help:"Do not weigh the download, which takes most of the time."`
	JSON     bool          `help:"Print the report as JSON."`
}

func (c *checkCommand) Help() string {
	return examples("tickwire check", "tickwire check ./arcade --game tanks --duration 10m --seed 2")
}

func (c *checkCommand) Validate() error {
	if c.Duration < time.Second || c.Duration > time.Hour {
		return errors.New("--duration must be from 1s to 1h")
	}
	return nil
}

func (c *checkCommand) Run(ctx context.Context) error {
	return c.use(ctx, func(p *project.Project) error {
		games, err := p.Check(ctx, project.CheckOptions{Game: c.Game, Duration: c.Duration, Seed: c.Seed, Weigh: !c.NoSize})
		if err == nil {
			err = c.print(games)
		}
		if err == nil && slices.ContainsFunc(games, verdict.Game.Faulty) {
			return exitStatus(foundFault)
		}
		return err
	})
}

func (c *checkCommand) print(games []verdict.Game) error {
	if c.JSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(games)
	}
	for _, game := range games {
		fmt.Print("\n", game)
	}
	return nil
}
