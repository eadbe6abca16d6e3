package server

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"mime"
	"net/http"
	"strconv"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/store"
)

const (
	maxBody = 8 << 10
	// storePatience bounds a request that needs the database, with its wait to hash a password.
	storePatience = 20 * time.Second
)

var (
	errNoStore     = accounts.Refuse(http.StatusNotImplemented, "no-store", "this server keeps no accounts or scores")
	errUnavailable = accounts.Refuse(http.StatusServiceUnavailable, "unavailable", "accounts and scores are out of reach; try again shortly")
	errUnknownGame = accounts.Refuse(http.StatusNotFound, "unknown-game", "this server runs no such game")
)

func badRequest(message string) error {
	return accounts.Refuse(http.StatusBadRequest, "bad-request", message)
}

// An answerer returns what to send as JSON. It may set headers.
type answerer func(http.ResponseWriter, *http.Request) (any, error)

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
}

// serveJSON sends an answer or a refusal. It keeps any other error for the log.
func (s *Server) serveJSON(answer answerer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), storePatience)
		defer cancel()
		value, err := answer(w, r.WithContext(ctx))
		if err == nil {
			writeJSON(w, http.StatusOK, value)
			return
		}
		if errors.Is(err, store.ErrBadCursor) {
			err = badRequest("after and before take the next or previous of an earlier page")
		}
		refusal, ok := errors.AsType[*accounts.Refusal](err)
		if !ok {
			if refusal = errUnavailable; r.Context().Err() == nil {
				s.log.Error("a request failed", "route", r.Pattern, "error", err)
			}
		}
		if refusal.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
		}
		writeJSON(w, refusal.Status, refusal)
	}
}

// needsStore is serveJSON for what a server with no store cannot answer.
func (s *Server) needsStore(answer answerer) http.HandlerFunc {
	if s.accounts == nil {
		answer = func(http.ResponseWriter, *http.Request) (any, error) { return nil, errNoStore }
	}
	return s.serveJSON(answer)
}

// readJSON insists on the content type, which no form on another site can send.
func readJSON(w http.ResponseWriter, r *http.Request, value any) error {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return accounts.Refuse(http.StatusUnsupportedMediaType, "bad-request", "the Content-Type must be application/json")
	}
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(value) != nil {
		return badRequest("the body must be a JSON object of strings, under 8 kB")
	}
	return nil
}
