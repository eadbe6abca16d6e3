package launch

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/tickwire/tickwire/internal/webfiles"
	"github.com/tickwire/tickwire/server"
)

// drain moves the rooms to other servers. What is left at the end is saved for a later one.
func drain(ctx context.Context, games *server.Server, timeout time.Duration, logger *slog.Logger) {
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if err := games.Drain(ctx); err != nil {
		logger.Warn("not every room has moved; the rest wait in the cluster for the next server", "error", err)
	}
}

// borrowFiles fetches another build's page and assets from a server that runs it. During a deploy, a
// load balancer sends the requests of one page to old and new servers alike.
func borrowFiles(games *server.Server, files *webfiles.Handler, logger *slog.Logger) http.Handler {
	const borrowed = "Tickwire-Borrowed"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var peer string
		switch build := r.URL.Query().Get("build"); {
		case r.Method != http.MethodGet || r.Header.Get(borrowed) != "":
		case files.Has(r.URL.Path) && build != "":
			peer = games.Operator().PeerWith(build)
		case !files.Has(r.URL.Path) && strings.HasPrefix(r.URL.Path, "/assets/"):
			peer = games.Operator().PeerWith("")
		}
		target, err := url.Parse(peer)
		if peer == "" || err != nil {
			files.ServeHTTP(w, r)
			return
		}
		clear(w.Header()) // the peer sends its own
		proxy := httputil.ReverseProxy{
			ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
			Rewrite: func(request *httputil.ProxyRequest) {
				request.SetURL(target)
				request.Out.Header = http.Header{borrowed: {"1"}, "Accept-Encoding": r.Header.Values("Accept-Encoding")}
			},
		}
		proxy.ServeHTTP(w, r)
	})
}
