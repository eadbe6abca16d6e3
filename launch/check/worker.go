package check

import (
	"errors"
	"os"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/world"
)

const (
	workerFlag  = "--worker"
	jobFile     = "/job"
	outcomeFile = "/outcome"
)

// work does the job in a folder, and leaves the outcome there: the rules may print what they like.
func work(games []tickwire.AnyGame, dir string, do func(*world.Game, job) ([]moment, error)) error {
	j, err := readFile[job](dir + jobFile)
	if err != nil {
		return err
	}
	game, err := compile(games, j.Game)
	if err != nil {
		return err
	}
	moments, err := do(game, j)
	if err != nil {
		return err
	}
	return writeFile(dir+outcomeFile, outcome{moments})
}

// compile returns a copy of a game that the caller may change.
func compile(games []tickwire.AnyGame, name string) (*world.Game, error) {
	for _, declared := range games {
		game, err := declared.Compile()
		if err != nil {
			return nil, err
		}
		if game.Name == name {
			return game, ensureBot(game)
		}
	}
	return nil, errors.New("there is no game named " + name)
}

// ensureBot gives a game with no bot an empty one, since only then does a room play seats itself.
func ensureBot(game *world.Game) error {
	if game.Bot != nil {
		return nil
	}
	defer game.Seal()
	return game.AddBot(world.BotRules{}, typeOf[struct{}]().Go)
}

func exitIf(err error) {
	if err != nil {
		os.Stderr.WriteString(err.Error() + "\n")
		os.Exit(1)
	}
}
