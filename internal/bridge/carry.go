package bridge

import (
	"strconv"
	"time"

	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/wire"
)

// rebuild asks the page for the build that the room's next server runs.
func (b *Bridge) rebuild(move *wire.Message) {
	var out writer
	out.text(move.Server)
	out.text(move.Build)
	out.text(strconv.FormatUint(move.Schema, 16))
	out.bool(move.On)
	b.page.Rebuild(out.numbers)
}

// carry writes the session, and then which of its views each handle stands for.
func (b *Bridge) carry() {
	b.out.bytes(b.session.Carry())
	indexes := make([]byte, len(b.views))
	for handle, v := range b.views {
		if v != nil && b.session.Views[v.Index] == v {
			indexes[handle] = byte(v.Index + 1)
		}
	}
	b.out.bytes(indexes)
}

func (b *Bridge) carryOn(now time.Duration) {
	in := &b.in
	config := b.config(in.bytes())
	config.Hello.Build = in.text()
	if b.session = replica.CarryOn(config, in.bytes(), now); b.session == nil {
		in.fail("the builds speak different protocols")
		return
	}
	for handle, index := range in.bytes() {
		if b.views = append(b.views, nil); index > 0 {
			b.views[handle] = b.session.Views[index-1]
		}
	}
}
