//go:build tickwire_dev

package launch

import (
	"context"
	"encoding/gob"
	"log/slog"
	"strings"
	"sync/atomic"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/wire"
)

type devState struct {
	board     *devlink.Board
	successor bool // it has taken over from an earlier build
	reloading atomic.Bool
	outdated  atomic.Bool // a later build has failed, which matters more than this one's panics
}

// obey follows the next order, and reports false if there will be none.
func (s *devState) obey(orders *gob.Decoder) bool {
	var order devlink.Order
	if orders.Decode(&order) != nil {
		return false
	}
	s.reloading.Store(order.Reloading)
	s.outdated.Store(order.Problem != nil)
	s.board.Show(order.Problem)
	return true
}

// A devLog leaves out the comings and goings of a reload, and shows panics on the pages too.
type devLog struct {
	slog.Handler
	*devState
}

func (l devLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	return devLog{l.Handler.WithAttrs(attrs), l.devState}
}

func (l devLog) WithGroup(name string) slog.Handler {
	return devLog{l.Handler.WithGroup(name), l.devState}
}

func (l devLog) Handle(ctx context.Context, record slog.Record) error {
	values := map[string]string{}
	for attr := range record.Attrs {
		values[attr.Key] = attr.Value.String()
	}
	returning := values["resumed"] == "true" || values["reason"] == string(wire.Moved) || record.Message == "the room goes on here"
	if record.Level <= slog.LevelInfo && (l.reloading.Load() || l.successor && returning) {
		return nil
	}
	if values["stack"] != "" && !l.outdated.Load() {
		detail := strings.TrimSpace(values["panic"] + "\n\n" + values["stack"])
		l.board.Show(&devlink.Problem{Title: "On the server, " + record.Message, Detail: detail})
	}
	return l.Handler.Handle(ctx, record)
}
