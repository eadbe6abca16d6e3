package server_test

import (
	"errors"
	"testing"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/server"
)

// An unreachableBus takes many checks of the watchdog to fail.
type unreachableBus struct{ mesh.Bus }

func (unreachableBus) Answer(string, func([]byte) []byte) (func(), error) {
	time.Sleep(50 * time.Millisecond)
	return nil, errCut
}

// The race detector sees a watchdog that reads the mesh while the failed start drops it.
func TestAServerThatCannotJoinItsClusterSaysWhy(t *testing.T) {
	config := server.Config{
		Games: []tickwire.AnyGame{walk()}, Cluster: unreachableBus{}, PublicURL: "http://127.0.0.1:1",
	}
	if _, err := server.NewWithWatchInterval(config, time.Millisecond); !errors.Is(err, errCut) {
		t.Errorf("it started with %v, want %v", err, errCut)
	}
}
