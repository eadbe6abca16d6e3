package scenarios

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/ticktest"
)

type Order struct {
	Item  string `net:"len=8"`
	Count int    `net:"min=1,max=9"`
}

var (
	buy     = tickwire.NewCall[Order, string]("buy")
	confirm = tickwire.NewClientCall[int, string]("confirm")
	lookUp  = tickwire.NewService[string, int]("look-up")
	wave    = tickwire.NewEvent[int]("wave")
)

func TestACallGetsAReplyOrAnErrorAndTheRoomGoesOn(t *testing.T) {
	var panics []string
	game := field(buy.Handle(func(_ *World, from *Player, order Order) (string, error) {
		switch order.Item {
		case "moon":
			return "", errors.New("not for sale")
		case "bomb":
			panic("boom")
		}
		return fmt.Sprint(from.Name(), " has ", order.Count, " ", order.Item), nil
	}))
	room := ticktest.New(t, game, ticktest.Config{Report: func(problem string) { panics = append(panics, problem) }})
	c := room.Join(client.Options{Name: "Ada", Network: ticktest.Home})
	call := func(order Order) (outcome string) {
		client.Call(c.Room, buy, order, func(reply string, err error) { outcome = fmt.Sprint(reply, "|", err) })
		room.RunUntil("the outcome", func() bool { return outcome != "" })
		return outcome
	}
	equal(t, "a refusal", call(Order{"moon", 1}), "|not for sale")
	equal(t, "a panic", call(Order{"bomb", 1}), "|the call failed because of an error in the game's rules")
	equal(t, "a count out of range", call(Order{"tea", 10}), "|Order.Count must be between 1 and 9")
	equal(t, "a long text", call(Order{"ééééééééé", 1}), "|Order.Item is longer than 8 characters")
	equal(t, "a reply", call(Order{"éééééééé", 2}), "Ada has 2 éééééééé|<nil>")
	if len(panics) != 1 || !strings.Contains(panics[0], "boom") || !strings.Contains(panics[0], "messages_test.go") {
		t.Errorf("the log is %q, want one panic with its stack", panics)
	}
	room.Stall(11 * time.Second)
	equal(t, "no answer", call(Order{"tea", 1}), "|"+tickwire.ErrTimeout.Error())
}

func TestTheRulesCallAClient(t *testing.T) {
	var outcomes []string
	game := field(confirm.OnReply(func(_ *World, from *Player, request int, reply string, err error) {
		outcomes = append(outcomes, fmt.Sprint(from != nil, " ", request, " ", reply, "|", err))
	}))
	room := ticktest.New(t, game, ticktest.Config{})
	c, deaf := room.Join(over(ticktest.Home)), room.Join(client.Options{})
	var late func(string, error)
	client.Answer(c.Room, confirm, func(request int, reply func(string, error)) {
		switch request {
		case 1:
			reply("yes", nil)
		case 2:
			reply("", errors.New("no\nthanks"))
		default:
			late = reply
		}
	})
	ask := func(c *ticktest.Client[Input], request int, wait time.Duration) {
		room.Do(func(w *World) { confirm.Ask(w, w.Player(c.Me().ID()), request) })
		room.Run(wait)
	}
	ask(c, 1, time.Second)
	ask(c, 2, time.Second)
	ask(deaf, 3, time.Second)
	ask(c, 4, 11*time.Second)
	late("too late", nil)
	ask(c, 5, time.Second)
	c.Leave()
	room.Run(time.Minute)
	equal(t, "the outcomes", strings.Join(outcomes, "\n"), `true 1 yes|<nil>
true 2 |no thanks
true 3 |the client does not answer confirm
true 4 |no reply came in time
false 5 |the other side has left`)
}

func TestServicesAndHostEventsReachTheRulesLater(t *testing.T) {
	var outcomes []string
	game := field(
		wave.FromHost(func(w *World, n int) { lookUp.Ask(w, strings.Repeat("a", n)) }),
		lookUp.OnReply(func(_ *World, request string, reply int, err error) {
			outcomes = append(outcomes, fmt.Sprint(request, " ", reply, "|", err))
		}),
	)
	room := ticktest.New(t, game, ticktest.Config{})
	ticktest.Send(room, wave, 1)
	room = ticktest.New(t, game, ticktest.Config{Saved: room.Save()}) // the question is part of the world
	ticktest.Provide(room, lookUp, func(request string) (int, error) { return len(request), nil })
	ticktest.Send(room, wave, 3)
	equal(t, "outcomes in the same tick", len(outcomes), 0)
	room.Run(time.Minute)
	equal(t, "the outcomes", strings.Join(outcomes, ", "), "aaa 3|<nil>, a 0|no reply came in time")
}

