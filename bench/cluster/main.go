//go:build linux

// Command cluster starts real server processes on a real NATS server, and measures what players and
// the database see of deploys, crashes and long abuse. docs/cluster.md has the results.
package main

import (
	"os"
	"time"

	"github.com/alecthomas/kong"
)

type flags struct {
	Scenario string        `arg:"" enum:"deploy,kill,soak,directory" help:"deploy (restart each of three servers in turn), kill (one of three), soak, or directory."`
	Players  int           `default:"300" help:"How many clients play."`
	Database string        `help:"A PostgreSQL URL. Without it, the servers share one SQLite file."`
	Duration time.Duration `default:"20m" help:"How long the soak lasts."`
	Rooms    []int         `default:"100,1000,10000" help:"The sizes at which the directory is measured."`
}

func main() {
	if os.Getenv(serverVariable) != "" {
		serve()
		return
	}
	var f flags
	command := kong.Parse(&f)
	c, err := startCluster(f.Database)
	command.FatalIfErrorf(err)
	switch f.Scenario {
	case "soak":
		err = soak(c, f.Players, f.Duration)
	case "directory":
		err = measureDirectory(c, f.Rooms)
	default:
		var report outage
		if report, err = disturb(c, f.Players, f.Scenario == "kill"); err == nil {
			err = report.print()
		}
	}
	c.close()
	command.FatalIfErrorf(err)
}
