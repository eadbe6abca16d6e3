//go:build !tickwire_slim

package launch

import (
	"net"
	"net/http"

	"github.com/tickwire/tickwire/admin"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
)

func newAdmin(games *server.Server, flags *serverflags.Flags) (http.Handler, error) {
	config := admin.Config{Token: flags.AdminToken, Hosts: flags.AdminHost}
	if name, _, _ := net.SplitHostPort(flags.Admin); name != "" {
		config.Hosts = append([]string{name}, config.Hosts...)
	}
	return admin.New(games, config)
}
