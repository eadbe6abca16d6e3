package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
)

var ada = form{"name": "Ada", "password": password}

func TestAGuestRegistersAndKeepsScoresAndProgressOverARestart(t *testing.T) {
	folder := t.TempDir()
	s := serve(t, scored(), server.Config{Store: openStore(t, folder)})
	guest := s.newGuest()
	name, _ := s.visit(guest)
	equal(t, "a guest's name in the room", name, "Wanted")
	token := s.bearer(guest).post("account/register", ada).Token
	_, err := s.tryJoin(client.Options{Token: guest})
	equal(t, "why the guest's token is refused", reasonOf(err), "signed-out")
	equal(t, "the error of closing", s.Close(), nil)
	for _, secret := range []string{guest, token, password} {
		equal(t, "whether the log has a secret", strings.Contains(s.log.String(), secret), false)
	}

	s = serve(t, scored(), server.Config{Store: openStore(t, folder)})
	name, visits := s.visit(token)
	equal(t, "the name and the visits", fmt.Sprint(name, visits), "Ada2")
	s.visit(s.newGuest())
	for _, query := range []string{"limit=1", "limit=1&period=week&around=me"} {
		equal(t, "the board", fmt.Sprint(s.bearer(token).get("games/walk/leaderboard?"+query).Rows), "[{Ada 1 3 false true}]")
	}
	next := s.browser().get("games/walk/leaderboard?after=" + s.browser().get("games/walk/leaderboard?limit=1").Next).Rows
	equal(t, "whether a guest is next", len(next) == 1 && next[0].Guest && !next[0].Mine && strings.HasPrefix(next[0].Name, "Guest "), true)
}

func TestTheLifeOfAnAccountInTwoBrowsers(t *testing.T) {
	s := serveScores(t)
	laptop, phone := s.browser(), s.browser()
	renewed := form{"name": "ＡＤＡ", "password": "a better one"}
	for i, step := range []struct {
		who    *visitor
		action string // empty to ask who one is
		form   form
		want   string
	}{
		{laptop, "", nil, "200 none"},
		{laptop, "password", form{"newPassword": password}, "401 signed-out"},
		{laptop, "register", form{"name": "Ada", "password": "short"}, "400 bad-password"},
		{laptop, "register", form{"name": "<b>Ada</b>", "password": password}, "400 bad-name"},
		{laptop, "register", form{"name": "Guest 12345", "password": password}, "409 name-taken"},
		{laptop, "register", ada, "200 registered"},
		{laptop, "register", ada, "409 already-registered"},
		{phone, "register", renewed, "409 name-taken"},
		{phone, "sign-in", renewed, "403 wrong-password"},
		{phone, "sign-in", form{"name": "Nobody", "password": password}, "403 wrong-password"},
		{phone, "sign-in", ada, "200 registered"},
		{laptop, "password", form{"password": "wrong", "newPassword": "a better one"}, "403 wrong-password"},
		{laptop, "password", form{"password": password, "newPassword": "a better one"}, "200 registered"},
		{phone, "", nil, "200 none"},
		{phone, "sign-in", renewed, "200 registered"},
		{phone, "sign-out", nil, "200 none"},
		{phone, "", nil, "200 none"},
		{laptop, "delete", ada, "403 wrong-password"},
		{laptop, "delete", renewed, "200 none"},
		{phone, "register", ada, "200 registered"},
	} {
		got := step.who.get("account")
		if step.action != "" {
			got = step.who.post("account/"+step.action, step.form)
		}
		equal(t, fmt.Sprint("step ", i, ", ", step.action), got.outcome()+got.Token, step.want)
	}
}

func TestSigningOutRevokesTheToken(t *testing.T) {
	s := serveScores(t)
	guest := s.bearer(s.newGuest())
	equal(t, "before", guest.get("account").Kind, "guest")
	guest.post("account/sign-out", nil)
	equal(t, "after", guest.get("account").Kind, "none")
}

