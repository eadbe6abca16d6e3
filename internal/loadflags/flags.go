// Package loadflags is what `tickwire load` takes, and passes on as JSON to the program that it builds.
package loadflags

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// FoundFault is the program's exit status if it ran, and players were cut off or never played.
const FoundFault = 3

// mostPlayers is about as many connections as one address can open to one port.
const mostPlayers = 20_000

// Flags describe one run.
type Flags struct {
	URL       string        `arg:"" help:"Your server, or a game's page on it."`
	Game      string        `placeholder:"NAME" help:"The game to play, if the project has several and the URL names none."`
	Players   int           `short:"n" default:"100" help:"How many clients to connect."`
	Duration  time.Duration `short:"d" default:"30s" help:"How long to measure, once all are playing."`
	Rate      int           `default:"50" help:"How many join each second."`
	Room      string        `placeholder:"CODE" help:"Join this room, and not by quick play."`
	Transport string        `default:"auto" enum:"auto,websocket,webtransport" help:"One of auto, websocket and webtransport."`
	Random    bool          `help:"Send random inputs even if the game has a bot."`
	NoBots    bool          `help:"Ask for rooms that the server does not fill with bots."`
	JSON      bool          `help:"Print the report as JSON."`
}

// Tidy checks the flags, cuts URL down to the server's origin, and returns the folder of the page
// that it named.
func (f *Flags) Tidy() (folder string, err error) {
	switch {
	case f.Players < 1 || f.Players > mostPlayers:
		return "", fmt.Errorf("--players must be from 1 to %d", mostPlayers)
	case f.Duration < time.Second:
		return "", errors.New("--duration must be at least 1s")
	case f.Rate < 1:
		return "", errors.New("--rate must be at least 1")
	}
	address := strings.TrimSpace(f.URL)
	u, err := url.Parse(address)
	if !strings.Contains(address, "://") {
		// With a port, it is most likely a server on a desk. Without, it could as well be a folder.
		if u, err = url.Parse("http://" + address); err == nil && u.Port() == "" {
			u.Host = ""
		}
	}
	if err == nil {
		u.Scheme = map[string]string{"http": "http", "ws": "http", "https": "https", "wss": "https"}[u.Scheme]
	}
	if err != nil || u.Scheme == "" || u.Hostname() == "" {
		return "", fmt.Errorf("%q is not a server's URL: write it like http://127.0.0.1:8080", f.URL)
	}
	f.URL, f.Room = (&url.URL{Scheme: u.Scheme, Host: u.Host}).String(), cmp.Or(f.Room, u.Query().Get("room"))
	folder, _, _ = strings.Cut(strings.TrimPrefix(u.Path, "/"), "/")
	return folder, nil
}
