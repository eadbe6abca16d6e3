package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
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

// redeem finds out who a hello is from, and gives a registered player their account's name.
func (s *Server) redeem(g *game, hello *wire.Message, address string) world.Identity {
	// A session that is taken up again has its account already, and its ticket is old.
	if s.accounts == nil || hello.Ticket == "" || hello.Resumed && hello.Token != "" || hello.Spectate || hello.Bot != 0 {
		return world.Identity{}
	}
	ticket, err := s.accounts.CheckTicket(hello.Ticket, g.Name)
	if err != nil {
		s.log.Warn("a bad ticket; the player will not be recorded", "game", g.Name, "address", address, "error", err)
		return world.Identity{}
	}
	if ticket.Name != "" {
		hello.Name = ticket.Name
	}
	ctx, cancel := context.WithTimeout(context.Background(), joinPatience)
	defer cancel()
	return s.recorder.Identify(ctx, g.Game, ticket.Account)
}

// Record implements room.Host.
func (h roomHost) Record(result world.Result) {
	if h.server.recorder != nil {
		h.server.recorder.Record(h.game.Game, result)
	}
}

// SaveProgress implements room.Host.
func (h roomHost) SaveProgress(progress world.Progress) {
	if h.server.recorder != nil {
		h.server.recorder.SaveProgress(h.game.Game, progress)
	}
}
