// Package verdict is what `tickwire check` asks of the program that it builds, and what it finds.
package verdict

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// An Order is the program's one argument, as JSON.
type Order struct {
	Games       []string
	Duration    time.Duration
	Seed        uint64
	WebAssembly string // the file that holds the same program
	Scratch     string // a folder that it may write in
}

// A Game is what was found in one game.
type Game struct {
	Name        string `json:"name"`
	Ticks       int64  `json:"ticks"`
	TicksInPlay int64  `json:"ticksInPlay"`
	Players     int    `json:"players"`
	Restores    int    `json:"restores"`
	Predicts    bool   `json:"predicts"`
	// Prediction compares Control and Step with WebAssembly, and Restore all the rules with a restored room.
	Prediction *Difference `json:"prediction"`
	Restore    *Difference `json:"restore"`
	Warnings   []string    `json:"warnings,omitempty"`
	Panic      string      `json:"panic,omitempty"`
	Download   *Download   `json:"download,omitempty"`
}

// Faulty reports whether the rules need mending.
func (g Game) Faulty() bool {
	return g.Prediction != nil || g.Restore != nil || len(g.Warnings) > 0 || g.Panic != ""
}

// A Difference is the first place where another run of the rules parts from the server's.
type Difference struct {
	Tick     int64  `json:"tick"`
	After    string `json:"after,omitempty"`
	Entity   string `json:"entity"`
	Field    string `json:"field,omitempty"`
	Server   string `json:"server"`
	Other    string `json:"other"`
	LastBits bool   `json:"lastBits"`
	Cause    Cause  `json:"cause"`
}

// A Cause is what further runs say about a difference.
type Cause string

// The causes.
const (
	Chance          Cause = "chance"            // fresh processes differ from each other
	OutsideTheWorld Cause = "outside-the-world" // they agree, and differ from the one that played
	Arithmetic      Cause = "arithmetic"        // all native runs agree
)

// A Download is the WebAssembly that every player fetches.
type Download struct {
	BrotliBytes int `json:"brotliBytes"`
	// Imports lists those that add to what any game has, the largest first.
	Imports []Import `json:"imports"`
}

// An Import is a package that the rules bring in, with all that only it needs.
type Import struct {
	// Chain leads from the rules to the package.
	Chain []string `json:"chain"`
	// Share is its part of the compiled code, from 0 to 1.
	Share float64 `json:"share"`
}

func (o Order) file() string { return filepath.Join(o.Scratch, "verdicts.json") }

// Ask has run start the program with an argument, and returns what that found.
func (o Order) Ask(run func(argument string) error) (games []Game, err error) {
	argument, _ := json.Marshal(o) // plain data
	if err := run(string(argument)); err != nil {
		return nil, err
	}
	answer, err := os.ReadFile(o.file())
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(answer, &games)
	return games, err
}

// Answer is the program's side of Ask.
func Answer(check func(Order) ([]Game, error)) error {
	var order Order
	if len(os.Args) != 2 || json.Unmarshal([]byte(os.Args[1]), &order) != nil {
		return errors.New("only a `tickwire check` of the same version can run this program")
	}
	games, err := check(order)
	if err != nil {
		return err
	}
	answer, _ := json.Marshal(games) // plain data
	return os.WriteFile(order.file(), answer, 0o600)
}
