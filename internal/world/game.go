// Package world holds a room's state and runs a game's rules on it.
//
// The server and the predicting client use the same World, so that Control and Step meet the same
// operations on both. Reading and editing are separate: an edit marks the entity, and Commit looks
// only at what was marked, so a tick costs what changed and not what exists.
package world

import (
	"errors"
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/schema"
)

// A Game is a checked declaration. It is immutable once sealed, and shared by all its rooms.
type Game struct {
	Name                string
	TickRate            int
	MaxPlayers          int
	SnapshotRate        int
	InputRate           int
	Budget              int // bytes a second for each client
	MaxRewind, SeatHold time.Duration

	InputType  *schema.Type
	Input      *rows.Layout
	Level      *schema.Type // nil without level data
	State      *Kind        // the room-wide struct, or nil
	Options    *Options     // nil if rooms have none
	Match      *MatchRules  // nil without a match lifecycle
	Bot        *BotRules    // nil without a bot
	Progress   *Kind        // each player's saved document, or nil
	Ranking    Ranking
	Replays    *Replays // nil if none are kept
	Kinds      []*Kind
	Messages   []*Message
	Migrations []Migration
	Retired    []string // the kinds that saves may hold and the game no longer has

	Open, Tick, Close         func(*World)
	Join, Leave, Drop, Return func(w *World, player *Entity)
	Control                   func(w *World, player *Entity, input unsafe.Pointer)

	Hash    uint64 // equal for two builds that agree on everything on the wire
	Rewinds bool   // inputs say which moment their player saw
	Hides   bool   // some kind is not seen by everyone
	Masks   bool   // and it is one that rules can name
	Quiet   bool   // nothing happens unless a message arrives

	memory int64
	parts  map[*Decl]int
	index  []int // by Decl.slot: one more than the position in Kinds or Messages
}

// A Decl is the identity of a declared part. One may be listed by several games.
type Decl struct {
	Name string
	slot int
}

var slots atomic.Int32

// NewDecl returns a fresh identity.
func NewDecl(name string) *Decl { return &Decl{name, int(slots.Add(1))} }

// A Prediction says which clients run Control and Step for a kind.
type Prediction uint8

// The predictions.
const (
	Unpredicted Prediction = iota
	ByOwner
	ByAll
)

// A Kind is one type of entity.
type Kind struct {
	Name       string
	Index      int
	Type       *schema.Type
	Prediction Prediction
	Priority   float64
	Rewound    bool
	Single     bool // the world has exactly one, and rules on both sides may read it
	Builtin    bool
	Unsent     bool
	Sight      Sight
	Secretive  bool // it has a field that not everyone receives
	Masked     bool // it holds references, which may name what a client must not know of
	Step       func(*World, *Entity)
	// Layouts is indexed by audience. The owner's is nil where it would equal everyone's.
	Layouts [2]*rows.Layout
}

// Declare returns a game with the built-in parts, ready for its own.
func Declare(input reflect.Type) (*Game, error) {
	inputType, err := schema.Of(input, schema.InputRole)
	if err != nil {
		return nil, err
	}
	g := &Game{InputType: inputType, parts: map[*Decl]int{}}
	g.Input = rows.NewLayout(inputType, schema.View{Precision: schema.Drawn})
	return g, g.addBuiltins()
}

// AddKind completes k from its Go type and adds it to the game.
func (g *Game) AddKind(decl *Decl, goType reflect.Type, k *Kind) (err error) {
	if g.KindNamed(decl.Name) != nil {
		return errors.New("the kind " + strconv.Quote(decl.Name) + " is listed twice, or its name is taken; list it once, under a name of its own")
	}
	role := schema.StateRole
	if k.Unsent {
		role = schema.PrivateRole
	}
	if k.Type, err = schema.Of(goType, role); err != nil {
		return err
	}
	for _, f := range k.Type.Fields {
		name := schema.Camel(f.Name)
		if !k.Single && f.Audience != schema.Server && (name == "id" || name == "mine" || name == "owner") {
			return errors.New(f.Type.Path + ": every entity already has " + name + "; rename the field")
		}
	}
	public, owner := schema.View{Precision: schema.Drawn}, schema.View{Audience: schema.Owner, Precision: schema.Drawn}
	if k.Rounded() {
		owner.Precision = schema.Fine
	}
	if k.Prediction == ByAll || k.Single {
		public.Precision = schema.Fine
	}
	k.Layouts[schema.Everyone] = rows.NewLayout(k.Type, public)
	hasOwnerFields := !slices.Equal(k.Type.Hidden(schema.Everyone), k.Type.Hidden(schema.Owner))
	if hasOwnerFields && k.Single {
		return errors.New(k.Type.Path + ": the room-wide struct has no owner; remove the owner tag")
	}
	if hasOwnerFields || owner.Precision != public.Precision {
		k.Layouts[schema.Owner] = rows.NewLayout(k.Type, owner)
	}
	k.Secretive = len(k.Type.Hidden(schema.Everyone)) > 0
	k.Name, k.Index, k.Priority = decl.Name, len(g.Kinds), max(k.Priority, 1)
	g.Kinds = append(g.Kinds, k)
	g.parts[decl] = k.Index
	return nil
}

