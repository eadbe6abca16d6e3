package main

import (
	"bufio"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
)

// A process is one run of one server.
type process struct {
	command     *exec.Cmd
	page, admin *url.URL
	stopping    atomic.Bool
	exited      chan struct{}
}

// loopback gives each server a host of its own, as in production, where the system has more than one.
func loopback(n int) string {
	address := fmt.Sprintf("127.0.0.%d:0", n+1)
	probe, err := net.Listen("tcp", address)
	if err != nil {
		return "127.0.0.1:0"
	}
	probe.Close()
	return address
}

// startProcess returns once the server has said where it listens. It takes no TICKWIRE variable
// from this process, since those may name a real database.
func startProcess(n int, binary string, settings []string) (*process, error) {
	p := &process{command: exec.Command(binary), exited: make(chan struct{})}
	p.command.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TICKWIRE_") }), settings...)
	output, err := p.command.StdoutPipe()
	if p.command.Stderr = p.command.Stdout; err == nil {
		err = p.command.Start()
	}
	if err != nil {
		return nil, err
	}
	listening := make(chan struct{})
	go func() {
		defer close(p.exited)
		for lines := bufio.NewReader(output); ; {
			line, err := lines.ReadString('\n')
			if err != nil {
				break
			} else if p.admin != nil || !p.readAnnouncement(strings.TrimSpace(line)) {
				fmt.Fprintf(os.Stderr, "[%d] %s", n, line)
			} else if p.admin != nil {
				close(listening)
			}
		}
		_ = p.command.Wait() // its log says why
	}()
	select {
	case <-listening:
		return p, nil
	case <-p.exited:
		return nil, fmt.Errorf("server %d did not start", n)
	}
}

func (p *process) readAnnouncement(line string) bool {
	if link, ok := strings.CutPrefix(line, "Open "); ok {
		p.page, _ = url.Parse(link)
	} else if link, ok := strings.CutPrefix(line, "The dashboard is at "); ok {
		p.admin, _ = url.Parse(link)
	} else {
		return false
	}
	return true
}

func (p *process) running() bool {
	if p == nil {
		return false
	}
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) terminate() {
	if p.stopping.Store(true); p.command.Process.Signal(syscall.SIGTERM) != nil { // Windows has no such signal
		p.kill()
	}
}

func (p *process) kill() { _ = p.command.Process.Kill() } // it fails only if the process has ended
