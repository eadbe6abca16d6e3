// Package serverflags defines a game server's flags once, for a built server and for `tickwire dev`.
package serverflags

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"
)

const (
	defaultPort = "8080"
	// DefaultData is the data folder's name, in the project for `tickwire dev` and otherwise in the current folder.
	DefaultData = "tickwire-data"
)

// Flags is a kong grammar.
type Flags struct {
	Addr         string   `env:"TICKWIRE_ADDR" placeholder:"HOST:PORT" help:"Where to listen; port 0 picks a free one. Default: 127.0.0.1:8080, or every interface if PORT is set."`
	LAN          bool     `env:"TICKWIRE_LAN" name:"lan" help:"Listen on every interface, so that other devices can join."`
	AllowOrigin  []string `env:"TICKWIRE_ALLOW_ORIGIN" placeholder:"ORIGIN" help:"Let pages from this origin connect, such as https://example.com. Repeatable."`
	WebTransport string   `env:"TICKWIRE_WEBTRANSPORT" name:"webtransport" enum:"auto,on,off" default:"auto" help:"Whether to use WebTransport, on the same port over UDP: auto, on or off."`
	Data         string   `env:"TICKWIRE_DATA" placeholder:"DIR" help:"The folder for accounts and scores. Default: tickwire-data."`
	Database     string   `env:"TICKWIRE_DATABASE" placeholder:"URL" help:"Keep accounts and scores in PostgreSQL instead: postgres://user:password@host/database."`
}

// Env returns the flags that are secret as variables, since every user can read a command line.
func (f *Flags) Env() []string { return []string{"TICKWIRE_DATABASE=" + f.Database} }

// Args returns a command line that, with Env, parses back into f.
func (f *Flags) Args() []string {
	args := []string{"--addr=" + f.Addr, "--lan=" + strconv.FormatBool(f.LAN), "--webtransport=" + f.WebTransport, "--data=" + f.Data}
	for _, origin := range f.AllowOrigin {
		args = append(args, "--allow-origin="+origin)
	}
	return args
}

// Listen opens the TCP port that the flags and the PORT variable name. Its errors say what to change.
func (f *Flags) Listen() (*net.TCPListener, error) {
	address, err := f.address(os.Getenv("PORT"))
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("port %d is already in use: stop the program that has it, or choose another with --addr", address.Port)
	}
	return listener, err
}

func (f *Flags) address(portVariable string) (*net.TCPAddr, error) {
	if f.Addr == "" {
		port, err := strconv.ParseUint(cmp.Or(portVariable, defaultPort), 10, 16)
		if err != nil {
			return nil, fmt.Errorf("PORT is %q, which is not a port number", portVariable)
		}
		if f.LAN || portVariable != "" {
			return &net.TCPAddr{Port: int(port)}, nil
		}
		return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: int(port)}, nil
	}
	address, err := net.ResolveTCPAddr("tcp", f.Addr)
	if err != nil {
		return nil, fmt.Errorf("--addr takes HOST:PORT, such as 127.0.0.1:8080: %w", err)
	}
	if f.LAN && address.IP.IsLoopback() {
		return nil, fmt.Errorf("--lan cannot be reached at %s: use --addr :%d", f.Addr, address.Port)
	}
	return address, nil
}
