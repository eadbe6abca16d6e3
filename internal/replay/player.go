package replay

import (
	"errors"
	"math"
	"slices"
	"sort"
	"strconv"
	"unsafe"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/world"
)

// A Player shows a file as today's game would hold it. It uses the game's types and none of its
// rules. What the file lacks is zero, and what the game has no place for is left out.
type Player struct {
	*File
	Level unsafe.Pointer

	game     *world.Game
	bindings map[*head]*binding
	tick     float64
	at       int // the segment that the decoder reads
	decoder  *decoder
	stage
}

// A binding says where the parts of a head go today. Those with no place are nil.
type binding struct {
	kinds  []boundKind
	events []boundEvent
}

type boundKind struct {
	*world.Kind
	rowFit
}

type boundEvent struct {
	*world.Message
	fit fit
}

// An Event is one that the rules sent to everyone.
type Event struct {
	Message *world.Message
	Value   unsafe.Pointer
	tick    int64
}

// NewPlayer returns a player at the first tick of a file, which no other player may use.
func NewPlayer(f *File, game *world.Game) (*Player, error) {
	if f.Game != game.Name {
		return nil, errors.New("the replay is of the game " + strconv.Quote(f.Game) + ", not " + strconv.Quote(game.Name))
	}
	p := &Player{File: f, game: game, bindings: map[*head]*binding{}}
	if game.Level != nil {
		p.Level = game.Level.New()
		if h := f.segments[0].head; h.level.t != nil {
			level := newFit(h.level.t, game.Level)
			values := valueReader{bits.NewReader(h.levelValue), false, new(maxUnfolded)}
			if values.read(&level, p.Level); values.Failed() {
				return nil, errors.New("the replay's level is damaged")
			}
		}
	}
	p.initStage(game)
	p.Seek(float64(f.First))
	return p, nil
}

func (p *Player) binding() *binding {
	h := p.decoder.head
	if b := p.bindings[h]; b != nil {
		return b
	}
	b := &binding{make([]boundKind, len(h.kinds)), make([]boundEvent, len(h.events))}
	for i, kind := range h.kinds {
		if k := p.game.KindNamed(kind.name); k != nil && isShown(p.game, k) {
			b.kinds[i].Kind = k
			b.kinds[i].add(new(newFit(kind.t, k.Type)), 0, true)
		}
	}
	for i, event := range h.events {
		if m := p.game.MessageNamed(event.name); m != nil && m.Class == world.Event && !m.Builtin {
			b.events[i] = boundEvent{m, newFit(event.t, m.Request)}
		}
	}
	p.bindings[h] = b
	return b
}

// Tick returns the moment that Draw shows.
func (p *Player) Tick() float64 { return p.tick }

func (p *Player) clamp(tick float64) float64 {
	if math.IsNaN(tick) {
		return p.tick
	}
	return min(max(tick, float64(p.First)), float64(p.Last))
}

// Seek jumps to a moment, and passes over the events on the way. It reads one segment at most.
func (p *Player) Seek(tick float64) {
	p.tick = p.clamp(tick)
	whole := int64(p.tick)
	p.enter(sort.Search(len(p.segments), func(i int) bool { return p.segments[i].first > whole }) - 1)
	for p.decoder.due <= whole && p.decoder.next() {
	}
	p.events = p.events[:0]
	p.showAll(whole)
	if whole == p.First && p.decoder.tick == whole {
		p.queueEvents()
	}
	p.Advance(0)
}

func (p *Player) enter(segment int) {
	p.at, p.decoder = segment, newDecoder(p.segments[segment])
}

// Advance plays on by some ticks, as far as the last.
func (p *Player) Advance(ticks float64) {
	p.tick = p.clamp(p.tick + max(ticks, 0))
	for through := int64(math.Ceil(p.tick)); ; {
		switch d := p.decoder; {
		case d.due <= through && d.next():
			p.showChanges()
		case p.at+1 < len(p.segments) && p.segments[p.at+1].first <= through:
			if p.enter(p.at + 1); p.decoder.due <= through && p.decoder.next() {
				p.showAll(p.decoder.tick)
				p.queueEvents()
			}
		default:
			return
		}
	}
}

func (p *Player) showChanges() {
	d, b := p.decoder, p.binding()
	p.budget = maxUnfolded
	for _, t := range d.changed {
		p.show(&b.kinds[t.kind], t, d.tick)
	}
	for _, t := range d.gone {
		p.remove(p.entities[identity{b.kinds[t.kind].Kind, t.id}], d.tick)
	}
	p.queueEvents()
}

// showAll makes the stage hold just what the decoder does. An entity that is in both stays itself.
func (p *Player) showAll(tick int64) {
	b := p.binding()
	p.budget = maxUnfolded
	p.recast(tick, func() {
		for _, t := range p.decoder.tracks {
			if t != nil {
				p.show(&b.kinds[t.kind], t, tick)
			}
		}
	})
}

func (p *Player) queueEvents() {
	d, b := p.decoder, p.binding()
	for _, sent := range d.events {
		if bound := &b.events[sent.index]; bound.fit.to != nil {
			if value := readValue(&bound.fit, []byte(sent.payload), &p.budget); value != nil {
				p.events = append(p.events, Event{bound.Message, value, d.tick})
			}
		}
	}
}

// Draw brings each entity's Drawn up to the player's tick, and returns what has changed since last time.
func (p *Player) Draw() *Frame { return p.draw(p.tick) }

// Seated reports whether the next frame will have a player in a seat.
func (p *Player) Seated(seat int) bool {
	return slices.ContainsFunc(p.players, func(e *Entity) bool {
		return e.Owner == seat && p.tick >= float64(e.born) && (!e.gone || p.tick < float64(e.goneAt))
	})
}
