package server

import (
	"net/http"

	"github.com/tickwire/tickwire/internal/world"
)

// forGame serves what answer returns for the game in the path, as JSON.
func (s *Server) forGame(answer func(*game) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		g := s.games[r.PathValue("game")]
		if g == nil {
			http.Error(w, "this server runs no such game", http.StatusNotFound)
			return
		}
		writeJSON(w, http.StatusOK, answer(g))
	}
}

// describe tells a page which build it must run.
func (s *Server) describe(g *game) any {
	return map[string]string{"schema": g.Schema(), "wasm": g.wasm}
}

type listing struct {
	Code       string `json:"code"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"maxPlayers"`
	Spectators int    `json:"spectators"`
	Phase      string `json:"phase"`
	Open       bool   `json:"open"`
	Options    any    `json:"options"`
}

func (s *Server) list(g *game) any {
	listings := []listing{}
	for _, r := range s.directory.listed(g) {
		taken := r.taken.Load()
		listings = append(listings, listing{
			Code: r.code, Players: min(int(taken), g.MaxPlayers), MaxPlayers: g.MaxPlayers, Spectators: int(r.spectators.Load()),
			Phase: world.Phase(r.phase.Load()).String(), Open: r.hasSeat(taken), Options: r.plainOptions,
		})
	}
	return listings
}
