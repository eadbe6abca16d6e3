package bits

import (
	"encoding/binary"
	"math/bits"
)

// A Reader takes bits from a buffer. Reading past the end, or a code that no Writer makes,
// marks it failed and gives zeros from then on, so callers check once, at the end.
type Reader struct {
	buf    []byte
	at     int
	failed bool
}

// NewReader returns a Reader at the start of buf.
func NewReader(buf []byte) Reader { return Reader{buf: buf} }

// Failed reports whether any read so far was invalid.
func (r *Reader) Failed() bool { return r.failed }

// Fail marks the input as invalid.
func (r *Reader) Fail() { r.failed, r.at = true, len(r.buf)*8 }

// Left returns how many bits are unread.
func (r *Reader) Left() int { return len(r.buf)*8 - r.at }

// Done reports whether only the zero padding of the last byte is unread.
func (r *Reader) Done() bool { return r.Left() < 8 && load(r.buf, r.at) == 0 }

// Rest skips to the next byte and returns all that follows, without copying it.
func (r *Reader) Rest() []byte {
	rest := r.buf[(r.at+7)>>3:]
	r.at = len(r.buf) * 8
	return rest
}

// load returns at least Chunk bits of buf, starting at bit at, with zeros past the end.
func load(buf []byte, at int) uint64 {
	tail := buf[at>>3:]
	if len(tail) >= 8 {
		return binary.LittleEndian.Uint64(tail) >> uint(at&7)
	}
	var v uint64
	for i := len(tail) - 1; i >= 0; i-- {
		v = v<<8 | uint64(tail[i])
	}
	return v >> uint(at&7)
}

// Bits reads n bits.
func (r *Reader) Bits(n int) uint64 {
	if n > r.Left() {
		r.Fail()
		return 0
	}
	if n > Chunk {
		low := r.Bits(32)
		return low | r.Bits(n-32)<<32
	}
	v := load(r.buf, r.at) & (1<<uint(n) - 1)
	r.at += n
	return v
}

// Bool reads one bit.
func (r *Reader) Bool() bool {
	at := r.at
	if at>>3 >= len(r.buf) {
		r.failed = true
		return false
	}
	r.at++
	return r.buf[at>>3]>>(at&7)&1 == 1
}

// Golomb reads what Writer.Golomb wrote.
func (r *Reader) Golomb(k int) uint64 {
	next := load(r.buf, r.at)
	length := min(bits.TrailingZeros64(next), Chunk)
	if total := 2*length + 1 + k; total <= min(Chunk, r.Left()) {
		r.at += total
		digits, low := next>>uint(length+1)&(1<<uint(length)-1), next>>uint(2*length+1)&(1<<uint(k)-1)
		return (1<<uint(length)+digits-1)<<uint(k) | low
	}
	r.Bits(length)
	for !r.Bool() {
		if length++; length > 64 || r.failed {
			r.Fail()
			return 0
		}
	}
	high := 1<<uint(length) | r.Bits(length)
	return (high-1)<<uint(k) | r.Bits(k)
}

// Count reads a Golomb code and fails if it is above limit.
func (r *Reader) Count(k, limit int) int {
	v := r.Golomb(k)
	if limit < 0 || v > uint64(limit) {
		r.Fail()
		return 0
	}
	return int(v)
}

// Signed reads what Writer.Signed wrote.
func (r *Reader) Signed(k int) int64 { return Unzigzag(r.Golomb(k)) }

// Wide reads what Writer.Wide wrote.
func (r *Reader) Wide() uint64 {
	length := r.Count(2, 64)
	if length == 0 {
		return 0
	}
	return 1<<uint(length-1) | r.Bits(length-1)
}

// Text reads what Writer.Text wrote.
func (r *Reader) Text() string {
	text := make([]byte, r.Count(3, r.Left()/8))
	for i := range text {
		text[i] = byte(r.Bits(8))
	}
	return string(text)
}
