//go:build !tickwire_slim

package launch

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tickwire/tickwire/cluster"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store/postgres"
)

var openPostgres = postgres.Open

func joinCluster(ctx context.Context, flags *serverflags.Flags, config *server.Config) (leave func(), err error) {
	var options []nats.Option
	switch {
	case flags.NATS == "":
		return func() {}, nil
	case config.PublicURL == "":
		return nil, errors.New("--nats needs --public-url: the address at which players reach this very server")
	case (flags.NATSCert == "") != (flags.NATSKey == ""):
		return nil, errors.New("--nats-cert and --nats-key go together")
	case flags.NATSCert != "":
		options = append(options, nats.ClientCert(flags.NATSCert, flags.NATSKey))
	}
	if flags.NATSCA != "" {
		options = append(options, nats.RootCAs(flags.NATSCA))
	}
	if flags.NATSCreds != "" {
		options = append(options, nats.UserCredentials(flags.NATSCreds))
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	joined, err := cluster.Connect(ctx, flags.NATS, options...)
	if err != nil {
		return nil, err
	}
	config.Cluster = joined
	return joined.Close, nil
}