func TestOnlyTheServersOwnPagesCanUseTheCookie(t *testing.T) {
	const friend = "https://friend.example"
	s := serve(t, scored(), server.Config{Store: openStore(t, t.TempDir()), AllowedOrigins: []string{friend}})
	page := s.browser()
	cookie, err := http.ParseSetCookie(page.post("games/walk/ticket", nil).header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Secure {
		t.Fatalf("the cookie is %v, %v", cookie, err)
	}
	with := func(name, value string) *visitor { return &visitor{s, page.http, http.Header{name: {value}}} }
	equal(t, "another site", with("Origin", "https://other.example").post("account/delete", nil).status, http.StatusForbidden)
	equal(t, "an allowed site", with("Origin", friend).post("account/delete", nil).outcome(), "401 signed-out")
	equal(t, "a link on another site", with("Sec-Fetch-Site", "same-site").get("account").Kind, "none")
	equal(t, "a form", with("Content-Type", "text/plain").post("account/delete", nil).outcome(), "415 bad-request")

	granted := with("Origin", friend).post("games/walk/ticket", nil)
	equal(t, "the cookie for an allowed site", granted.header.Get("Set-Cookie"), "")
	equal(t, "its token's account", s.bearer(granted.Token).get("account").Kind, "guest")
	equal(t, "the page's own account", page.get("account").Kind, "guest")

	behindTLS := with("Origin", strings.Replace(s.url, "http", "https", 1)).post("games/walk/ticket", nil)
	equal(t, "whether a page on HTTPS gets a secure cookie", strings.Contains(behindTLS.header.Get("Set-Cookie"), "; Secure"), true)
}

func TestBadRequestsAreNamed(t *testing.T) {
	game := walk()
	game.Name = "plain"
	v := serve(t, scored(), server.Config{Store: openStore(t, t.TempDir()), Games: []tickwire.AnyGame{game}}).browser()
	for path, want := range map[string]string{
		"games/walk/leaderboard?limit=101":             "400 bad-request",
		"games/walk/leaderboard?period=year":           "400 bad-request",
		"games/walk/leaderboard?around=you":            "400 bad-request",
		"games/walk/leaderboard?around=me&after=1.1.a": "400 bad-request",
		"games/walk/leaderboard?before=%27%00":         "400 bad-request",
		"games/plain/leaderboard":                      "404 no-leaderboard",
		"games/chess/leaderboard":                      "404 unknown-game",
		"account/history?game=%00":                     "404 unknown-game",
		"account/history?limit=x":                      "400 bad-request",
	} {
		equal(t, path, v.get(path).outcome(), want)
	}
	for _, body := range []string{"", "[]", `{"name": 1}`, `{"name": "` + strings.Repeat("a", 9000) + `"}`} {
		equal(t, "a bad body", v.send(http.MethodPost, "account/register", []byte(body)).outcome(), "400 bad-request")
	}
	equal(t, "an unknown action", v.post("account/promote", nil).outcome(), "404 bad-request")
}

// members stands for a site's own user system.
type members map[string]struct{ Number, Nickname string }

func plugIn(s *server.Server, signedIn members) {
	s.IdentifyWith(func(r *http.Request) (server.User, error) {
		cookie, err := r.Cookie("member")
		if err != nil {
			return server.User{}, nil // a guest
		}
		member := signedIn[cookie.Value]
		return server.User{ID: member.Number, Name: member.Nickname}, nil
	})
}

func TestASitesOwnUsersPlugIn(t *testing.T) {
	s := serve(t, scored(), server.Config{Store: openStore(t, t.TempDir()), AllowedOrigins: []string{"*"}})
	plugIn(s.Server, members{"old": {"7", "Ada"}, "new": {"7", "Countess\nAda"}})
	guest := s.newGuest()
	s.visit(guest)
	member := s.bearer(guest)
	member.header.Set("Cookie", "member=old")
	equal(t, "the board", fmt.Sprint(member.get("games/walk/leaderboard").Rows), "[{Ada 1 1 false true}]")
	member.header = http.Header{"Cookie": {"member=new"}}
	equal(t, "the board after a new name", fmt.Sprint(member.get("games/walk/leaderboard").Rows), "[{Countess Ada 1 1 false true}]")
	equal(t, "the account", member.get("account").outcome(), "200 external")
	equal(t, "registering", s.browser().post("account/register", ada).outcome(), "403 no-passwords")
	equal(t, "the session of the guest that the member was", s.bearer(guest).get("account").Kind, "none")
	member.header.Set("Origin", "https://other.example")
	equal(t, "the site's cookie, from another origin", member.get("account").Kind, "none")

	equal(t, "the error of deleting", s.DeleteUser(t.Context(), "7"), nil)
	equal(t, "the rows after that", len(s.browser().get("games/walk/leaderboard").Rows), 0)

	s.IdentifyWith(func(*http.Request) (server.User, error) { return server.User{}, errors.New("away") })
	failed := s.browser().post("games/walk/ticket", nil)
	equal(t, "the ticket while the system is away", failed.outcome()+failed.Ticket, "200 ")
}

func TestASlowSignInHookOverbooksNoRoom(t *testing.T) {
	t.Parallel()
	s := serveScores(t)
	guest := s.newGuest()
	s.IdentifyWith(func(*http.Request) (server.User, error) {
		time.Sleep(200 * time.Millisecond)
		return server.User{}, nil
	})
	room, _ := s.CreateRoom("walk", server.RoomConfig{})
	outcomes, _ := s.rush(50, client.Options{Room: room.Code(), Token: guest})
	equal(t, "the outcomes", fmt.Sprint(outcomes), fmt.Sprint(map[string]int{room.Code(): 8, "room-full": 42}))
}
