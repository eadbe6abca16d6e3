// Package replay records what a room shows, and plays it back without the rules.
//
// A [Recorder] turns a world's ticks into segments, each of which starts with a keyframe. A file joins
// the segments of one result under heads that describe their types, so [Open] needs no game, and a
// [Player] fits them to today's game by field name. docs/replays.md has every bit.
//
// Stored replays must open for ever, so the coding is this package's own and shares nothing with
// snapshots. Like the cores, the package does no I/O.
package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strconv"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/world"
)

// A file is laid out as below.
//
//	"TWPLAY" | version | label | (head | segment...)...
//	each of those is a chunk: type | length | body | CRC-32
const (
	magic   = "TWPLAY"
	version = 1

	labelChunk   = 'L'
	headChunk    = 'H'
	segmentChunk = 'S'

	// MaxFile is the most bytes that Open takes.
	MaxFile = 40 << 20
	// maxTick keeps ticks, with their fractions, exact in a float64.
	maxTick = 1 << 44
)

// A Label says what a file is of.
type Label struct {
	Game        string
	First, Last int64 // ticks; the segments may reach a little further
	Seat        int   // whose run it is, or world.Nobody
}

func (l *Label) code(s bits.Stream) {
	s.Text(&l.Game)
	bits.Number(s, &l.First)
	bits.Number(s, &l.Last)
	bits.Number(s, &l.Seat)
}

// Start returns the start of a file. Heads and segments follow it just as a Recorder made them.
func Start(label Label) []byte {
	var w bits.Writer
	label.code(bits.Stream{W: &w})
	return append(append([]byte(magic), version), chunk(labelChunk, w.Bytes())...)
}

func chunk(kind byte, parts ...[]byte) []byte {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	out := binary.AppendUvarint(append(make([]byte, 0, length+10), kind), uint64(length))
	for _, part := range parts {
		out = append(out, part...)
	}
	return binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out))
}

// nextChunk gives as much of the body as there is if the data ends within it, and nothing if it is damaged.
func nextChunk(data []byte) (kind byte, body, rest []byte, whole bool) {
	length, n := binary.Uvarint(data[1:])
	if n <= 0 || length > MaxFile {
		return 0, nil, nil, false
	}
	start, end := 1+n, 1+n+int(length)
	if end+crc32.Size > len(data) {
		return data[0], data[start:min(end, len(data))], nil, false
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return 0, nil, nil, false
	}
	return data[0], data[start:end], data[end+crc32.Size:], true
}

// A File is a replay that has been opened. Its label's ticks are those that it can really play.
type File struct {
	Label
	TickRate    int
	OwnerFields bool
	// CutOff is set if it ends before its match did.
	CutOff bool

	segments []segment
}

type segment struct {
	head        *head
	first, last int64
	frames      []byte
}

// Open reads a file as far as it is sound. It keeps data.
func Open(data []byte) (*File, error) {
	switch {
	case len(data) > MaxFile:
		return nil, errors.New("a replay has at most " + strconv.Itoa(MaxFile>>20) + " MiB")
	case len(data) <= len(magic) || !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("this is not a replay")
	case data[len(magic)] != version:
		return nil, errors.New("the replay is in format " + strconv.Itoa(int(data[len(magic)])) + ", from a newer Tickwire")
	}
	f := &File{}
	f.readChunks(data[len(magic)+1:])
	if len(f.segments) > 0 {
		first, last := f.segments[0], f.segments[len(f.segments)-1]
		f.TickRate, f.OwnerFields, f.CutOff = first.head.tickRate, first.head.ownerFields, last.last < f.Last
		f.First, f.Last = max(f.First, first.first), min(f.Last, last.last)
	}
	if len(f.segments) == 0 || f.First > f.Last || f.Seat < world.Nobody {
		return nil, errors.New("the replay is damaged, or cut off before its first tick")
	}
	return f, nil
}

func (f *File) readChunks(data []byte) {
	var current *head
	for leaves := maxLeaves; len(data) > 0; {
		kind, body, rest, whole := nextChunk(data)
		switch data = rest; {
		case kind == segmentChunk && current != nil:
			if !f.addSegment(current, body, whole) {
				return
			}
		case !whole:
			return
		case kind == labelChunk:
			f.code(bits.Stream{R: new(bits.NewReader(body))})
		case kind == headChunk:
			if current = readHead(body, &leaves); current == nil {
				return
			}
		}
	}
}

func (f *File) addSegment(h *head, body []byte, whole bool) bool {
	r := bits.NewReader(body)
	first, length := r.Wide(), r.Wide()
	s := segment{h, int64(first), int64(first + length), r.Rest()}
	if r.Failed() || first > maxTick || length > maxTick || len(f.segments) > 0 && s.first <= f.segments[len(f.segments)-1].last {
		return false
	}
	if !whole {
		s.last = s.lastWholeFrame()
	}
	if s.last >= s.first {
		f.segments = append(f.segments, s)
	}
	return whole
}

func (s segment) lastWholeFrame() (tick int64) {
	tick = s.first - 1
	for d := newDecoder(s); d.next(); {
		tick = d.tick
	}
	return tick
}
