//go:build tickwire_slim

package launch

import (
	"context"
	"errors"

	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
)

var errSlim = errors.New("this server was built with the tag tickwire_slim, which leaves that flag's library out")

func openPostgres(context.Context, string) (store.Store, error) { return nil, errSlim }

func joinCluster(_ context.Context, flags *serverflags.Flags, _ *server.Config) (leave func(), err error) {
	if !flags.Slim() {
		err = errSlim
	}
	return func() {}, err
}
