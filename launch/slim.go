//go:build tickwire_slim

package launch

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"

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

func newAdmin(*server.Server, *serverflags.Flags) (http.Handler, error) { return nil, errSlim }

func (h *https) automate(*serverflags.Flags, *net.TCPAddr, *slog.Logger) error { return errSlim }
