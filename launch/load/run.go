package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/loadflags"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	joinPatience = 15 * time.Second
	joinsAtOnce  = 64
)

// A crowd is every player of one run.
type crowd[I any] struct {
	loadflags.Flags
	game     tickwire.Game[I]
	rules    *world.Game
	progress io.Writer

	gathered, measuring atomic.Bool
	playing             sync.WaitGroup
	mu                  sync.Mutex
	players             []*player[I]
}

// run joins the players, waits for their matches to start, and measures. If ctx ends while it is
// measuring, it reports on the time so far.
func run[I any](ctx context.Context, game tickwire.Game[I], flags loadflags.Flags, progress io.Writer) (report, error) {
	rules, err := game.Compile()
	if err != nil {
		return report{}, err
	}
	c := &crowd[I]{Flags: flags, game: game, rules: rules, progress: progress}
	ctx, leave := context.WithCancel(ctx)
	defer c.playing.Wait()
	defer leave()

	if err := c.gather(ctx); err != nil {
		return report{}, err
	}
	c.gathered.Store(true)
	if m := rules.Match; m != nil {
		c.watch(ctx, m.Loading+m.Countdown+5*time.Second, func(_ time.Duration, n census) (string, bool) {
			return fmt.Sprintf("Starting the matches: %d of %d playing", n.playing, c.Players), n.playing+n.stranded >= n.present
		})
	}
	if ctx.Err() != nil {
		return report{}, errors.New("stopped before anything was measured")
	}

	began := time.Now()
	c.measuring.Store(true)
	c.watch(ctx, c.Duration, func(elapsed time.Duration, n census) (string, bool) {
		return fmt.Sprintf("Measuring: %.0f of %.0f s, %d connected, %d playing, worst round trip %.1f ms",
			elapsed.Seconds(), c.Duration.Seconds(), n.connected, n.playing, milliseconds(n.worstRoundTrip)), n.present == 0
	})
	elapsed := time.Since(began)
	leave()
	c.playing.Wait()

	var tallies []tally
	for _, p := range c.players {
		tallies = append(tallies, p.tally)
	}
	r := summarize(tallies, elapsed)
	r.Game, r.URL, r.Inputs = rules.Name, c.URL, "random"
	if c.usesBot() {
		r.Inputs = "bot"
	}
	return r, nil
}

func (c *crowd[I]) usesBot() bool { return c.rules.Bot != nil && !c.Random }

func (c *crowd[I]) gather(ctx context.Context) error {
	// One alone at first, so that a wrong address is tried only once.
	if err := c.join(ctx, ctx, 0); err != nil {
		return err
	}
	joins, joining := errgroup.WithContext(ctx)
	joins.SetLimit(joinsAtOnce)
	pace, lastTold := rate.NewLimiter(rate.Limit(c.Rate), 1+c.Rate/100), time.Now()
	for index := 1; index < c.Players && pace.Wait(joining) == nil; index++ {
		joins.Go(func() error { return c.join(ctx, joining, index) })
		if time.Since(lastTold) >= time.Second {
			lastTold = time.Now()
			fmt.Fprintf(c.progress, "Joining: %d of %d\n", c.census().present, c.Players)
		}
	}
	return joins.Wait()
}

// join seats a player, who plays until ctx ends. joining covers only the way in.
func (c *crowd[I]) join(ctx, joining context.Context, index int) error {
	options := client.Options{Name: fmt.Sprint("Load ", index+1), Room: c.Room, NoBots: c.NoBots}
	switch c.Transport {
	case "websocket":
		options.Transport = client.WebSocket
	case "webtransport":
		options.Transport = client.WebTransport
	}
	if c.usesBot() {
		options.Bot = tickwire.Normal
	}
	joining, cancel := context.WithTimeout(joining, joinPatience)
	defer cancel()
	began := time.Now()
	room, err := client.Join(joining, c.URL, c.game, options)
	if err != nil {
		return c.explain(err)
	}
	p := &player[I]{crowd: c, room: room, seed: uint64(index), tally: tally{room: room.Code(), join: time.Since(began)}}
	p.standing.Store(&standing{connected: true})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players = append(c.players, p)
	c.playing.Go(func() { p.play(ctx) })
	return nil
}

func (c *crowd[I]) explain(err error) error {
	status, _ := errors.AsType[ws.StatusError](err)
	refusal, _ := errors.AsType[*client.Error](err)
	joined := c.census().present
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("stopped before anything was measured")
	case status == http.StatusTooManyRequests:
		return fmt.Errorf("the server took %d players, and then refused more from this address (status 429): "+
			"start it with --max-per-address %d, or ask for fewer --players", joined, 2*c.Players)
	case status != 0:
		return fmt.Errorf("%s answered with status %d: check that it is a Tickwire server, and that any proxy passes WebSockets on", c.URL, int(status))
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s did not let player %d in within %v", c.URL, joined+1, joinPatience)
	case refusal != nil && refusal.Reason == wire.Stale:
		return fmt.Errorf("%s runs another version of %s: run this in the project that the server was built from", c.URL, c.rules.Name)
	case refusal != nil && refusal.Reason == wire.UnknownGame:
		return fmt.Errorf("%s does not run the game %s", c.URL, c.rules.Name)
	default:
		return fmt.Errorf("player %d could not join %s: %w", joined+1, c.URL, err)
	}
}

// A census counts the players by how they stand now.
type census struct {
	present, connected, playing, stranded int
	worstRoundTrip                        time.Duration
}

func (c *crowd[I]) census() (n census) {
	c.mu.Lock()
	defer c.mu.Unlock()
	count := func(counter *int, is bool) {
		if is {
			*counter++
		}
	}
	for _, p := range c.players {
		s := p.standing.Load()
		count(&n.present, !s.gone)
		count(&n.connected, s.connected)
		count(&n.playing, s.playing)
		count(&n.stranded, s.stranded)
		n.worstRoundTrip = max(n.worstRoundTrip, s.roundTrip)
	}
	return n
}

// watch shows a line of progress each second, until look is done or the time is up.
func (c *crowd[I]) watch(ctx context.Context, limit time.Duration, look func(time.Duration, census) (line string, done bool)) {
	const looksPerLine = 10
	began, ticker := time.Now(), time.NewTicker(time.Second/looksPerLine)
	defer ticker.Stop()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for i := 1; ; i++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		line, done := look(time.Since(began), c.census())
		if done {
			return
		}
		if i%looksPerLine == 0 {
			fmt.Fprintln(c.progress, line)
		}
	}
}
