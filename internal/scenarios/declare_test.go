package scenarios

import (
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/ticktest"
)

func with(parts ...tickwire.Part) tickwire.AnyGame {
	return tickwire.Game[struct{}]{Name: "g", Parts: parts}
}

func kind[T any]() tickwire.AnyGame  { return with(tickwire.NewKind[T]("k")) }
func input[T any]() tickwire.AnyGame { return tickwire.Game[T]{Name: "g"} }

func TestAMistakeInADeclarationNamesTheFieldAndTheFix(t *testing.T) {
	type Tank struct{ Turret struct{ Ammo map[string]int } }
	type Tree struct {
		Twigs []Tree `net:"len=2"`
	}
	for want, game := range map[string]tickwire.AnyGame{
		`game "g": Tank.Turret.Ammo: a map cannot be sent or saved; use a slice of structs`: kind[Tank](),
		"Tree.Twigs[]: a type cannot contain itself":                                        kind[Tree](),
		".A: float32 drifts apart between server and browser; use float64":                  kind[struct{ A float32 }](),
		".A: a pointer cannot be sent or saved; store the value, or a tickwire.ID":          kind[struct{ A *int }](),
		".A: func() cannot be sent or saved":                                                kind[struct{ A func() }](),
		".A: rules have no wall clock":                                                      kind[struct{ A time.Time }](),
		".a: is not exported; capitalise it":                                                kind[struct{ a int }](),
		".A: a slice that clients receive needs a bound; add `net:\"len=N\"`":               kind[struct{ A []int }](),
		".ID: every entity already has id; rename the field":                                kind[struct{ ID int }](),
		".Hp: has the same name in TypeScript as HP":                                        kind[struct{ HP, Hp int }](),
		"int: must be a struct":                                                             kind[int](),
		`"stp=1" is unknown; the options are step`: kind[struct {
			A float64 `net:"stp=1"`
		}](),
		`"step=1/0" needs a number`: kind[struct {
			A float64 `net:"step=1/0"`
		}](),
		`"step=2" applies only to floats and angles`: kind[struct {
			A int `net:"step=2"`
		}](),
		`"max=8" applies only to integers and floats; to bound a slice or a string, use len`: kind[struct {
			A string `net:"max=8"`
		}](),
		".A: needs min at most max, and both between -128 and 127": kind[struct {
			A int8 `net:"max=200"`
		}](),
		".A: an angle's step is a share of a full turn": kind[struct {
			A geom.Angle `net:"step=5"`
		}](),
		".A: a number in an input needs a range":                      input[struct{ A int }](),
		".A.X: a number in an input needs a range":                    input[struct{ A geom.Vec2 }](),
		".A: an input has a fixed size":                               input[struct{ A string }](),
		".A: a number in the options needs a range":                   with(tickwire.NewOptions(struct{ A int }{})),
		"in the default options, Order.Count must be between 1 and 9": with(tickwire.NewOptions(Order{})),
		`the kind "thing" is listed twice`:                            with(things, things.Rewound()),
		"the call buy has no handler":                                 with(buy),
		`the name "two words" must be letters`:                        with(tickwire.NewEvent[int]("two words")),
		"Parts holds a nil":                                           with((*tickwire.Kind[Thing])(nil)),
		"Name must be lower-case letters":                             tickwire.Game[Input]{Name: "Tanks"},
		"SnapshotRate is 60; set it from 1 to 30":                     tickwire.Game[Input]{Name: "g", SnapshotRate: 60},
	} {
		if _, err := game.Compile(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %s", err, want)
		}
	}
}

func TestUsingAPartThatIsNotListedSaysSo(t *testing.T) {
	var log string
	room := ticktest.New(t, field(), ticktest.Config{Report: func(problem string) { log += problem }})
	room.Do(func(w *World) { spies.Count(w) })
	equal(t, "whether the log names the fix", strings.Contains(log, `"spy" is not part of the game "field"; list it in Game.Parts`), true)
}

func TestOptionsReachTheRulesAndEveryClient(t *testing.T) {
	options := tickwire.NewOptions(Order{"tea", 1})
	for chosen, want := range map[any]Order{nil: {"tea", 1}, Order{"jam", 3}: {"jam", 3}} {
		var atOpen Order
		game := field(options)
		game.Open = func(w *World) { atOpen = options.Get(w) }
		room := ticktest.New(t, game, ticktest.Config{Options: chosen})
		equal(t, "the options in Open", atOpen, want)
		equal(t, "the options in a client", options.Get(room.Join(client.Options{}).World()), want)
	}
}
