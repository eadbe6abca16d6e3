package replay

import (
	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/world"
)

// These bound what costs few bits to claim. A segment ends at the frame that passes one.
const (
	maxEntities = 1 << 18 // at one tick
	maxEvents   = 1 << 16 // likewise
	maxParts    = 1 << 22 // the words and blobs of those entities
	maxWork     = 1 << 30 // the words, and bytes of blobs, of all the rows in a segment
)

// A decoder reads one segment, a frame at a time. It needs no game.
type decoder struct {
	segment
	r      bits.Reader
	tracks []*track // by handle; nil once gone

	entities, parts, work int
	// due is the tick of the next frame, or past the segment's last if there is none.
	due int64

	// The frame that was read last.
	tick          int64
	changed, gone []*track
	events        []event
}

type event struct {
	index   int // in the head
	payload string
}

func newDecoder(s segment) *decoder {
	d := &decoder{segment: s, r: bits.NewReader(s.frames), tick: s.first - 1}
	d.peek()
	return d
}

func (d *decoder) peek() {
	if d.due = d.last + 1; d.r.Bool() {
		if skipped := d.r.Golomb(0); !d.r.Failed() && skipped < uint64(d.last-d.tick) {
			d.due = d.tick + 1 + int64(skipped)
		}
	}
}

// next reads a frame. It reports false at the end, and at one that is cut off or makes no sense.
func (d *decoder) next() bool {
	if d.due > d.last {
		return false
	}
	d.tick, d.changed, d.gone, d.events = d.due, d.changed[:0], d.gone[:0], d.events[:0]
	r := &d.r
	for handle := int64(-1); !r.Failed(); {
		switch kind := record(r.Count(0, int(eventRecord))); {
		case r.Failed(): // the first bits of a longer code may read as the end's
		case kind == endRecord:
			d.peek()
			return true
		case kind == arrivalRecord:
			d.readArrival()
		case kind == eventRecord:
			if d.events = append(d.events, event{r.Count(1, len(d.head.events)-1), r.Text()}); len(d.events) > maxEvents {
				r.Fail()
			}
		default:
			if handle += r.Signed(0) + 1; handle < 0 || handle >= int64(len(d.tracks)) || d.tracks[handle] == nil {
				r.Fail()
			} else if t := d.tracks[handle]; kind == goneRecord {
				d.tracks[handle], d.gone = nil, append(d.gone, t)
				d.entities, d.parts = d.entities-1, d.parts-t.layout.parts()
			} else {
				d.readRow(t)
			}
		}
	}
	d.due, d.events = d.last+1, nil
	return false
}

func (d *decoder) readArrival() {
	kind, id := d.r.Count(2, len(d.head.kinds)-1), world.ID(d.r.Wide())
	if d.r.Failed() {
		return
	}
	l := &d.head.kinds[kind].layout
	if d.entities, d.parts = d.entities+1, d.parts+l.parts(); d.entities+len(d.gone) > maxEntities || d.parts > maxParts {
		d.r.Fail()
		return
	}
	t := &track{}
	t.reset(kind, l, id)
	d.tracks = append(d.tracks, t)
	d.readRow(t)
}

func (d *decoder) readRow(t *track) {
	if t.arrived && t.tick == d.tick {
		d.r.Fail()
	}
	t.read(&d.r, d.tick)
	d.changed, d.work = append(d.changed, t), d.work+t.layout.parts()
	for _, blob := range t.row.Blobs {
		d.work += len(blob)
	}
	if d.work > maxWork {
		d.r.Fail()
	}
}