func TestOnlyDeclaredEventsCanBeSentByPlayers(t *testing.T) {
	room := ticktest.New(t, field(), ticktest.Config{})
	err := client.Send(room.Join(client.Options{}).Room, bang, 1)
	equal(t, "the error", fmt.Sprint(err), "players cannot send bang; the rules must list it with FromPlayer")
}

func TestAnHourOnAnAwfulNetworkLosesNothing(t *testing.T) {
	onEachChannel(t, func(t *testing.T, over func(client.Conditions) client.Options) {
		var waves, events, calls, replies, sent int
		inOrder := func(what string, next *int, got int) {
			if *next++; got != *next {
				t.Fatalf("%s %d came in place of %d", what, got, *next)
			}
		}
		game, stop := churning(7)
		count := tickwire.NewCall[int, int]("count")
		game.Parts = append(game.Parts,
			wave.FromPlayer(func(w *World, _ *Player, n int) {
				inOrder("wave", &waves, n)
				wave.Send(w, n)
			}),
			count.Handle(func(_ *World, _ *Player, n int) (int, error) {
				inOrder("call", &calls, n)
				return n, nil
			}))
		game.Drop = func(*World, *Player) { t.Error("the player dropped") }
		room := ticktest.New(t, game, ticktest.Config{Seed: 7, Lax: true})
		c := settled(room, over(ticktest.Awful))
		c.FrameRate = 30
		client.On(c.Room, wave, func(n int) { inOrder("event", &events, n) })
		for sent < 3600 {
			sent++
			equal(t, "the error of a send", client.Send(c.Room, wave, sent), nil)
			client.Call(c.Room, count, sent, func(n int, _ error) { inOrder("reply", &replies, n) })
			c.Input(Input{X: int8(sent%3 - 1), Fire: sent%7 == 0})
			room.Run(time.Second)
		}
		c.Input(Input{})
		room.Run(10 * time.Second)
		room.Do(stop)
		room.Converge(c)
		equal(t, "the counts", fmt.Sprint(waves, events, calls, replies), "3600 3600 3600 3600")
	})
}

func TestATurnBasedGameRestsBetweenMessages(t *testing.T) {
	board := tickwire.NewState[struct{ Moves int }]()
	move := tickwire.NewCall[struct{}, struct{}]("move")
	room := ticktest.New(t, tickwire.Game[struct{}]{Name: "turns", Parts: []tickwire.Part{
		board, move.Handle(func(w *World, _ *Player, _ struct{}) (struct{}, error) {
			board.Edit(w).Moves++
			return struct{}{}, nil
		}),
	}}, ticktest.Config{})
	a, b := room.Join(over(lag(40*time.Millisecond))), room.Join(client.Options{})
	room.Run(time.Second)
	before := a.Stats()
	room.Run(10 * time.Minute)
	equal(t, "snapshots while nothing happened", a.Stats().Snapshots, before.Snapshots)
	between(t, "keep-alive bytes a second", (a.Stats().BytesDown-before.BytesDown)/600, 1, 25)

	moves := -1
	client.Call(a.Room, move, struct{}{}, func(struct{}, error) { moves = board.Get(a.World()).Moves })
	room.Run(120 * time.Millisecond)
	equal(t, "the moves when the reply comes", moves, 1)
	equal(t, "the moves that the other sees", board.Get(b.World()).Moves, 1)
}

func TestAPanicInATickEndsTheRoomWithAWordToItsPlayers(t *testing.T) {
	var log string
	room := ticktest.New(t, field(), ticktest.Config{Report: func(problem string) { log += problem }})
	c := room.Join(client.Options{})
	room.Do(func(w *World) { things.Edit(w, 999).Flag = true })
	room.Run(time.Second)
	equal(t, "the reason", reason(c.Room), "room-crashed")
	equal(t, "whether the log has the stack", strings.Contains(log, "messages_test.go"), true)
}

