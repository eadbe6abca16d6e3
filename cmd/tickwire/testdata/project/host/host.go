package host

import (
	"io"
	"net/http"
	"os"

	"github.com/tickwire/tickwire/server"
)

func Setup(_ *server.Server, mux *http.ServeMux) error {
	if os.Getenv("HOST_EXITS") != "" {
		os.Exit(7)
	}
	mux.HandleFunc("GET /hello", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "from the host") })
	return nil
}
