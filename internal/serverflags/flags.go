// Package serverflags defines a game server's flags once, for a built server and for `tickwire dev`.
package serverflags

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"time"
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
	LogFormat    string   `env:"TICKWIRE_LOG_FORMAT" enum:"text,json" default:"text" help:"How to write the log: text or json."`
	LogLevel     string   `env:"TICKWIRE_LOG_LEVEL" enum:"debug,info,warn,error" default:"info" help:"The least that is logged: debug, info, warn or error."`

	Admin      string   `env:"TICKWIRE_ADMIN" group:"Admin" placeholder:"HOST:PORT" help:"Serve the dashboard, metrics and profiles at this address."`
	AdminToken string   `env:"TICKWIRE_ADMIN_TOKEN" group:"Admin" placeholder:"TOKEN" help:"Their password, of 16 characters or more. It is required unless the address is loopback."`
	AdminHost  []string `env:"TICKWIRE_ADMIN_HOST" group:"Admin" placeholder:"NAME" help:"A host name by which the admin address may be reached, besides IP addresses and localhost. Repeatable."`

	TLSCert       string   `env:"TICKWIRE_TLS_CERT" name:"tls-cert" group:"HTTPS and proxies" placeholder:"FILE" help:"Serve HTTPS with this certificate chain, in PEM. It is read again when it changes."`
	TLSKey        string   `env:"TICKWIRE_TLS_KEY" name:"tls-key" group:"HTTPS and proxies" placeholder:"FILE" help:"That certificate's key."`
	Domain        []string `env:"TICKWIRE_DOMAIN" group:"HTTPS and proxies" placeholder:"NAME" help:"Serve HTTPS with a certificate for this name that is obtained and renewed automatically, which accepts the authority's terms. Repeatable."`
	ACMEEmail     string   `env:"TICKWIRE_ACME_EMAIL" name:"acme-email" group:"HTTPS and proxies" placeholder:"ADDRESS" help:"Where that authority can reach you."`
	ACMEDirectory string   `env:"TICKWIRE_ACME_DIRECTORY" name:"acme-directory" group:"HTTPS and proxies" placeholder:"URL" help:"The authority's ACME directory. Default: Let's Encrypt."`
	ACMERoot      string   `env:"TICKWIRE_ACME_ROOT" name:"acme-root" group:"HTTPS and proxies" placeholder:"FILE" help:"The root certificate by which to trust a private directory."`
	RedirectAddr  string   `env:"TICKWIRE_REDIRECT_ADDR" group:"HTTPS and proxies" placeholder:"HOST:PORT" help:"Redirect plain HTTP at this address, usually :80, to HTTPS."`
	TrustProxy    []string `env:"TICKWIRE_TRUST_PROXY" group:"HTTPS and proxies" placeholder:"CIDR" help:"Believe the X-Forwarded headers from this address or network. Repeatable."`
	CSP           []string `env:"TICKWIRE_CSP" name:"csp" group:"HTTPS and proxies" placeholder:"SOURCES" help:"Add to the content security policy, such as \"img-src https://cdn.example.com\", or send none with \"off\". Repeatable."`

	NATS         string        `env:"TICKWIRE_NATS" name:"nats" group:"Cluster" placeholder:"URL" help:"Share rooms with other servers through NATS: nats://user:password@host:4222, or tls://. Separate several with commas."`
	PublicURL    string        `env:"TICKWIRE_PUBLIC_URL" name:"public-url" group:"Cluster" placeholder:"URL" help:"Where players reach this very server. Default: the address that it listens on."`
	ClusterHost  []string      `env:"TICKWIRE_CLUSTER_HOST" group:"Cluster" placeholder:"HOST" help:"Let pages connect only to these servers, such as *.play.example.com. Repeatable. Default: the domains of the servers' public URLs."`
	NATSCreds    string        `env:"TICKWIRE_NATS_CREDS" name:"nats-creds" group:"Cluster" placeholder:"FILE" help:"A NATS credentials file."`
	NATSCA       string        `env:"TICKWIRE_NATS_CA" name:"nats-ca" group:"Cluster" placeholder:"FILE" help:"The certificate authority of the NATS servers."`
	NATSCert     string        `env:"TICKWIRE_NATS_CERT" name:"nats-cert" group:"Cluster" placeholder:"FILE" help:"A client certificate for NATS."`
	NATSKey      string        `env:"TICKWIRE_NATS_KEY" name:"nats-key" group:"Cluster" placeholder:"FILE" help:"That certificate's key."`
	DrainTimeout time.Duration `env:"TICKWIRE_DRAIN_TIMEOUT" group:"Cluster" default:"5m" help:"How long a stopping server gives the rooms that no other can take. A second signal ends the wait."`

	MaxConnections int   `env:"TICKWIRE_MAX_CONNECTIONS" group:"Limits" default:"20000" help:"The most clients at once."`
	MaxRooms       int   `env:"TICKWIRE_MAX_ROOMS" group:"Limits" default:"20000" help:"The most rooms at once."`
	MaxPerAddress  int   `env:"TICKWIRE_MAX_PER_ADDRESS" group:"Limits" default:"256" help:"The most connections from one IP address; 0 for no limit."`
	ReplayQuota    int64 `env:"TICKWIRE_REPLAY_QUOTA" group:"Limits" default:"1000" placeholder:"MB" help:"How many megabytes of replays to keep; 0 for none. Default: 1000."`
}

// Env returns variables that parse back into f. Every user can read a command line, and some flags are secret.
func (f *Flags) Env() (variables []string) {
	for field, value := range reflect.ValueOf(f).Elem().Fields() {
		text := fmt.Sprint(value)
		if list, ok := reflect.TypeAssert[[]string](value); ok {
			text = strings.Join(list, ",")
		}
		variables = append(variables, field.Tag.Get("env")+"="+text)
	}
	return variables
}

// Slim reports whether a server that was built with the tag tickwire_slim can follow these flags.
// It leaves out the libraries that only operations need, which saves time when linking.
func (f *Flags) Slim() bool {
	return f.NATS == "" && f.Database == "" && f.Admin == "" && len(f.Domain) == 0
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
