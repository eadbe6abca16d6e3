package server

import (
	"net/http"
	"strconv"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

const maxListed = 100

// forGame serves what answer returns for the game in the path, as JSON.
func (s *Server) forGame(answer func(*game, *http.Request) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		g := s.games[r.PathValue("game")]
		if g == nil {
			http.Error(w, "this server runs no such game", http.StatusNotFound)
			return
		}
		writeJSON(w, http.StatusOK, answer(g, r))
	}
}

type buildView struct {
	Schema string `json:"schema"`
	Wasm   string `json:"wasm"`
	Server string `json:"server,omitempty"`
	Local  string `json:"local,omitempty"`
}

// describe tells a page which build it must run: for a room elsewhere, that server's.
func (s *Server) describe(g *game, r *http.Request) any {
	if s.mesh != nil {
		_, owner, _ := s.mesh.Find(normalizeCode(r.URL.Query().Get("room")))
		if build, runs := owner.Games[g.Name]; runs && build != g.build() {
			return buildView{Schema: strconv.FormatUint(build.Schema, 16), Wasm: build.Name, Server: owner.URL}
		}
	}
	return buildView{Schema: g.Schema(), Wasm: g.wasm, Local: s.config.WebAssembly[g.Name+".local"]}
}

type listingView struct {
	Code       string `json:"code"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"maxPlayers"`
	Spectators int    `json:"spectators"`
	Phase      string `json:"phase"`
	Open       bool   `json:"open"`
	Options    any    `json:"options"`
}

func (s *Server) list(g *game, _ *http.Request) any {
	views := []listingView{}
	for _, l := range s.listed(g) {
		view := listingView{l.Code, min(l.Players, g.MaxPlayers), g.MaxPlayers, l.Spectators, world.Phase(l.Phase).String(), l.Open, nil}
		if g.Options != nil {
			options, _ := g.Options.Kind.Type.Unmarshal(l.Options, schema.Sent)
			view.Options = g.Options.Kind.Type.Plain(options)
		}
		views = append(views, view)
	}
	return views
}

// listed returns the public rooms that a newcomer would want to see first.
func (s *Server) listed(g *game) []mesh.Listing {
	best := ranking[*mesh.Listing]{size: maxListed}
	rank := func(players int, open bool) int {
		if open {
			return players + world.MaxSeats
		}
		return players
	}
	s.directory.mu.Lock()
	for _, r := range g.public {
		if taken := r.taken.Load(); best.wants(rank(int(taken), r.hasSeat(taken))) && !r.hidden() {
			best.add(new(r.listing()), rank(int(taken), r.hasSeat(taken)))
		}
	}
	s.directory.mu.Unlock()
	if s.mesh != nil {
		s.mesh.Public(g.Name, func(l *mesh.Listing, owner *mesh.Server) {
			if best.wants(rank(l.Players, l.Open)) && owner.Games[g.Name].Schema == g.Hash {
				best.add(new(*l), rank(l.Players, l.Open))
			}
		})
	}
	seen, listings := map[string]bool{}, []mesh.Listing{}
	for _, l := range best.values {
		if !seen[l.Code] { // a room that is moving is listed twice
			seen[l.Code], listings = true, append(listings, *l)
		}
	}
	return listings
}
