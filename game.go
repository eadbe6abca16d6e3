package tickwire

import (
	"cmp"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/world"
)

// A Game is a set of rules. I is the struct that each player sends once a tick.
// Only Name is required, and every hook but Control runs on the server alone.
type Game[I any] struct {
	// Name appears in URLs and logs: lower-case letters, digits and hyphens.
	Name string
	// Parts lists every kind, event, call and other declaration that the hooks use.
	Parts []Part

	// TickRate is the number of ticks a second, up to 240. Zero means 30.
	TickRate int
	// MaxPlayers is the number of seats in a room. Zero means 16.
	MaxPlayers int
	// SnapshotRate and InputRate are how many times a second each side starts out sending.
	// Zero means every tick.
	SnapshotRate, InputRate int
	// Budget is the most snapshot bytes a second for each client. Zero means 256 kB.
	Budget int
	// MaxRewind is how far back [Kind.Seen] looks at most, up to 5 s. Zero means 500 ms.
	MaxRewind time.Duration
	// SeatHold is how long a dropped player's seat is kept. Zero means 30 s; negative, not at all.
	SeatHold time.Duration
	// Match, if set, gives rooms a lobby, a host, a countdown and results.
	Match *Match
	// Chat lets players talk to the room.
	Chat bool
	// Leaderboard, if set, lets the rules record results, and says how they are ranked.
	Leaderboard Ranking
	// Replays, if set, keeps a replay of each result. It needs a Leaderboard.
	Replays *Replays
	// Bot, if set, can play a seat. See [NewBot].
	Bot *Bot[I]

	// Open prepares a new room, and is the only place to set the level.
	Open func(*World)
	// Join greets a player who has just been given a seat. To refuse, call [Player.Kick].
	Join func(*World, *Player)
	// Control applies one input. It runs exactly once for each on the server, and ahead of the
	// server, perhaps many times, in that player's client. It may write only predicted entities.
	Control func(*World, *Player, I)
	// Tick runs once a tick, after the inputs and each kind's Step.
	Tick func(*World)
	// Drop and Return tell of a player who has lost the connection, and who is back in the seat.
	Drop, Return func(*World, *Player)
	// Leave runs before a player's seat is freed. What the player still owns is then removed.
	Leave func(*World, *Player)
	// Close runs when the room ends, after everyone has left.
	Close func(*World)
}

// AnyGame is a [Game] with any type of input.
type AnyGame interface {
	// Compile checks the declaration, and names the type, the field and the fix for a mistake.
	// Its first result is for Tickwire's own packages.
	Compile() (*world.Game, error)
}

// A Part is a declaration that a game lists in [Game.Parts].
type Part interface{ addTo(*world.Game) error }

// Compile implements [AnyGame].
func (g Game[I]) Compile() (*world.Game, error) {
	compiled, err := world.Declare(reflect.TypeFor[I]())
	if err == nil {
		g.copyTo(compiled)
		err = errors.Join(checkSettings(compiled), addParts(compiled, g.Parts, g.Match, g.Chat))
	}
	if err == nil && g.Bot != nil {
		err = g.Bot.addTo(compiled)
	}
	if err != nil {
		return nil, errors.New("game " + strconv.Quote(g.Name) + ": " + err.Error())
	}
	compiled.Seal()
	return compiled, nil
}

func (g Game[I]) copyTo(c *world.Game) {
	c.Name, c.TickRate, c.MaxPlayers = g.Name, cmp.Or(g.TickRate, 30), cmp.Or(g.MaxPlayers, 16)
	c.SnapshotRate, c.InputRate = cmp.Or(g.SnapshotRate, c.TickRate), cmp.Or(g.InputRate, c.TickRate)
	c.Budget, c.Ranking, c.Replays = cmp.Or(g.Budget, 256_000), g.Leaderboard, (*world.Replays)(g.Replays)
	c.MaxRewind, c.SeatHold = cmp.Or(g.MaxRewind, 500*time.Millisecond), cmp.Or(g.SeatHold, 30*time.Second)
	c.Open, c.Tick, c.Close = worldHook(g.Open), worldHook(g.Tick), worldHook(g.Close)
	c.Join, c.Leave = playerHook(g.Join), playerHook(g.Leave)
	c.Drop, c.Return = playerHook(g.Drop), playerHook(g.Return)
	if control := g.Control; control != nil {
		c.Control = func(w *world.World, p *world.Entity, input unsafe.Pointer) {
			control(publicWorld(w), publicPlayer(p), *(*I)(input))
		}
	}
}

func worldHook(hook func(*World)) func(*world.World) {
	if hook == nil {
		return nil
	}
	return func(w *world.World) { hook(publicWorld(w)) }
}

func playerHook(hook func(*World, *Player)) func(*world.World, *world.Entity) {
	return func(w *world.World, p *world.Entity) {
		if hook != nil {
			hook(publicWorld(w), publicPlayer(p))
		}
	}
}

func checkSettings(g *world.Game) error {
	if g.Name == "" || strings.Trim(g.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return errors.New("its Name must be lower-case letters, digits and hyphens")
	}
	if world.Serves && g.Replays != nil && g.Ranking == 0 {
		return errors.New("each of its Replays belongs to a result; set Leaderboard, so that results are recorded")
	}
	return errors.Join(
		checkRange("TickRate", g.TickRate, 1, 240),
		checkRange("MaxPlayers", g.MaxPlayers, 1, world.MaxSeats),
		checkRange("SnapshotRate", g.SnapshotRate, 1, g.TickRate),
		checkRange("InputRate", g.InputRate, 1, g.TickRate),
		checkRange("Leaderboard", int(g.Ranking), 0, int(TotalScore)),
		checkRange("Budget", g.Budget, 100, 1<<30),
		checkRange("MaxRewind in milliseconds", int(g.MaxRewind.Milliseconds()), 1, 5000),
	)
}

func checkRange(name string, v, lowest, highest int) error {
	if v < lowest || v > highest {
		return errors.New(name + " is " + strconv.Itoa(v) + "; set it from " + strconv.Itoa(lowest) + " to " + strconv.Itoa(highest))
	}
	return nil
}

func addParts(g *world.Game, parts []Part, match *Match, chat bool) error {
	var mistakes []error
	for _, part := range parts {
		if part == nil || reflect.ValueOf(part).IsNil() {
			return errors.New("its Parts holds a nil; declare each part with one of the New functions")
		}
		mistakes = append(mistakes, part.addTo(g))
	}
	if match != nil {
		mistakes = append(mistakes, match.addTo(g))
	}
	if chat {
		mistakes = append(mistakes, g.AddChat())
	}
	return errors.Join(mistakes...)
}

// checkName refuses a part's name that could clash with a built-in one or break generated code.
func checkName(decl *world.Decl) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if decl.Name == "" || strings.Trim(decl.Name, allowed) != "" {
		return errors.New("the name " + strconv.Quote(decl.Name) + " must be letters, digits, hyphens and underscores")
	}
	return nil
}
