// Command local runs a project as a cluster on this machine, to try moves and failures with Go alone:
//
//	go run ./deploy/local ./arcade
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	mostServers = 9
	usage       = `the commands are:
  restart N   move server N's matches away, and start it again
  stop N      move them away, and leave it stopped
  kill N      end it with no warning; its matches resume elsewhere
  start N     start a stopped server, or a new one
  deploy      build the project again, and restart each server in turn
  quit`
)

type options struct {
	Dir     string `arg:"" optional:"" default:"." help:"The project's folder."`
	Servers int    `default:"3" help:"How many servers to start."`
	Addr    string `default:"127.0.0.1:8080" help:"Where a load balancer serves the games."`
	Admin   string `default:"127.0.0.1:9090" help:"Where to serve the dashboard, from whichever server is up."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Description("Run a project as a cluster on this machine."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	command.FatalIfErrorf(run(ctx, o))
}

func run(ctx context.Context, o options) error {
	if o.Servers < 1 || o.Servers > mostServers {
		return fmt.Errorf("--servers takes a number from 1 to %d", mostServers)
	}
	f, err := newFleet(o.Dir)
	if err != nil {
		return err
	}
	defer f.close()
	games, err := f.balance("--addr", o.Addr, false)
	if err != nil {
		return err
	}
	dashboard, err := f.balance("--admin", o.Admin, true)
	if err != nil {
		return err
	}
	if err := f.build(ctx); err != nil {
		return err
	}
	for n := 1; n <= o.Servers; n++ {
		if err := f.start(n); err != nil {
			return err
		}
	}
	fmt.Printf("\nOpen %s\nThe dashboard is at %s\n\nType here; %s\n", games, dashboard, usage)

	typed := make(chan []string)
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			typed <- strings.Fields(strings.ToLower(lines.Text()))
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case words := <-typed:
			if slices.Equal(words, []string{"quit"}) {
				return nil
			} else if err := f.obey(ctx, words); err != nil {
				fmt.Println(err)
			}
		}
	}
}

func (f *fleet) obey(ctx context.Context, words []string) error {
	if slices.Equal(words, []string{"deploy"}) {
		return f.deploy(ctx)
	} else if len(words) != 2 {
		return errors.New(usage)
	}
	action := map[string]func(int) error{"restart": f.restart, "stop": f.stop, "kill": f.kill, "start": f.start}[words[0]]
	n, err := strconv.Atoi(words[1])
	if action == nil {
		return errors.New(usage)
	} else if err != nil || n < 1 || n > mostServers {
		return fmt.Errorf("servers are numbered from 1 to %d", mostServers)
	}
	return action(n)
}
