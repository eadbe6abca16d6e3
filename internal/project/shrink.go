package project

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	wasmHeaderSize   = 8
	dataSection      = 11
	dataCountSection = 12
	// longestFilledGap keeps the module from growing by whole empty pages.
	longestFilledGap = 256
)

var errNotGoModule = errors.New("the WebAssembly is not laid out as Go's linker lays it out")

// shrink returns a module that compresses better: its data segments are joined, and then lose what
// dropLines takes.
func shrink(module []byte) ([]byte, error) {
	if len(module) < wasmHeaderSize {
		return nil, errNotGoModule
	}
	out, in := bytes.Clone(module[:wasmHeaderSize]), bytes.NewBuffer(module[wasmHeaderSize:])
	for in.Len() > 0 {
		id, _ := in.ReadByte()
		body, ok := sized(in)
		if id == dataSection && ok {
			var segments []segment
			segments, ok = joinSegments(bytes.NewBuffer(body))
			for _, s := range segments {
				dropLines(s.data)
			}
			body = encodeSegments(segments)
		}
		if !ok || id == dataCountSection {
			return nil, errNotGoModule
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	return out, nil
}

func sized(in *bytes.Buffer) ([]byte, bool) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size > uint64(in.Len()) {
		return nil, false
	}
	return in.Next(int(size)), true
}

type segment struct {
	header []byte // as it came: memory 0, i32.const, the address, end
	start  uint64
	data   []byte
}

// joinSegments reads a data section as fewer segments that give the same memory, which saves about
// 60 kB with Brotli. Go's linker cuts its data at every run of zeros, into tens of thousands of
// segments, whose headers compress far worse than the zeros do.
func joinSegments(in *bytes.Buffer) (joined []segment, ok bool) {
	count, err := binary.ReadUvarint(in)
	for ; err == nil && count > 0; count-- {
		header := in.Bytes()
		prefix := in.Next(2)
		start, err := binary.ReadUvarint(in) // an address is positive, so its signed form reads the same
		end := in.Next(1)
		header = header[:len(header)-in.Len()]
		data, ok := sized(in)
		if err != nil || !ok || string(prefix) != "\x00\x41" || string(end) != "\x0b" {
			return nil, false
		}
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			if gap := start - last.start - uint64(len(last.data)); gap <= longestFilledGap {
				last.data = append(append(last.data, make([]byte, gap)...), data...)
				continue
			}
		}
		joined = append(joined, segment{header, start, bytes.Clone(data)})
	}
	return joined, err == nil && in.Len() == 0
}

func encodeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = append(binary.AppendUvarint(append(section, s.header...), uint64(len(s.data))), s.data...)
	}
	return section
}
