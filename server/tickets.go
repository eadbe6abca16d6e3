package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/recorder"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

// joinPatience is how long a player who wants to play waits for the database.
const joinPatience = 3 * time.Second

type ticketView struct {
	Ticket string `json:"ticket"`
	Token  string `json:"token,omitempty"`
}

// issueTicket makes a guest of a newcomer. Whatever goes wrong, the player can still play, with the
// empty ticket; but a client whose token has lapsed is told so.
func (s *Server) issueTicket(w http.ResponseWriter, r *http.Request) (any, error) {
	g := s.games[r.PathValue("game")]
	if g == nil {
		return nil, errUnknownGame
	} else if s.accounts == nil {
		return ticketView{}, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), joinPatience)
	defer cancel()
	c, err := s.caller(r.WithContext(ctx))
	if token, ok := bearerToken(r); ok && token != "" && err == nil && c.Account.ID == "" {
		return nil, accounts.ErrSignedOut
	}
	if err == nil {
		c, err = s.accounts.Welcome(ctx, c)
	}
	if err != nil {
		if !errors.Is(err, context.Canceled) {
			s.log.Warn("no ticket; the player will not be recorded", "game", g.Name, "address", r.RemoteAddr, "error", err)
		}
		return ticketView{}, nil
	}
	return ticketView{s.accounts.IssueTicket(c.Account, g.Name), s.keepSession(w, r, c)}, nil
}

// A visitor is who a ticket says a client is.
type visitor struct {
	Account string `json:",omitempty"`
	Name    string `json:",omitempty"` // empty for a guest, who plays under any name
}

func (s *Server) readTicket(g *game, hello *wire.Message, address string) visitor {
	// A session that is taken up again has its account already, and its ticket is old.
	if s.accounts == nil || hello.Ticket == "" || hello.Resumed && hello.Token != "" {
		return visitor{}
	}
	ticket, err := s.accounts.CheckTicket(hello.Ticket, g.Name)
	if err != nil {
		s.log.Warn("a bad ticket; the player will not be recorded", "game", g.Name, "address", address, "error", err)
	}
	return visitor{ticket.Account, ticket.Name}
}

// identity loads what a room needs to seat a visitor, and gives a registered player their account's name.
func (s *Server) identity(g *game, hello *wire.Message, who visitor) world.Identity {
	if s.recorder == nil || who.Account == "" || hello.Spectate || hello.Bot != 0 {
		return world.Identity{}
	}
	hello.Name = cmp.Or(who.Name, hello.Name)
	ctx, cancel := context.WithTimeout(context.Background(), joinPatience)
	defer cancel()
	return s.recorder.Identify(ctx, g.Game, who.Account)
}

// Record implements room.Host.
func (h roomHost) Record(result world.Result) {
	switch kept, ok := recorder.ResultOf(h.game.Game, result); {
	case !ok || h.server.recorder == nil:
	case h.keeper != nil:
		h.keeper.hold(kept)
	default:
		h.server.recorder.Record(kept)
	}
}

// SaveProgress implements room.Host.
func (h roomHost) SaveProgress(progress world.Progress) {
	if h.server.recorder != nil {
		h.server.recorder.SaveProgress(h.game.Game, progress, h.keeper.doubt())
	}
}
