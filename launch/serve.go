package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path"

	"github.com/tickwire/tickwire/internal/csp"
	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/internal/webfiles"
	"github.com/tickwire/tickwire/server"
)

func (p Program) serve(ctx context.Context, flags *serverflags.Flags, logger *slog.Logger) (err error) {
	files, err := p.webFiles()
	if err != nil {
		return err
	}
	ports, err := listen(flags, logger)
	if err != nil {
		return err
	}
	defer ports.close()
	address := ports.public.Addr().(*net.TCPAddr)
	secure, err := newHTTPS(flags, address, logger)
	if err != nil {
		return err
	}
	defer secure.stop()
	publicURL := cmp.Or(flags.PublicURL, secure.defaultURL(flags, address))
	security, err := newHeaders(flags, publicURL, files)
	if err != nil {
		return err
	}

	db, err := openStore(ctx, flags)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	config := server.Config{
		Store:          db,
		DataFolder:     cmp.Or(flags.Data, serverflags.DefaultData),
		Games:          p.Games,
		Logger:         logger,
		AllowedOrigins: flags.AllowOrigin,
		Dev:            p.Dev,
		WebAssembly:    p.WebAssembly,
		MaxRooms:       flags.MaxRooms,
		MaxConnections: flags.MaxConnections,
		MaxPerAddress:  cmp.Or(flags.MaxPerAddress, -1),
		ReplayQuota:    cmp.Or(flags.ReplayQuota*1e6, -1),
		PublicURL:      publicURL,
	}
	leaveCluster, err := joinCluster(ctx, flags, &config)
	if err != nil {
		return err
	}
	defer leaveCluster()
	var datagrams net.PacketConn
	if datagrams, config.WebTransport, err = listenUDP(address, flags.WebTransport, logger); err != nil {
		return err
	}
	if datagrams != nil {
		defer datagrams.Close()
		security.datagrams = datagrams.LocalAddr().(*net.UDPAddr)
	}
	games, err := server.New(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()

	if security.peers != nil && security.peers.unforeseen(games.Operator().Peers()) {
		logger.Warn("pages that are open already may not connect to this host; name every server's with --cluster-host", "url", publicURL)
	}
	var pages http.Handler = files
	if config.Cluster != nil {
		pages = borrowFiles(games, files, logger)
	}
	if len(flags.AllowOrigin) > 0 || config.Cluster != nil {
		pages = shareRules(pages)
	}
	routes, err := p.routes(games, pages, logger)
	if err != nil {
		return err
	}
	if ports.admin != nil {
		dashboard, err := newAdmin(games, flags)
		if err != nil {
			return err
		}
		ports.serve(ports.admin, dashboard, nil)
	}
	if ports.redirect != nil {
		ports.serve(ports.redirect, secure.plain, nil)
	}
	ports.serve(ports.public, ports.behindProxies(security.add(routes, games.Operator().Peers)), secure.config)
	defer ports.close() // here too, so that requests end before the database closes
	if err := secure.start(ctx); err != nil {
		return err
	}
	if datagrams != nil {
		go func() {
			err := games.ServeWebTransport(datagrams)
			switch {
			case err == nil || ctx.Err() != nil:
			case config.WebTransport == server.WebTransportOn:
				ports.failed <- fmt.Errorf("serving WebTransport: %w", err)
			default:
				logger.Warn("WebTransport stopped; serving WebSocket alone", "error", err)
			}
		}()
	}
	if secure.config == nil {
		announce(os.Stdout, address, files.Pages())
	} else {
		fmt.Println("Open", cmp.Or(publicURL, "https://"+httpsHost("localhost", address.Port))+append(files.Pages(), "/")[0])
	}
	if ports.admin != nil {
		fmt.Printf("The dashboard is at http://%s/\n", ports.admin.Addr())
	}

	select {
	case <-ctx.Done():
		if logger.Info("shutting down"); config.Cluster != nil {
			drain(ctx, games, flags.DrainTimeout, logger)
		}
		_ = games.Close() // while the pages are still served; the deferred call reports its error
		return nil
	case err := <-ports.failed:
		return err
	}
}

func (p Program) webFiles() (*webfiles.Handler, error) {
	packed, err := fs.Sub(p.Files, webfiles.Folder)
	if err != nil {
		return nil, err
	}
	return webfiles.NewHandler(packed)
}

func (p Program) routes(games *server.Server, files http.Handler, logger *slog.Logger) (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("/", files)
	mux.Handle("/tickwire/", games)
	mux.Handle("POST "+csp.ReportPath, csp.Reports(logger))
	operator.HandleHealth(mux, games.Operator())
	if p.Setup != nil {
		if err := p.Setup(games, mux); err != nil {
			return nil, fmt.Errorf("host.Setup: %w", err)
		}
	}
	return mux, nil
}

// shareRules lets pages on other origins download the WebAssembly, which they need in order to play.
func shareRules(files http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".wasm" {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		files.ServeHTTP(w, r)
	})
}

// listenUDP opens the UDP twin of a TCP address. It returns no connection if WebTransport is off, or
// is optional and cannot be had.
func listenUDP(tcp *net.TCPAddr, setting string, logger *slog.Logger) (net.PacketConn, server.WebTransportMode, error) {
	if setting == "off" {
		return nil, server.WebTransportOff, nil
	}
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: tcp.IP, Port: tcp.Port, Zone: tcp.Zone})
	switch {
	case err == nil && setting == "on":
		return conn, server.WebTransportOn, nil
	case err == nil:
		return conn, server.WebTransportAuto, nil
	case setting == "on":
		return nil, server.WebTransportOff, fmt.Errorf("--webtransport=on needs UDP port %d: %w", tcp.Port, err)
	default:
		logger.Warn("no UDP port for WebTransport; serving WebSocket alone", "error", err)
		return nil, server.WebTransportOff, nil
	}
}
