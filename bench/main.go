//go:build linux

// Command bench plays the same game on Tickwire and on Colyseus, beside a server with no game at
// all, and compares what they cost. docs/performance.md has the method and the results.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/tickwire/tickwire/bench/skirmish"
)

type flags struct {
	Scenario string   `enum:"rooms,crowd" default:"rooms" help:"rooms (of 16 players) or crowd (one room, with a view radius)."`
	Players  int      `help:"How many players. The default is 640 for rooms and 300 for crowd."`
	Spread   bool     `help:"Size the crowd's world so that its players are as dense as 300 are by default. Not for Colyseus."`
	Servers  []string `enum:"tickwire,tickwire-tls,tickwire-webtransport,colyseus,floor,colyseus-default,colyseus-smart" default:"tickwire,colyseus,floor" help:"Which to run, of ${enum}."`
	Loss     int      `help:"The percentage of packets that are dropped, each way. Not for Colyseus."`
	Runs     int      `default:"1" help:"How many times they take turns. Each is reported by its run of median CPU."`
	Warmup   int      `default:"5" help:"Seconds before measuring."`
	Seconds  int      `default:"15" help:"Seconds measured."`
	JSON     bool     `help:"End with one line of JSON."`
	Profile  string   `type:"path" help:"Write a CPU profile of the Tickwire server to this file."`

	Role string `hidden:"" help:"The part that this process plays, when the benchmark has started it."`
}

// A result is one server's figures, per player and second where the name says so.
type result struct {
	Valid         bool     `json:"valid"`
	CPU           float64  `json:"cpuUsPerPlayerSec"`
	System        float64  `json:"sysUsPerPlayerSec"`
	Down          float64  `json:"downBytesPerPlayerSec"`
	Up            float64  `json:"upBytesPerPlayerSec"`
	RSS           float64  `json:"rssMB"`
	GapP99        float64  `json:"gapP99Ms"`
	Snapshots     float64  `json:"patchesPerSec"`
	Bullets       float64  `json:"visibleBullets"`
	Audits        int      `json:"audits"`
	Mismatches    int      `json:"mismatches"`
	Dropped       int      `json:"dropped"`
	LoadCore      float64  `json:"loadCorePct"`
	AllocsPerTick *float64 `json:"allocsPerRoomTick,omitempty"`
	// These count both ways, with every header from IP up.
	Wire    float64 `json:"wireBytesPerPlayerSec,omitempty"`
	Packets float64 `json:"packetsPerPlayerSec,omitempty"`
}

func main() {
	var f flags
	command := kong.Parse(&f, kong.Description("Compares Tickwire with Colyseus on the skirmish workload. It needs two idle cores."))
	f.Players = cmp.Or(f.Players, map[string]int{"rooms": 640, "crowd": 300}[f.Scenario])
	switch f.Role {
	case "server":
		command.FatalIfErrorf(serve(&f))
	case "load":
		command.FatalIfErrorf(measure(&f))
	default:
		command.FatalIfErrorf(compare(&f))
	}
}

func (f *flags) scenario() skirmish.Scenario {
	if f.Spread {
		return skirmish.Scenarios[f.Scenario].Holding(f.Players)
	}
	return skirmish.Scenarios[f.Scenario]
}

// again returns the command that runs this program on one core, in another role.
func (f *flags) again(core int, role, server string) *exec.Cmd {
	self, _ := os.Executable() // on failure, so does the command
	cmd := exec.Command("taskset", "-c", strconv.Itoa(core), self, "--role", role, "--servers", server, "--scenario", f.Scenario,
		"--players", strconv.Itoa(f.Players), "--warmup", strconv.Itoa(f.Warmup), "--seconds", strconv.Itoa(f.Seconds),
		"--loss", strconv.Itoa(f.Loss), "--spread="+strconv.FormatBool(f.Spread))
	if f.Profile != "" {
		cmd.Args = append(cmd.Args, "--profile", f.Profile)
	}
	return cmd
}

