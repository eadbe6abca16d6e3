package server

import (
	"context"
	"net/http"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
)

const (
	// lifePath ends in the id of one run of one server, so a new one at the same URL does not answer.
	lifePath     = "/tickwire/servers/"
	lifePatience = time.Second
)

func (s *Server) showLife(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	select {
	case <-s.closing:
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}

// stillServes reports whether a room's owner, whose lease has lapsed, answers where its players
// reach it. Then it has only lost the bus, and to take the room would undo a match in play.
func (s *Server) stillServes(record mesh.Record) bool {
	answers, _, _ := s.adoptions.Do(lifePath+record.Owner, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), lifePatience)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, record.URL+lifePath+record.Owner, nil)
		if err != nil {
			return false, err
		}
		request.Close = true
		response, err := http.DefaultTransport.RoundTrip(request) // which follows no redirect
		if err != nil {
			return false, err
		}
		return response.StatusCode == http.StatusNoContent, response.Body.Close()
	})
	return answers.(bool)
}
