//go:build !wasip1

package check

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/arbitrary"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	usualPlayers = 4
	idsPerTick   = 100_000
)

// A match is a real room whose seats it plays itself. What they do depends only on the seed, the
// tick and the world, so a match that goes on from a save is played just as the first one was.
type match struct {
	game *world.Game
	room *room.Room
	seed uint64

	inputs   []input // since they were last taken
	players  int
	warnings []string
	panic    string
	stack    []byte
}

// newMatch changes the game, so that it cannot be used for anything else.
func newMatch(game *world.Game, seed uint64, saved []byte) (m *match, err error) {
	m = &match{game: game, seed: seed}
	m.takeSeats()
	config := room.Config{Game: game, Host: m, Code: "CHECK", Saved: saved, Strict: true}
	binary.LittleEndian.PutUint64(config.Seed[:], seed)
	if config.Options, err = game.ParseOptions(nil); err != nil {
		return nil, err
	}
	if m.room, err = room.New(config, 0); err != nil {
		return nil, err
	}
	if saved != nil {
		m.room.World().Commit() // so that Seen has a past to look at
	}
	return m, nil
}

// takeSeats has every other seat pass for a person's, and half of each sort press things at random.
func (m *match) takeSeats() {
	game, join, think := m.game, m.game.Join, m.game.Bot.Think
	game.Join = func(w *world.World, player *world.Entity) {
		if player.Owner%2 == 0 || think == nil {
			player.Player().Bot = 0
		}
		join(w, player)
	}
	game.Bot.Think = func(w *world.World, player *world.Entity, mind, in unsafe.Pointer) {
		if seat := player.Owner % 4; think == nil || seat == 0 || seat == 3 {
			arbitrary.Input(game, in, m.seed<<16+uint64(player.Owner), w.Tick)
		} else {
			think(w, player, mind, in)
		}
		m.inputs = append(m.inputs, input{w.Tick, player.Owner, game.InputType.Marshal(asSent(game, in), schema.Whole)})
	}
}

// asSent returns an input within its ranges and at its steps.
func asSent(game *world.Game, in unsafe.Pointer) unsafe.Pointer {
	sent := game.InputType.New()
	game.InputType.Copy(sent, in)
	game.Input.Round(sent, func(*schema.Type) {})
	return sent
}

// realign gives up the ids that a restore may skip, which is no fault of the rules.
func (m *match) realign() {
	w := m.room.World()
	w.StartIDs(world.ID(w.Tick) * idsPerTick)
}

// play runs some ticks, or until the rules panic, and calls after when each has ended.
func (m *match) play(ticks int, after func()) (moments []moment) {
	w := m.room.World()
	for range ticks {
		m.room.Do(m.act)
		for tick := w.Tick; w.Tick == tick && m.room.Ended() == nil; {
			m.room.Step(m.room.Wake())
		}
		if m.panic != "" {
			return append(moments, moment{Tick: w.Tick, Panic: m.panic})
		}
		now := moment{Tick: w.Tick, After: "the tick", Rounded: true}
		for _, k := range m.game.Kinds {
			for e := range w.All(k).All {
				now.Items = append(now.Items, itemOf(e))
			}
		}
		moments, m.players = append(moments, now), max(m.players, w.Players().Len())
		after()
	}
	return moments
}

// act does what players do beside giving inputs: come, start the match, send things and go.
func (m *match) act() {
	w, game := m.room.World(), m.game
	random := rand.New(rand.NewPCG(m.seed, uint64(w.Tick)*0x9e3779b97f4a7c15))
	every := func(d time.Duration) bool { return random.Int64N(max(1, game.WholeTicks(d))) == 0 }
	players := slices.Collect(w.Players().All)

	wanted := usualPlayers
	if game.Match != nil {
		wanted = max(wanted, game.Match.MinPlayers)
	}
	if missing := min(wanted, game.MaxPlayers) - len(players); missing > 0 && w.Joinable() && (w.Tick == 1 || every(time.Second)) {
		w.Settings().NewBots = append(w.Settings().NewBots, slices.Repeat([]world.Difficulty{world.Hard}, missing)...)
	}
	if len(players) == 0 {
		return
	}
	if game.Match != nil {
		if w.Match().Host == world.Nobody {
			w.Match().Host = players[0].Owner
		}
		w.StartMatch()
	}
	if player := players[random.IntN(len(players))]; len(players) > 2 && every(40*time.Second) {
		w.Kicks = append(w.Kicks, world.Kick{Player: player.ID})
	} else if player.Player().Bot == 0 && every(time.Second/2) {
		m.send(player, random)
	}
}

func (m *match) send(player *world.Entity, random *rand.Rand) {
	sendable := slices.DeleteFunc(slices.Clone(m.game.Messages), func(message *world.Message) bool {
		return message.Builtin || message.FromPlayer == nil
	})
	if len(sendable) == 0 {
		return
	}
	message := sendable[random.IntN(len(sendable))]
	request := message.Request.New()
	arbitrary.Fill(message.Request, request, random)
	_ = message.FromPlayer(m.room.World(), player, request, message.Reply.New()) // the rules may refuse
}

func (m *match) Warn(problem string) { m.warnings = append(m.warnings, problem) }

func (m *match) Panicked(_ string, value any, stack []byte) {
	if m.panic == "" {
		m.panic, m.stack = fmt.Sprint(value), stack
	}
}

// No host code runs, so a service times out.
func (*match) Ask(world.ID, *world.Message, []byte) {}
func (*match) Overloaded(time.Duration)             {}
func (*match) Record(world.Result)                  {}
func (*match) SaveProgress(world.Progress)          {}

// resume goes on from a save.
func resume(game *world.Game, j job) ([]moment, error) {
	m, err := newMatch(game, j.Seed, j.Saved)
	if err != nil {
		return nil, err
	}
	m.realign()
	return m.play(j.Ticks, func() {}), nil
}
