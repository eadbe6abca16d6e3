// Package admin serves what those who run a server need: a dashboard, Prometheus metrics, profiles,
// liveness and readiness.
//
// Serve it on an address of its own, which players cannot reach. Do not give players
// http.DefaultServeMux: the Prometheus library adds /debug/vars to it, which shows the command line.
package admin

import (
	"embed"
	"errors"
	"io/fs"
	"net/http"

	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/server"
)

const shortestToken = 16

//go:embed dashboard/*.html dashboard/*.css dashboard/*.js
var embedded embed.FS

// Config says who may use the handler.
type Config struct {
	// Token, of 16 characters or more, must come as a bearer token or as the password of basic
	// authentication, except to /healthz and /readyz. Empty means that only this machine is served.
	Token string
	// Hosts lists the names by which the handler may be reached, besides IP addresses and localhost.
	Hosts []string
}

// New returns the handler for a server, and through it for the rest of its cluster. Its links are
// relative, so it also works under http.StripPrefix.
func New(games *server.Server, config Config) (http.Handler, error) {
	g := newGuard(config)
	if config.Token != "" && len(g.token) < shortestToken {
		return nil, errors.New("admin: the token must have at least 16 characters")
	}
	dashboard, _ := fs.Sub(embedded, "dashboard") // the name is valid
	private := http.NewServeMux()
	private.Handle("GET /", http.FileServerFS(dashboard))
	private.Handle("GET /metrics", metrics(games.Operator()))
	handleProfiles(private)
	handleAPI(private, games.Operator())

	all := http.NewServeMux()
	all.Handle("/", g.checkCaller(private))
	operator.HandleHealth(all, games.Operator())
	return g.checkSite(all), nil
}
