package devloop

import (
	"io"
	"net/http"
	"time"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/serverflags"
)

// A standby has the port while no server runs, so that pages can still be told why.
type standby struct {
	board  *devlink.Board
	server *http.Server
	served chan struct{}
}

func newStandby(flags *serverflags.Flags, tools devlink.Folder) (*standby, error) {
	files, err := tools.Handler()
	if err != nil {
		return nil, err
	}
	listener, err := flags.Listen()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	s := &standby{devlink.NewBoard(devlink.Status{}), &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}, make(chan struct{})}
	mux.Handle("GET "+devlink.SocketPath, s.board)
	mux.Handle("GET "+devlink.ScriptPath, files)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusServiceUnavailable)
		_, _ = io.WriteString(w, `<!doctype html><meta name="viewport" content="width=device-width"><title>Not running</title>`+devlink.ScriptTag("", ""))
	})
	go func() {
		defer close(s.served)
		_ = s.server.Serve(listener) // until close
	}()
	return s, nil
}

// close frees the port. It does nothing to a nil standby.
func (s *standby) close() {
	if s != nil {
		s.server.Close()
		<-s.served
		s.board.Close()
	}
}