// Rounded reports whether clients compute with this kind, so that it is kept at the fine step.
func (k *Kind) Rounded() bool { return k.Prediction != Unpredicted || k.Single }

// Seal derives what follows from the whole declaration.
func (g *Game) Seal() {
	for decl, at := range g.parts {
		g.index = append(g.index, make([]int, max(0, decl.slot+1-len(g.index)))...)
		g.index[decl.slot] = at + 1
	}
	g.Quiet = g.Tick == nil && g.Control == nil && g.Match == nil
	g.memory = g.WholeTicks(max(time.Second, g.MaxRewind+InputCredit))
	var w bits.Writer
	s := bits.Stream{W: &w}
	w.Text(g.Name)
	w.Wide(uint64(g.TickRate))
	w.Wide(uint64(g.memory))
	g.InputType.Describe(s, schema.Everyone)
	for _, k := range g.Kinds {
		g.Rewinds = g.Rewinds || k.Rewound
		g.Hides = g.Hides || k.Sight.Restricted
		g.Masks = g.Masks || k.Sight.Restricted && !k.Builtin
		g.Quiet = g.Quiet && k.Step == nil
		w.Text(k.Name)
		w.Wide(uint64(k.Prediction))
		w.Bool(k.Rewound)
		k.Type.Describe(s, schema.Owner)
	}
	for _, k := range g.Kinds {
		k.Masked = g.Masks && !k.Builtin && k.Type.Has(schema.Ref, schema.Owner)
	}
	for _, m := range g.Messages {
		w.Text(m.Name)
		w.Wide(uint64(m.Class))
		m.Request.Describe(s, schema.Everyone)
		m.Reply.Describe(s, schema.Everyone)
	}
	if w.Bool(g.Level != nil) {
		g.Level.Describe(s, schema.Everyone)
	}
	w.Bool(g.Quiet)
	hash := fnv.New64a()
	hash.Write(w.Bytes())
	g.Hash = hash.Sum64()
}

func (g *Game) find(decl *Decl) int {
	if decl.slot >= len(g.index) || g.index[decl.slot] == 0 {
		panic("tickwire: " + strconv.Quote(decl.Name) + " is not part of the game " + strconv.Quote(g.Name) + "; list it in Game.Parts")
	}
	return g.index[decl.slot] - 1
}

// Kind returns the kind that decl declared. It panics if the game does not list it.
func (g *Game) Kind(decl *Decl) *Kind { return g.Kinds[g.find(decl)] }

// Message returns the message that decl declared. It panics if the game does not list it.
func (g *Game) Message(decl *Decl) *Message { return g.Messages[g.find(decl)] }

// KindNamed returns the kind with a name, or nil.
func (g *Game) KindNamed(name string) *Kind {
	if i := slices.IndexFunc(g.Kinds, func(k *Kind) bool { return k.Name == name }); i >= 0 {
		return g.Kinds[i]
	}
	return nil
}

// Duration returns how long a number of ticks lasts.
func (g *Game) Duration(ticks int64) time.Duration {
	rate := int64(g.TickRate)
	return time.Duration(ticks/rate)*time.Second + time.Duration(ticks%rate)*time.Second/time.Duration(rate)
}

// Ticks returns how many ticks fit in d, with the fraction.
func (g *Game) Ticks(d time.Duration) float64 { return d.Seconds() * float64(g.TickRate) }

// WholeTicks returns the number of ticks nearest to d.
func (g *Game) WholeTicks(d time.Duration) int64 { return int64(g.Ticks(d) + 0.5) }

// Horizon returns the oldest tick that a server at tick still knows: far enough back for a late
// input to rewind in full, and for an acknowledgement to return.
func (g *Game) Horizon(tick int64) int64 { return tick - g.memory }

// InputCredit is how late an input may be and still run.
const InputCredit = 500 * time.Millisecond

// Schema returns Hash as pages know it.
func (g *Game) Schema() string { return strconv.FormatUint(g.Hash, 16) }
