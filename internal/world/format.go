package world

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strconv"
)

// A Format is the envelope of something that outlives a build: magic | version | body | CRC-32.
type Format struct {
	Magic   string
	Version byte
	Name    string
}

// Wrap returns body in its envelope.
func (f Format) Wrap(body []byte) []byte {
	wrapped := append(append([]byte(f.Magic), f.Version), body...)
	return binary.LittleEndian.AppendUint32(wrapped, crc32.ChecksumIEEE(wrapped))
}

// Unwrap returns the body, or says what is wrong with the envelope.
func (f Format) Unwrap(wrapped []byte) ([]byte, error) {
	header, end := len(f.Magic)+1, len(wrapped)-crc32.Size
	switch {
	case !bytes.HasPrefix(wrapped, []byte(f.Magic)):
		return nil, errors.New("this is not a " + f.Name)
	case end < header || crc32.ChecksumIEEE(wrapped[:end]) != binary.LittleEndian.Uint32(wrapped[end:]):
		return nil, errors.New("the " + f.Name + " is damaged or cut off")
	case wrapped[header-1] != f.Version:
		return nil, errors.New("the " + f.Name + " is in format " + strconv.Itoa(int(wrapped[header-1])) + ", from a newer Tickwire")
	}
	return wrapped[header:end], nil
}
