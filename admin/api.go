package admin

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/internal/wire"
)

var errNotANumber = errors.New("history, limit and a player's id are whole numbers")

func handleAPI(mux *http.ServeMux, o operator.Operator) {
	handle := func(pattern string, answer func(*http.Request) (any, error)) { mux.Handle(pattern, serveJSON(answer)) }
	done := struct{}{}
	handle("GET /api/servers", func(r *http.Request) (any, error) {
		seconds, err := number(r.FormValue("history"), 0)
		if err != nil {
			return nil, err
		}
		return o.Servers(r.Context(), time.Duration(min(seconds, 3600))*time.Second), nil
	})
	handle("GET /api/rooms", func(r *http.Request) (any, error) {
		limit, err := number(r.FormValue("limit"), 50)
		if err != nil {
			return nil, err
		}
		query := operator.RoomQuery{Server: r.FormValue("server"), Search: r.FormValue("search"), Order: r.FormValue("order"), Limit: int(limit)}
		return o.Rooms(r.Context(), query), nil
	})
	handle("GET /api/rooms/{room}/players", func(r *http.Request) (any, error) {
		return o.Players(r.Context(), r.PathValue("room"), r.FormValue("search"))
	})
	handle("POST /api/rooms/{room}/players/{id}/kick", func(r *http.Request) (any, error) {
		id, err := number(r.PathValue("id"), 0)
		if err != nil {
			return nil, err
		}
		return done, o.Kick(r.Context(), r.PathValue("room"), id)
	})
	handle("POST /api/rooms/{room}/close", func(r *http.Request) (any, error) { return done, o.Close(r.Context(), r.PathValue("room")) })
	handle("POST /api/servers/{id}/drain", func(r *http.Request) (any, error) { return done, o.Drain(r.Context(), r.PathValue("id")) })
}

func number(text string, fallback int64) (int64, error) {
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseUint(text, 10, 53)
	if err != nil {
		return 0, errNotANumber
	}
	return int64(n), nil
}

func serveJSON(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		value, err := answer(r)
		if refusal, ok := errors.AsType[*wire.Error](err); ok {
			err = errors.New(refusal.Message)
		}
		switch {
		case errors.Is(err, errNotANumber):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusConflict)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
		}
	}
}
