package admin

import (
	"fmt"
	"io"
	"net/http"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"
)

const longestRecording = 120 // seconds

// handleProfiles serves the paths that `go tool pprof` expects. To import net/http/pprof would also
// put them on a program's http.DefaultServeMux, with a command line that may hold passwords.
func handleProfiles(mux *http.ServeMux) {
	mux.HandleFunc("GET /debug/pprof/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		const link = "<li><a href=%q>%[1]s</a>\n"
		fmt.Fprintf(w, "<!doctype html><title>Profiles</title><ul>"+link, "profile?seconds=30")
		fmt.Fprintf(w, link, "trace?seconds=1")
		for _, profile := range pprof.Profiles() {
			fmt.Fprintf(w, link, profile.Name()+"?debug=1")
		}
	})
	mux.Handle("GET /debug/pprof/profile", record(pprof.StartCPUProfile, pprof.StopCPUProfile, 30))
	mux.Handle("GET /debug/pprof/trace", record(trace.Start, trace.Stop, 1))
	mux.HandleFunc("GET /debug/pprof/{name}", func(w http.ResponseWriter, r *http.Request) {
		profile := pprof.Lookup(r.PathValue("name"))
		if profile == nil {
			http.NotFound(w, r)
			return
		}
		debug, _ := strconv.Atoi(r.FormValue("debug")) // without it, the binary form
		_ = profile.WriteTo(w, debug)                  // fails only if the client has gone
	})
}

func record(start func(io.Writer) error, stop func(), defaultSeconds int64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		seconds, err := number(r.FormValue("seconds"), defaultSeconds)
		if err != nil || seconds > longestRecording {
			http.Error(w, fmt.Sprintf("seconds is a whole number up to %d", longestRecording), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := start(w); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		defer stop()
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-r.Context().Done():
		}
	}
}
