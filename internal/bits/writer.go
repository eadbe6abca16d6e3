// Package bits packs numbers at bit granularity, least significant bit first.
//
// Three integer codes cover the wire: fixed width for a known range, exponential-Golomb for
// values that are usually small, and Wide for values of unknown size.
package bits

import (
	"encoding/binary"
	"math/bits"
)

// Chunk is how many bits fit in one unaligned 64-bit load or store.
const Chunk = 56

// A Writer appends bits to a buffer that it reuses. The zero value is empty.
type Writer struct {
	buf []byte
	n   int
}

// Len returns how many bits have been written.
func (w *Writer) Len() int { return w.n }

// Truncate discards all but the first n bits.
func (w *Writer) Truncate(n int) { w.n = n }

// Bytes returns what was written, padded with zeros. It is valid until the next write.
func (w *Writer) Bytes() []byte {
	w.Put(0, 0)
	return w.buf[:(w.n+7)>>3]
}

// Align pads with zeros to the next byte.
func (w *Writer) Align() { w.Put(0, -w.n&7) }

// Put appends v, which must fit in n <= Chunk bits.
func (w *Writer) Put(v uint64, n int) {
	at, used := w.n>>3, uint(w.n&7)
	if at+8 > len(w.buf) {
		w.buf = append(w.buf, make([]byte, len(w.buf)+64)...)
	}
	dst := w.buf[at : at+8]
	binary.LittleEndian.PutUint64(dst, uint64(dst[0])&(1<<used-1)|v<<used)
	w.n += n
}

// A Code is up to Chunk bits with their count. Zero is no bits.
type Code uint64

// NewCode returns the code for v, which must fit in n bits.
func NewCode(v uint64, n int) Code { return Code(v<<8 | uint64(n)) }

// PutCodes appends each code, with none of the branches that as many calls of Put would take.
func (w *Writer) PutCodes(codes []Code) {
	at, used := w.n>>3, uint64(w.n&7)
	for at+8*len(codes)+8 > len(w.buf) {
		w.buf = append(w.buf, make([]byte, len(w.buf)+64)...)
	}
	buf := w.buf
	word := uint64(buf[at]) & (1<<used - 1)
	for _, code := range codes {
		word, used = word|uint64(code>>8)<<(used&63), used+uint64(code&0xff)
		binary.LittleEndian.PutUint64(buf[at:], word)
		at, word, used = at+int(used>>3), word>>(used&56), used&7
	}
	w.n = at<<3 | int(used)
}

// Bits writes the low n bits of v.
func (w *Writer) Bits(v uint64, n int) {
	if n > Chunk {
		w.Put(v&(1<<32-1), 32)
		v, n = v>>32, n-32
	}
	w.Put(v&(1<<uint(n)-1), n)
}

// Bool writes one bit and returns it, so that callers can branch on what they wrote.
func (w *Writer) Bool(b bool) bool {
	var bit uint64
	if b {
		bit = 1
	}
	w.Put(bit, 1)
	return b
}

// Golomb writes v in the exponential-Golomb code of order k: a unary length, then the digits.
func (w *Writer) Golomb(v uint64, k int) {
	high := v>>uint(k) + 1
	length := bits.Len64(high) - 1
	switch total := 2*length + 1 + k; {
	case high == 0: // v + 1 overflowed: its top bit is the 65th
		w.Bits(0, 64)
		w.Put(1, 1)
		w.Bits(0, 64)
	case total <= Chunk:
		digits := (high^1<<uint(length))<<1 | 1
		w.Put(digits<<uint(length)|(v&(1<<uint(k)-1))<<uint(2*length+1), total)
	default:
		w.Bits(0, length)
		w.Put(1, 1)
		w.Bits(high, length)
		w.Bits(v, k)
	}
}

// Signed writes v in the Golomb code of order k, in the order 0, -1, 1, -2 and so on.
func (w *Writer) Signed(v int64, k int) { w.Golomb(Zigzag(v), k) }

// Wide writes the length of v and then its digits.
func (w *Writer) Wide(v uint64) {
	length := bits.Len64(v)
	w.Golomb(uint64(length), 2)
	if length > 1 {
		w.Bits(v, length-1)
	}
}

// Text writes a length and then the bytes of s.
func (w *Writer) Text(s string) {
	w.Golomb(uint64(len(s)), 3)
	for i := range len(s) {
		w.Put(uint64(s[i]), 8)
	}
}

// Peek returns n <= Chunk of the bits that were written, starting at bit from.
func (w *Writer) Peek(from, n int) uint64 { return load(w.buf, from) & (1<<uint(n) - 1) }

// Copy appends n bits of src, starting at its bit from.
func (w *Writer) Copy(src *Writer, from, n int) {
	for n > 0 {
		take := min(n, Chunk)
		w.Put(src.Peek(from, take), take)
		from, n = from+take, n-take
	}
}

// Zigzag maps small signed numbers to small unsigned ones.
func Zigzag(v int64) uint64 { return uint64(v<<1 ^ v>>63) }

// Unzigzag undoes Zigzag.
func Unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }
