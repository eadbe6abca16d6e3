package server

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/recorder"
)

var errExternal = accounts.Refuse(http.StatusForbidden, "no-passwords", "accounts are managed elsewhere on this site")

// openStore starts what needs the database, if there is one, and routes its API either way.
func (s *Server) openStore() (err error) {
	if db := s.config.Store; db != nil {
		ctx, cancel := context.WithTimeout(context.Background(), storePatience)
		defer cancel()
		if s.accounts, err = accounts.New(ctx, db, s.addresses.limit); err != nil {
			return fmt.Errorf("server: reading the store: %w", err)
		}
		if folder := s.config.DataFolder; folder != "" {
			if err := recorder.Unspool(context.WithoutCancel(ctx), db, folder); err != nil {
				return fmt.Errorf("server: %w", err)
			}
		}
		s.recorder = recorder.New(db, s.log)
	}
	s.routes.HandleFunc("GET /tickwire/account", s.needsStore(s.showAccount))
	s.routes.HandleFunc("GET /tickwire/account/history", s.needsStore(s.history))
	s.routes.HandleFunc("POST /tickwire/account/{action}", s.needsStore(s.changeAccount))
	s.routes.HandleFunc("GET /tickwire/games/{game}/leaderboard", s.needsStore(s.leaderboard))
	s.routes.HandleFunc("POST /tickwire/games/{game}/ticket", s.serveJSON(s.issueTicket))
	return nil
}

type accountView struct {
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Passwords bool   `json:"passwords"` // whether one can register and sign in here
	Token     string `json:"token,omitempty"`
}

func (s *Server) viewOf(c accounts.Caller) accountView {
	view := accountView{Kind: "registered", Name: c.Account.Name, Passwords: s.identify.Load() == nil}
	switch {
	case c.Account.ID == "":
		view.Kind = "none"
	case c.Account.Login == "":
		view.Kind = "guest"
	case accounts.IsExternal(c.Account):
		view.Kind = "external"
	}
	return view
}

func (s *Server) showAccount(_ http.ResponseWriter, r *http.Request) (any, error) {
	c, err := s.caller(r)
	return s.viewOf(c), err
}

type accountForm struct{ Name, Password, NewPassword string }

func (s *Server) changeAccount(w http.ResponseWriter, r *http.Request) (any, error) {
	var form accountForm
	if err := readJSON(w, r, &form); err != nil {
		return nil, err
	}
	c, err := s.caller(r)
	if err == nil {
		c, err = s.act(r.Context(), r.PathValue("action"), c, form)
	}
	if err != nil {
		return nil, err
	}
	view := s.viewOf(c)
	view.Token = s.keepSession(w, r, c)
	return view, nil
}

func (s *Server) act(ctx context.Context, action string, c accounts.Caller, form accountForm) (accounts.Caller, error) {
	ownSession := action == "sign-out" || action == "delete"
	if accounts.IsExternal(c.Account) || s.identify.Load() != nil && !ownSession {
		return c, errExternal
	}
	switch action {
	case "register":
		return s.accounts.Register(ctx, c, form.Name, form.Password)
	case "sign-in":
		return s.accounts.SignIn(ctx, c, form.Name, form.Password)
	case "sign-out":
		return s.accounts.SignOut(ctx, c)
	case "password":
		return s.accounts.ChangePassword(ctx, c, form.Password, form.NewPassword)
	case "delete":
		return s.accounts.Delete(ctx, c, form.Password)
	}
	return c, accounts.Refuse(http.StatusNotFound, "bad-request", "the actions are register, sign-in, sign-out, password and delete")
}

func (s *Server) closeRecorder() error {
	lost, folder := s.recorder.Close(), s.config.DataFolder
	if lost == nil || folder == "" {
		return lost
	}
	if err := s.recorder.Spool(folder); err != nil {
		return fmt.Errorf("%w: %w", lost, err)
	}
	s.log.Warn("the database stayed away; what waited for it will be stored at the next start", "folder", folder)
	return nil
}
