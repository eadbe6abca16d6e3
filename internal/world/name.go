package world

import (
	"strconv"
	"strings"

	"github.com/tickwire/tickwire/internal/schema"
)

const maxNameLength = 24

// PlayerName returns the name that a player wants as one short line, or else the seat's default.
func PlayerName(wanted string, seat int) string {
	name := strings.TrimSpace(schema.Shorten(CleanText(wanted), maxNameLength))
	if name == "" {
		return "Player " + strconv.Itoa(seat+1)
	}
	return name
}
