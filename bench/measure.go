//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// measure starts one server on core 0, plays against it from this process, and prints the result.
func measure(f *flags) error {
	name, scenario := f.Servers[0], f.scenario()
	server := f.again(0, "server", name)
	server.Stderr = os.Stderr
	ask, err := server.StdinPipe()
	if err != nil {
		return err
	}
	out, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	time.AfterFunc(time.Duration(f.Warmup+f.Seconds+60)*time.Second, func() { panic("timed out") })
	answers := bufio.NewScanner(out)
	answers.Scan()
	l := &load{url: answers.Text(), floor: name == "floor", datagrams: name == webTransport, loss: f.Loss, game: scenario.Game()}
	if l.rules, err = l.game.Compile(); err != nil {
		return err
	}
	if err := l.start(f.Players); err != nil {
		return err
	}
	fmt.Fprintln(ask)
	if err := losePackets(f.Loss); err != nil {
		return err
	}
	time.Sleep(time.Duration(f.Warmup) * time.Second)

	allocations := func() float64 {
		fmt.Fprintln(ask)
		answers.Scan()
		return number(answers.Text())
	}
	allocated := allocations()
	l.mu.Lock()
	before := sampleNow(server.Process.Pid)
	l.tally = tally{gaps: make([]time.Duration, 0, f.Players*f.Seconds*32)}
	l.mu.Unlock()
	time.Sleep(time.Duration(f.Seconds) * time.Second)
	l.mu.Lock()
	r, err := l.result(before, sampleNow(server.Process.Pid), f.Players)
	if rooms := math.Ceil(float64(f.Players) / float64(scenario.RoomSize)); !l.floor {
		r.AllocsPerTick = new((allocations() - allocated) / rooms / float64(30*f.Seconds))
	}
	return errors.Join(err, json.NewEncoder(os.Stdout).Encode(r))
}

type sample struct {
	at                 time.Time
	user, system, load float64 // seconds
	rssMB              float64
	wire, packets      float64
}

// sampleNow reads CPU time as ../colyseus/run.mjs does, from /proc, which counts in hundredths.
func sampleNow(server int) sample {
	stat := func(pid int) []string {
		text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // a server that has died drops its clients
		_, fields, _ := strings.Cut(string(text), ") ")
		return append(strings.Fields(fields), make([]string, 22)...)
	}
	theirs, ours := stat(server), stat(os.Getpid())
	wire, packets := loopback()
	return sample{
		wire: wire, packets: packets,
		at: time.Now(), user: number(theirs[11]) / 100, system: number(theirs[12]) / 100,
		load: (number(ours[11]) + number(ours[12])) / 100, rssMB: number(theirs[21]) * float64(os.Getpagesize()) / (1 << 20),
	}
}

func number(text string) float64 {
	v, _ := strconv.ParseFloat(text, 64)
	return v
}

func (l *load) result(before, after sample, players int) (result, error) {
	if len(l.gaps) == 0 {
		return result{}, errors.New("no snapshots came")
	}
	seconds := after.at.Sub(before.at).Seconds()
	each := func(total int) float64 { return float64(total) / float64(l.counted) / seconds }
	micros := func(cpu float64) float64 { return cpu * 1e6 / float64(players) / seconds }
	slices.Sort(l.gaps)
	return result{
		Valid: each(l.snapshots) >= l.dueSnapshots() && l.dropped == 0 && l.mismatches == 0 && (l.audits > 0 || l.floor),
		CPU:   micros(after.user + after.system - before.user - before.system), System: micros(after.system - before.system),
		Down: each(l.down), Up: each(l.up), Snapshots: each(l.snapshots), RSS: after.rssMB,
		GapP99:  l.gaps[len(l.gaps)*99/100].Seconds() * 1000,
		Bullets: float64(l.bullets) / float64(max(l.audits, 1)), Audits: l.audits, Mismatches: l.mismatches, Dropped: l.dropped,
		LoadCore: 100 * (after.load - before.load) / seconds,
		Wire:     (after.wire - before.wire) / float64(players) / seconds, Packets: (after.packets - before.packets) / float64(players) / seconds,
	}, nil
}

// dueSnapshots is how many a second make a run valid. A lost datagram is not sent again.
func (l *load) dueSnapshots() float64 {
	if l.datagrams {
		return 29 * (1 - float64(l.loss)/100)
	}
	return 29
}