func TestChatHasLimitsAndStaysText(t *testing.T) {
	game := field()
	game.Chat = true
	room := ticktest.New(t, game, ticktest.Config{})
	a, b := room.Join(client.Options{Name: "Ада"}), room.Join(client.Options{})
	var heard, refusals []string
	b.OnChat(func(line client.ChatLine) { heard = append(heard, line.Name+": "+line.Text) })
	for _, text := range []string{" <b>hi</b>\r\n🙂 ", " ", strings.Repeat("語", 281), "2", "3", "4", "5", "6"} {
		a.Say(text, func(err error) {
			if err != nil {
				refusals = append(refusals, err.Error())
			}
		})
	}
	room.Run(1100 * time.Millisecond)
	a.Say("7", nil)
	room.Run(time.Second)
	equal(t, "what was heard", strings.Join(heard, "|"), "Ада: <b>hi</b> 🙂|Ада: 2|Ада: 3|Ада: 4|Ада: 5|Ада: 7")
	equal(t, "the refusals", strings.Join(refusals, "|"),
		"there is nothing to say|a message can have at most 280 characters|you are sending messages too fast; wait a second")
}

func TestEventsSentDuringAnOutageDoNotCostTheSeat(t *testing.T) {
	cursor := tickwire.NewEvent[bool]("cursor")
	room := ticktest.New(t, field(cursor.FromPlayer(func(*World, *Player, bool) {})), ticktest.Config{})
	c := settled(room, client.Options{})
	c.OnFrame = func() { _ = client.Send(c.Room, cursor, true) } // 60 a second, within the limit
	room.Run(30 * time.Second)
	equal(t, "the reason before the outage", reason(c.Room), "")
	c.SetOffline(true)
	room.Run(20 * time.Second)
	c.SetOffline(false)
	room.Run(10 * time.Second)
	equal(t, "the reason", reason(c.Room), "")
}

func TestAKickedPlayerGetsWhatWasSentFirst(t *testing.T) {
	resign := tickwire.NewCall[struct{}, int]("resign")
	game := field(resign.Handle(func(w *World, p *Player, _ struct{}) (int, error) {
		bang.SendTo(w, p, 7)
		p.Kick("you resigned")
		return 42, nil
	}))
	room := ticktest.New(t, game, ticktest.Config{})
	c := settled(room, client.Options{})
	events, outcome := 0, ""
	client.On(c.Room, bang, func(int64) { events++ })
	client.Call(c.Room, resign, struct{}{}, func(n int, err error) { outcome = fmt.Sprint(n, err) })
	room.Run(time.Second)
	equal(t, "the events", events, 1)
	equal(t, "the outcome", outcome, "42 <nil>")
}

func TestAReplyThatPanicsItsHandlerFailsOnlyItself(t *testing.T) {
	cards := []int{1, 2, 3}
	pick := tickwire.NewClientCall[struct{}, int]("pick")
	game := field(pick.OnReply(func(_ *World, p *Player, _ struct{}, i int, err error) {
		if err == nil {
			p.AddScore(cards[i])
		}
	}))
	var log string
	room := ticktest.New(t, game, ticktest.Config{Report: func(problem string) { log += problem }})
	c, other := settled(room, client.Options{}), settled(room, client.Options{})
	client.Answer(c.Room, pick, func(_ struct{}, reply func(int, error)) { reply(99, nil) })
	room.Do(func(w *World) { pick.Ask(w, firstPlayer(w), struct{}{}) })
	room.Run(time.Second)
	equal(t, "whether the panic is logged", strings.Contains(log, "index out of range"), true)
	equal(t, "the other player's reason", reason(other.Room), "")
}

func TestAnOverlongSliceIsRefusedBeforeItIsAllocated(t *testing.T) {
	type Line struct {
		On    bool
		Cache [32]float64 `net:"-"`
	}
	type Order struct {
		Lines []Line `net:"len=4"`
	}
	order := tickwire.NewCall[Order, struct{}]("order")
	game, err := field(order.Handle(func(*World, *Player, Order) (struct{}, error) { return struct{}{}, nil })).Compile()
	if err != nil {
		t.Fatal(err)
	}
	request := game.MessageNamed("order").Request
	value := request.New()
	(*Order)(value).Lines = make([]Line, 100_000)
	payload := request.Marshal(value, schema.Sent)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	request.UnmarshalFromClient(payload)
	runtime.ReadMemStats(&after)
	between(t, fmt.Sprint("the bytes allocated for a message of ", len(payload)), int(after.TotalAlloc-before.TotalAlloc), 0, 1<<20)
}
