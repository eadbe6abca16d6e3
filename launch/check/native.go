//go:build !wasip1

package check

import (
	"context"
	"os"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/verdict"
	"github.com/tickwire/tickwire/internal/world"
)

// Main checks the games that `tickwire check` asks it to.
func Main(games ...tickwire.AnyGame) {
	if len(os.Args) == 3 && os.Args[1] == workerFlag {
		exitIf(work(games, os.Args[2], func(game *world.Game, j job) ([]moment, error) {
			if len(j.Spans) > 0 {
				return predict(game, j)
			}
			return resume(game, j)
		}))
		return
	}
	exitIf(verdict.Answer(func(order verdict.Order) (verdicts []verdict.Game, err error) {
		ctx := context.Background()
		workers := newWorkers(ctx, order.WebAssembly, order.Scratch)
		for _, name := range order.Games {
			v, err := (&checker{games: games, name: name, order: order, workers: workers}).check(ctx)
			if err != nil {
				return nil, err
			}
			verdicts = append(verdicts, v)
		}
		return verdicts, nil
	}))
}
