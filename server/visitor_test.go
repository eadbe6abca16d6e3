package server_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/server"
	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/sqlite"
)

const password = "correct horse"

type Career struct{ Visits int }

var career = tickwire.NewProgress[Career]()

// scored is a game in which the nth visit scores n.
func scored() tickwire.Game[Input] {
	game := walk(career)
	game.Leaderboard = tickwire.TotalScore
	game.Join = func(w *World, p *Player) {
		pawns.Spawn(w, p, Pawn{})
		career.Set(p, Career{Visits: career.Get(p).Visits + 1})
		p.SetScore(career.Get(p).Visits)
	}
	game.Leave = func(_ *World, p *Player) { p.RecordScore() }
	return game
}

func openStore(t *testing.T, folder string) store.Store {
	db, err := sqlite.Open(t.Context(), filepath.Join(folder, "scores.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

func serveScores(t *testing.T) *site {
	return serve(t, scored(), server.Config{Store: openStore(t, t.TempDir())})
}

// A visitor uses the JSON API, with a cookie jar and whatever headers a test gives it.
type visitor struct {
	*site
	http   http.Client
	header http.Header
}

// browser is a page of the server's own.
func (s *site) browser() *visitor {
	jar, _ := cookiejar.New(nil)
	return &visitor{s, http.Client{Jar: jar}, http.Header{"Origin": {s.url}}}
}

func (s *site) bearer(token string) *visitor {
	return &visitor{site: s, header: http.Header{"Authorization": {"Bearer " + token}}}
}

func (s *site) newGuest() (token string) { return s.bearer("").post("games/walk/ticket", nil).Token }

type form map[string]string

// An answer has the fields of every response.
type answer struct {
	status int
	header http.Header

	Kind, Name, Token, Ticket, Reason, Next string
	Rows                                    []struct {
		Name        string
		Rank, Score int
		Guest, Mine bool
	}
	Results []struct {
		ID     string
		Score  int
		Replay bool
	}
}

func (a answer) outcome() string { return strconv.Itoa(a.status) + " " + a.Kind + a.Reason }

func (v *visitor) send(method, path string, body []byte) answer {
	v.t.Helper()
	request, err := http.NewRequest(method, v.url+"/tickwire/"+path, bytes.NewReader(body))
	if err != nil {
		v.t.Fatal(err)
	}
	if request.Header = v.header.Clone(); request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := v.http.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	a := answer{status: response.StatusCode, header: response.Header}
	_ = json.NewDecoder(response.Body).Decode(&a) // a test that expects JSON finds its fields missing
	return a
}

func (v *visitor) get(path string) answer { return v.send(http.MethodGet, path, nil) }

func (v *visitor) post(path string, fields form) answer {
	body, _ := json.Marshal(fields)
	return v.send(http.MethodPost, path, body)
}

// visit plays once, waits for the result to be stored, and returns the player's name and score.
func (s *site) visit(token string) (name string, score int) {
	s.t.Helper()
	results := func() int { return len(s.bearer(token).get("account/history").Results) }
	before := results()
	room := s.join(client.Options{Token: token, Name: "Wanted"})
	name, score = room.Me().Name(), room.Me().Score()
	room.Leave()
	s.until("the result to be stored", func() bool { return results() > before })
	return name, score
}
