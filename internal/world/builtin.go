package world

import (
	"errors"
	"reflect"

	"github.com/tickwire/tickwire/geom"
)

// The framework keeps its own state in entities too, so that it is sent and saved like the rest.

// Settings is what a room tells every client about itself.
type Settings struct {
	SnapshotRate  int
	Wrap          geom.Vec3
	BotDifficulty Difficulty
	BotFill       int          `net:"-"`
	NoBots        bool         `net:"-"`
	NewBots       []Difficulty `net:"-"` // to be seated
}

// A Player is the entity that stands for a seat, which owns it.
type Player struct {
	Seat       int
	Name       string
	Team       int
	Score      int
	Dropped    bool
	Bot        Difficulty // zero for a person
	House      bool       `net:"-"` // the room itself runs the bot
	Filler     bool       `net:"-"` // and gives the seat up to anyone
	Ready      bool       // has loaded, or wants a rematch
	Seed       uint64     `net:"owner"` // of the seat's random stream
	Budget     int        `net:"-"`
	Account    string     `net:"-"`
	ResultID   string     `net:"-"`
	ResultFrom int64      `net:"-"`
	Viewpoint  geom.Vec3  `net:"-"`
	ChatAt     int64      `net:"-"` // the tick at which its chat allowance is whole again
	Placed     bool       `net:"-"` // whether Viewpoint has been set
}

// An Ask is a question to a client or a service that awaits its reply.
type Ask struct {
	Message  string
	Player   ID
	Deadline int64
	Request  string `net:"-"`
}

// The positions of the built-in kinds in every game.
const (
	SettingsKind = iota
	PlayerKind
	MatchKind
	askKind
)

func (g *Game) addBuiltins() error {
	return errors.Join(
		g.AddKind(&Decl{Name: "$settings"}, reflect.TypeFor[Settings](), &Kind{Builtin: true, Single: true}),
		g.AddKind(&Decl{Name: "$player"}, reflect.TypeFor[Player](), &Kind{Builtin: true, Priority: 100}),
		g.AddKind(&Decl{Name: "$match"}, reflect.TypeFor[Match](), &Kind{Builtin: true, Single: true}),
		g.AddKind(&Decl{Name: "$ask"}, reflect.TypeFor[Ask](), &Kind{Builtin: true, Unsent: true}),
	)
}

// Player returns the value of a player's entity.
func (e *Entity) Player() *Player { return (*Player)(e.Value) }

// Settings returns the room's settings, for reading.
func (w *World) Settings() *Settings {
	return (*Settings)(w.Single(w.Game.Kinds[SettingsKind]).Value)
}

// EditSettings returns the room's settings, for writing.
func (w *World) EditSettings() *Settings {
	return (*Settings)(w.Edit(w.Single(w.Game.Kinds[SettingsKind])))
}

// Players returns the list of players, in order of arrival.
func (w *World) Players() *List { return &w.tables[PlayerKind].all }

// Seat returns the player in a seat, or nil.
func (w *World) Seat(seat int) *Entity { return w.Owned(w.Game.Kinds[PlayerKind], seat).First() }

// AddPlayer seats a player in the lowest free seat.
func (w *World) AddPlayer(name func(seat int) string) *Entity {
	seat := 0
	for w.Seat(seat) != nil {
		seat++
	}
	e := w.Spawn(w.Game.Kinds[PlayerKind], seat)
	*e.Player() = Player{Seat: seat, Name: name(seat), Seed: w.random.Uint64(), Budget: w.Game.Budget, ResultID: w.newResultID(), ResultFrom: w.Tick}
	return e
}

// RemovePlayer frees a player's seat and removes all that the player owns.
func (w *World) RemovePlayer(player *Entity) {
	seat := player.Owner
	w.ChangeTeam(player, 0)
	if w.Game.Match != nil && w.Match().Host == seat {
		w.editMatch().Host = Nobody // or whoever takes the seat next would inherit the role
	}
	for _, k := range w.Game.Kinds {
		for e := range w.Owned(k, seat).All {
			w.Remove(e)
		}
	}
}

// A Kick is the rules' request to remove a player.
type Kick struct {
	Player ID
	Reason string
}