func compare(f *flags) error {
	if f.Players < 2 || f.Runs < 1 || f.Seconds < 2 || runtime.NumCPU() < 2 {
		return errors.New("the benchmark needs two cores, and at least 2 players, 1 run and 2 seconds")
	}
	runs := map[string][]result{}
	for run := 1; run <= f.Runs; run++ {
		for _, server := range f.Servers {
			fmt.Fprintf(os.Stderr, "Run %d of %d: %s... ", run, f.Runs, server)
			r, err := f.run(server)
			if err != nil {
				return fmt.Errorf("%s: %w", server, err)
			}
			fmt.Fprintf(os.Stderr, "%.0f µs\n", r.CPU)
			runs[server] = append(runs[server], r)
		}
	}
	reportRatio(runs, "tickwire", "colyseus")
	reportRatio(runs, "tickwire", "floor")
	reportRatio(runs, "tickwire-tls", "tickwire")
	reportRatio(runs, "tickwire-webtransport", "tickwire")
	medians := map[string]result{}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "per player-second\tvalid\tCPU µs\tof it system\tbytes down\tbytes up\ton the wire\tpackets\tRSS MB\tp99 gap ms\tload's core %")
	for _, server := range f.Servers {
		slices.SortFunc(runs[server], func(a, b result) int { return cmp.Compare(a.CPU, b.CPU) })
		r := runs[server][f.Runs/2]
		r.Valid = !slices.ContainsFunc(runs[server], func(r result) bool { return !r.Valid })
		medians[server] = r
		fmt.Fprintf(table, "%s\t%v\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.1f\t%.0f\n", server, r.Valid, r.CPU, r.System, r.Down, r.Up, r.Wire, r.Packets, r.RSS, r.GapP99, r.LoadCore)
	}
	if err := table.Flush(); err != nil || !f.JSON {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(medians)
}

// reportRatio compares each run with its neighbour in time, since the machine's speed drifts.
func reportRatio(runs map[string][]result, server, peer string) {
	var ratios []float64
	ours, theirs := runs[server], runs[peer]
	for i := range min(len(ours), len(theirs)) {
		ratios = append(ratios, ours[i].CPU/theirs[i].CPU)
	}
	if slices.Sort(ratios); len(ratios) > 0 {
		fmt.Printf("CPU of %s against %s: %.2f (the median of %.2f)\n", server, peer, ratios[len(ratios)/2], ratios)
	}
}

func (f *flags) run(server string) (r result, err error) {
	cmd := f.again(1, "load", server)
	if modes, isPeer := map[string][]string{"colyseus": {"--predict"}, "colyseus-default": nil, "colyseus-smart": {"--smart"}}[server]; isPeer {
		if f.Loss != 0 || f.Spread {
			return r, errors.New("Colyseus's side has no --loss or --spread; leave it out of --servers") //nolint:staticcheck // a name
		}
		cmd = exec.Command("node", append([]string{"run.mjs", f.Scenario, strconv.Itoa(f.Players),
			"--warmup", strconv.Itoa(f.Warmup), "--seconds", strconv.Itoa(f.Seconds)}, modes...)...)
		if cmd.Dir, err = installColyseus(); err != nil {
			return r, err
		}
	}
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	lines := bytes.Split(bytes.TrimSpace(out), []byte("\n"))
	if parseErr := json.Unmarshal(lines[len(lines)-1], &r); parseErr != nil { // an invalid run fails, but reports
		return r, cmp.Or(err, parseErr)
	}
	return r, nil
}

func installColyseus() (dir string, err error) {
	found, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/tickwire/tickwire/bench").Output()
	if err != nil {
		return "", fmt.Errorf("run the benchmark from Tickwire's own folder: %w", err)
	}
	dir = filepath.Join(string(bytes.TrimSpace(found)), "colyseus")
	if exec.Command(filepath.Join(dir, "node_modules", ".bin", "bun"), "--version").Run() == nil {
		return dir, nil
	}
	install := exec.Command("npm", "install", "--no-audit", "--no-fund", "--no-package-lock")
	install.Dir, install.Stdout, install.Stderr = dir, os.Stderr, os.Stderr
	return dir, install.Run()
}
