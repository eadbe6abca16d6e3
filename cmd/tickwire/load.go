package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"time"

	"github.com/tickwire/tickwire/internal/loadflags"
	"github.com/tickwire/tickwire/internal/project"
)

type loadCommand struct {
	Flags loadflags.Flags `embed:""`
	projectFolder

	page string // the folder that the URL named
}

func (c *loadCommand) Help() string {
	return "Run it in the project that the server was built from.\n\n" + examples(
		"tickwire load http://127.0.0.1:8080",
		"tickwire load http://127.0.0.1:8080/tanks/ ./arcade --players 200 --duration 1m --json",
	)
}

func (c *loadCommand) Validate() (err error) {
	if c.Flags.URL != "" { // or kong says that it is missing
		c.page, err = c.Flags.Tidy()
	}
	return err
}

func (c *loadCommand) Run(ctx context.Context) error {
	var clients *exec.Cmd
	// Other builds wait only until it has started.
	err := c.use(ctx, func(p *project.Project) error {
		executable, err := p.BuildLoad(ctx, c.Flags.Game, c.page)
		if err != nil {
			return err
		}
		flags, _ := json.Marshal(c.Flags) // plain data
		clients = exec.CommandContext(ctx, executable, string(flags))
		clients.Stdout, clients.Stderr, clients.WaitDelay = os.Stdout, os.Stderr, 10*time.Second
		// When this pipe closes, the clients leave and report on the time so far.
		lifeline, err := clients.StdinPipe()
		if err != nil {
			return err
		}
		clients.Cancel = lifeline.Close
		return clients.Start()
	})
	if err != nil {
		return err
	}
	err = clients.Wait()
	switch status := clients.ProcessState.ExitCode(); {
	case ctx.Err() != nil || status <= 0:
		return err
	case status == foundFault:
		return exitStatus(foundFault)
	default:
		return exitStatus(failed)
	}
}
