package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/tickwire/tickwire/internal/accounts"
	"github.com/tickwire/tickwire/internal/recorder"
	"github.com/tickwire/tickwire/store"
)

const largestPage = 100

func pageSize(query url.Values) (int, error) {
	size, err := strconv.Atoi(cmp.Or(query.Get("limit"), "10"))
	if err != nil || size < 1 || size > largestPage {
		return 0, badRequest("limit takes a number from 1 to 100")
	}
	return size, nil
}

type boardView struct {
	Ranking  store.Ranking  `json:"ranking"`
	Players  int64          `json:"players"`
	Rows     []boardRowView `json:"rows"`
	Previous string         `json:"previous,omitempty"`
	Next     string         `json:"next,omitempty"`
}

type boardRowView struct {
	Rank  int64  `json:"rank"`
	Name  string `json:"name"`
	Score int64  `json:"score"`
	Guest bool   `json:"guest"`
	Mine  bool   `json:"mine"`
}

func boardQuery(g *game, query url.Values) (q store.BoardQuery, err error) {
	q = store.BoardQuery{
		Board: store.Board{Game: g.Name, Ranking: recorder.RankingOf(g.Game)},
		After: query.Get("after"), Before: query.Get("before"), Around: query.Get("around"),
	}
	switch period := cmp.Or(query.Get("period"), "all"); {
	case q.Ranking == "":
		return q, accounts.Refuse(http.StatusNotFound, "no-leaderboard", "this game has no leaderboard")
	case q.Around != "" && q.Around != "me":
		return q, badRequest("around takes only me")
	case q.After+q.Before+q.Around != cmp.Or(q.After, q.Before, q.Around):
		return q, badRequest("give only one of after, before and around")
	case period == "week":
		q.Week = time.Now()
	case period != "all":
		return q, badRequest("period takes all or week")
	}
	q.Limit, err = pageSize(query)
	return q, err
}

func (s *Server) leaderboard(_ http.ResponseWriter, r *http.Request) (any, error) {
	g := s.games[r.PathValue("game")]
	if g == nil {
		return nil, errUnknownGame
	}
	query, err := boardQuery(g, r.URL.Query())
	if err != nil {
		return nil, err
	}
	c, err := s.caller(r)
	if err != nil {
		return nil, err
	}
	if query.Around != "" {
		query.Around = c.Account.ID
	}
	page, err := s.config.Store.Leaderboard(r.Context(), query)
	view := boardView{query.Ranking, page.Players, []boardRowView{}, page.Previous, page.Next}
	for _, row := range page.Rows {
		view.Rows = append(view.Rows, boardRowView{row.Rank, row.Name, row.Score, row.Guest, row.Account == c.Account.ID})
	}
	return view, err
}

type historyView struct {
	Results []playedView `json:"results"`
	Next    string       `json:"next,omitempty"`
}

type playedView struct {
	ID      string    `json:"id"`
	Game    string    `json:"game"`
	At      time.Time `json:"at"`
	Score   int64     `json:"score"`
	Place   int       `json:"place"`
	Players int       `json:"players"`
	Outcome string    `json:"outcome,omitempty"`
	Replay  bool      `json:"replay"`
}

func (s *Server) history(_ http.ResponseWriter, r *http.Request) (any, error) {
	query := r.URL.Query()
	limit, err := pageSize(query)
	if err != nil {
		return nil, err
	}
	if name := query.Get("game"); name != "" && s.games[name] == nil {
		return nil, errUnknownGame
	}
	c, err := s.caller(r)
	if err != nil {
		return nil, err
	}
	page, err := s.config.Store.History(r.Context(), store.HistoryQuery{
		Account: c.Account.ID, Game: query.Get("game"), After: query.Get("after"), Limit: limit,
	})
	view := historyView{[]playedView{}, page.Next}
	for _, p := range page.Results {
		view.Results = append(view.Results, playedView{p.ID, p.Game, p.At, p.Score, p.Place, p.Players, p.Outcome, p.Replay})
	}
	return view, err
}
