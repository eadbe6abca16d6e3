package replay

import (
	"math"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/schema"
	"github.com/tickwire/tickwire/internal/world"
)

// maxLeaves bounds what the types of one file may unfold to, since an array's length costs few bits.
const maxLeaves = 1 << 20

// A head describes the segments that follow it. A match that goes on in another build gets another.
type head struct {
	tickRate      int
	ownerFields   bool
	level         part // with no type if there is none
	levelValue    []byte
	kinds, events []part
}

// A part is a kind, an event or the level.
type part struct {
	name     string
	t        *schema.Type
	audience schema.Audience // the widest whose fields are in the replay
	layout   layout          // of a kind
}

// headOf also returns each kind's and each message's place in the head, or -1 for one that is left out.
func headOf(w *world.World) (h *head, kinds, events []int) {
	game := w.Game
	h = &head{tickRate: game.TickRate, ownerFields: game.Replays.OwnerFields}
	if h.level.t = game.Level; game.Level != nil {
		h.levelValue = game.Level.Marshal(w.Level, schema.Sent)
	}
	for _, k := range game.Kinds {
		if kinds = append(kinds, -1); !isShown(game, k) || k.Sight.OwnerOnly() && !h.ownerFields {
			continue
		}
		p := part{name: k.Name, t: k.Type}
		if h.ownerFields && k.Index != world.PlayerKind { // whose owner-only field is the seed of a random stream
			p.audience = schema.Owner
		}
		p.layout.add(k.Type, p.audience, place{}, new(math.MaxInt))
		kinds[k.Index], h.kinds = len(h.kinds), append(h.kinds, p)
	}
	for _, m := range game.Messages {
		if events = append(events, -1); m.Class == world.Event && !m.Builtin { // the built-in one is chat
			events[m.Index], h.events = len(h.events), append(h.events, part{name: m.Name, t: m.Request})
		}
	}
	return h, kinds, events
}

func isShown(game *world.Game, k *world.Kind) bool { return !k.Unsent && k != game.Progress }

func (h *head) code(s bits.Stream) {
	bits.Number(s, &h.tickRate)
	s.Bool(&h.ownerFields)
	codeParts(s, &h.kinds)
	codeParts(s, &h.events)
	if s.Flag(h.level.t != nil) {
		h.level.codeType(s)
		s.Rest(&h.levelValue)
	}
}

func codeParts(s bits.Stream, parts *[]part) {
	for i := 0; s.Flag(i < len(*parts)); i++ {
		if s.R != nil {
			*parts = append(*parts, part{})
		}
		s.Text(&(*parts)[i].name)
		(*parts)[i].codeType(s)
	}
}

func (p *part) codeType(s bits.Stream) {
	if s.R != nil {
		p.t, p.audience = &schema.Type{}, schema.Server
	}
	p.t.Describe(s, p.audience)
}

func (h *head) chunk() []byte {
	var w bits.Writer
	h.code(bits.Stream{W: &w})
	return chunk(headChunk, w.Bytes())
}

// readHead returns nil for a head that is damaged, or that has more leaves than are left.
func readHead(body []byte, leaves *int) *head {
	const largestSchema = 1 << 20 // bytes, each of which may unfold to hundreds
	h, r := &head{}, bits.NewReader(body[:min(len(body), largestSchema)])
	if h.code(bits.Stream{R: &r}); r.Failed() || h.tickRate < 1 || h.tickRate > 1000 {
		return nil
	}
	described := min(len(body), largestSchema) - len(h.levelValue)
	h.levelValue, *leaves = body[described:], *leaves-described
	for i := range h.kinds {
		k := &h.kinds[i]
		k.layout.add(k.t, k.audience, place{}, leaves)
	}
	if *leaves < 0 {
		return nil
	}
	return h
}
