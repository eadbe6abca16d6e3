package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/tickwire/tickwire/internal/natstest"
	"github.com/tickwire/tickwire/internal/project"
)

// A fleet is NATS, and servers that share one SQLite database in a temporary folder.
type fleet struct {
	project, folder string
	nats            *natstest.Server
	token           string
	binary          string
	servers         [mostServers + 1]atomic.Pointer[process] // by number
	balancers       []io.Closer
}

func newFleet(dir string) (f *fleet, err error) {
	f = &fleet{project: dir, token: rand.Text()}
	if f.folder, err = os.MkdirTemp("", "tickwire-cluster-"); err != nil {
		return nil, err
	}
	if f.nats, err = natstest.Start(f.folder, nats.Options{Authorization: f.token}); err != nil {
		return nil, errors.Join(err, os.RemoveAll(f.folder))
	}
	return f, nil
}

func (f *fleet) build(ctx context.Context) error {
	p, err := project.Open(ctx, f.project, os.Stderr)
	if err != nil {
		return err
	}
	defer p.Close()
	binary := filepath.Join(f.folder, fmt.Sprintf("server-%d.exe", time.Now().UnixNano()))
	if err := p.BuildTo(ctx, binary, project.Quick); err != nil {
		return err
	}
	f.binary = binary
	return nil
}

func (f *fleet) start(n int) error {
	address := loopback(n)
	if last := f.servers[n].Load(); last.running() {
		return fmt.Errorf("server %d is running already", n)
	} else if last != nil {
		address = last.page.Host
	}
	p, err := startProcess(n, f.binary, []string{
		"TICKWIRE_ADDR=" + address, "TICKWIRE_ADMIN=127.0.0.1:0", "TICKWIRE_DATA=" + filepath.Join(f.folder, "data"),
		"TICKWIRE_NATS=nats://" + f.token + "@" + f.nats.Addr().String(), "TICKWIRE_TRUST_PROXY=127.0.0.1", "TICKWIRE_DRAIN_TIMEOUT=15s",
	})
	if err == nil {
		f.servers[n].Store(p)
		fmt.Printf("Server %d is at %s\n", n, p.page)
	}
	return err
}

func (f *fleet) end(n int, how func(*process)) error {
	p := f.servers[n].Load()
	if !p.running() {
		return fmt.Errorf("server %d is not running", n)
	}
	how(p)
	<-p.exited
	fmt.Printf("Server %d has stopped\n", n)
	return nil
}

func (f *fleet) stop(n int) error { return f.end(n, (*process).terminate) }

func (f *fleet) kill(n int) error { return f.end(n, (*process).kill) }

func (f *fleet) restart(n int) error {
	if err := f.stop(n); err != nil {
		return err
	}
	return f.start(n)
}

func (f *fleet) deploy(ctx context.Context) error {
	err := f.build(ctx)
	for n := range f.servers {
		if err == nil && ctx.Err() == nil && f.servers[n].Load().running() {
			err = f.restart(n)
		}
	}
	return err
}

// close does not drain, since there is nowhere to go and nothing is kept.
func (f *fleet) close() {
	for _, balancer := range f.balancers {
		balancer.Close()
	}
	var ending sync.WaitGroup
	for n := range f.servers {
		ending.Go(func() { _ = f.kill(n) }) // it fails only for one that is not running
	}
	ending.Wait()
	f.nats.Stop()
	os.RemoveAll(f.folder)
}
