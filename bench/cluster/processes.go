//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/tickwire/tickwire/internal/natstest"
)

// A cluster is three server processes, each at a loopback address of its own.
type cluster struct {
	folder, database string
	nats             *natstest.Server
	servers          [3]process
}

type process struct {
	*exec.Cmd
	address string
}

func (p *process) url() string { return "http://" + p.address }

func (p *process) descriptors() int {
	open, _ := os.ReadDir(fmt.Sprint("/proc/", p.Process.Pid, "/fd")) // a process that has gone has none
	return len(open)
}

func startCluster(database string) (c *cluster, err error) {
	c = &cluster{database: database}
	if c.folder, err = os.MkdirTemp("", "tickwire-cluster-"); err != nil {
		return nil, err
	}
	if c.nats, err = natstest.Start(filepath.Join(c.folder, "nats"), natsserver.Options{}); err != nil {
		return nil, err
	}
	for i := range c.servers {
		free, err := net.Listen("tcp", fmt.Sprintf("127.0.0.%d:0", i+1))
		if err == nil {
			c.servers[i].address = free.Addr().String()
			err = errors.Join(free.Close(), c.start(i))
		}
		if err != nil {
			c.close()
			return nil, err
		}
	}
	return c, nil
}

func (c *cluster) start(i int) error {
	p := &c.servers[i]
	self, _ := os.Executable() // on failure, so does the command
	log, err := os.OpenFile(filepath.Join(c.folder, fmt.Sprint(i, ".log")), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	p.Cmd = exec.Command(self, "--addr", p.address, "--nats", c.nats.ClientURL(), "--data", filepath.Join(c.folder, "data"), "--max-per-address=0")
	p.Env = append(os.Environ(), serverVariable+"=1", "TICKWIRE_DATABASE="+c.database)
	p.Stderr, p.SysProcAttr = log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.Start(); err != nil {
		return err
	}
	if err := waitFor("a server to start", func() bool { _, err := get(p.url()+"/healthz", ""); return err == nil }); err != nil {
		text, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%w:\n%s", err, text)
	}
	return nil
}

func (c *cluster) stop(i int, signal syscall.Signal) error {
	p := &c.servers[i]
	err := errors.Join(p.Process.Signal(signal), p.Wait())
	if p.Cmd = nil; signal == syscall.SIGKILL {
		return nil
	}
	return err
}

func (c *cluster) close() {
	for i, p := range c.servers {
		if p.Cmd != nil && p.Process != nil {
			_ = c.stop(i, syscall.SIGKILL) // never fails
		}
	}
	c.nats.Stop()
	_ = os.RemoveAll(c.folder) // it is a temporary folder
}

func get(url, token string) ([]byte, error) { return fetch(http.MethodGet, url, token) }

func fetch(method, url, token string) ([]byte, error) {
	request, err := http.NewRequest(method, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return body, err
}

func waitFor(what string, done func() bool) error {
	for end := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			return errors.New("gave up waiting for " + what)
		}
	}
	return nil
}
