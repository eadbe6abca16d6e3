package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/store"
)

// clipPatience is how long a client may take over a megabyte or so of a replay.
const clipPatience = time.Minute

var (
	errUnknownReplay = accounts.Refuse(http.StatusNotFound, "unknown-replay", "there is no such replay: its match may not be over, or it has made way for newer ones")
	errPrivateReplay = accounts.Refuse(http.StatusForbidden, "private-replay", "this match was in a private room, so only its players can watch it")
)

func (s *Server) serveReplay(w http.ResponseWriter, r *http.Request) {
	found, clips, err := s.findReplay(r)
	if err != nil {
		s.serveJSON(func(http.ResponseWriter, *http.Request) (any, error) { return nil, err })(w, r)
		return
	}
	game := r.PathValue("game")
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="`+game+"-"+found.ID+`.replay"`)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	pieces := [][]byte{replay.Start(replay.Label{Game: game, First: found.First, Last: found.Last, Seat: found.Seat})}
	var lastHead []byte
	for _, clip := range clips {
		ctx, cancel := context.WithTimeout(r.Context(), storePatience)
		head, segments, err := s.config.Store.ReadClip(ctx, clip)
		if cancel(); errors.Is(err, store.ErrNotFound) { // it has just made way
			continue
		} else if err != nil {
			s.log.Warn("a replay could not be read to its end", "game", game, "error", err)
			panic(http.ErrAbortHandler) // or the client would take it for whole
		}
		if !bytes.Equal(head, lastHead) {
			pieces, lastHead = append(pieces, head), head
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(clipPatience)) // not every writer has one
		if writeAll(w, append(pieces, segments...)) != nil {
			return
		}
		pieces = nil
	}
}

func writeAll(w io.Writer, pieces [][]byte) (err error) {
	for i := 0; err == nil && i < len(pieces); i++ {
		_, err = w.Write(pieces[i])
	}
	return err
}

func (s *Server) findReplay(r *http.Request) (found store.Replay, clips []store.Clip, err error) {
	game, id := r.PathValue("game"), strings.ToLower(strings.TrimSpace(r.PathValue("id")))
	switch {
	case s.games[game] == nil:
		return found, nil, errUnknownGame
	case s.accounts == nil:
		return found, nil, errNoStore
	case strings.Trim(id, "0123456789abcdef") != "":
		return found, nil, errUnknownReplay
	}
	ctx, cancel := context.WithTimeout(r.Context(), storePatience)
	defer cancel()
	c, err := s.caller(r.WithContext(ctx))
	if err == nil {
		found, clips, err = s.config.Store.OpenReplay(ctx, game, id, c.Account.ID)
	}
	if errors.Is(err, store.ErrNotFound) {
		err = errUnknownReplay
	} else if errors.Is(err, store.ErrPrivate) {
		err = errPrivateReplay
	}
	return found, clips, err
}
