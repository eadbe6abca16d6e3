// Package natstest runs a real NATS server inside a test, a benchmark or the local cluster.
package natstest

import (
	"errors"
	"net"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A Server has JetStream, and listens on loopback.
type Server struct {
	*server.Server
	options server.Options
}

// Start keeps the data in a folder. The options may ask for credentials or TLS.
func Start(folder string, options server.Options) (*Server, error) {
	options.Host, options.Port, options.StoreDir = "127.0.0.1", server.RANDOM_PORT, folder
	options.JetStream, options.NoSigs, options.NoLog = true, true, true
	s := &Server{options: options}
	return s, s.Restart()
}

// Restart starts a stopped server again, on the same port and with the same data.
func (s *Server) Restart() (err error) {
	if s.Server, err = server.NewServer(s.options.Clone()); err != nil {
		return err
	}
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		return errors.New("the NATS server did not start")
	}
	s.options.Port = s.Addr().(*net.TCPAddr).Port
	return nil
}

// Stop returns once the server has stopped.
func (s *Server) Stop() {
	s.Shutdown()
	s.WaitForShutdown()
}
