package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/edge"
)

// cookieLife is the most that browsers allow. Each visit sets the cookie again.
const cookieLife = 400 * 24 * time.Hour

// A User is someone whom a program's own user system knows.
type User struct {
	// ID never changes, and no player sees it. It is empty for someone who is not signed in.
	ID string
	// Name is tidied and cut to 24 characters. It need not be unique.
	Name string
}

// IdentifyWith puts a program's own user system in place of names and passwords. The server calls
// identify for each request that needs to know who is asking, and those whom it does not know are
// guests. On an error, players play unrecorded. A request from another origin has no cookies in it.
func (s *Server) IdentifyWith(identify func(*http.Request) (User, error)) {
	s.identify.Store(&identify)
}

// DeleteUser removes the scores, history and progress of a [User].
func (s *Server) DeleteUser(ctx context.Context, id string) error {
	if s.accounts == nil {
		return errors.New("server: Config.Store is not set")
	}
	return s.accounts.DeleteExternal(ctx, id)
}

func bearerToken(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// usesCookie reports whether a request's session is in a cookie. Only the server's own pages may
// use one, so no other site, allowed or not, can act as a player who visits it.
func usesCookie(r *http.Request) bool {
	_, hasBearer := bearerToken(r)
	return !hasBearer && !isForeign(r)
}

func (s *Server) sessionToken(r *http.Request) string {
	if token, ok := bearerToken(r); ok {
		return token
	}
	if cookie, err := r.Cookie(s.accounts.CookieName()); err == nil && usesCookie(r) {
		return cookie.Value
	}
	return ""
}

// caller finds out who made a request.
func (s *Server) caller(r *http.Request) (accounts.Caller, error) {
	network, _ := edge.NetworkOf(r.RemoteAddr) // all that is not IP counts as one address
	c, err := s.accounts.Recognize(r.Context(), network.String(), s.sessionToken(r))
	identify := s.identify.Load()
	if err != nil || identify == nil {
		return c, err
	}
	if isForeign(r) {
		r = r.Clone(r.Context())
		r.Header.Del("Cookie")
	}
	user, err := (*identify)(r)
	if err != nil {
		return c, fmt.Errorf("the function given to IdentifyWith: %w", err)
	} else if user.ID == "" {
		return c, nil
	}
	return s.accounts.Adopt(r.Context(), c, user.ID, user.Name)
}

// keepSession hands a caller their session, and returns its token if they must keep it themselves.
// A browser sends Origin with every POST, so a script on the server's own pages never sees one.
func (s *Server) keepSession(w http.ResponseWriter, r *http.Request, c accounts.Caller) (token string) {
	if usesCookie(r) {
		cookie := &http.Cookie{
			Name: s.accounts.CookieName(), Value: c.Token, Path: "/tickwire/", MaxAge: int(cookieLife.Seconds()),
			HttpOnly: true, SameSite: http.SameSiteStrictMode,
			Secure: edge.IsHTTPS(r) || strings.HasPrefix(r.Header.Get("Origin"), "https:"),
		}
		if c.Token == "" {
			cookie.MaxAge = -1
		}
		http.SetCookie(w, cookie)
	}
	if c.Token == s.sessionToken(r) || usesCookie(r) && r.Header.Get("Origin") != "" {
		return ""
	}
	return c.Token
}
