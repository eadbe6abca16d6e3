package bits

// A Stream either writes or reads, so that one function describes a message in both directions
// and the two cannot drift apart. Exactly one field is set.
type Stream struct {
	W *Writer
	R *Reader
}

// Bool codes one bit and returns it.
func (s Stream) Bool(v *bool) bool {
	if s.W != nil {
		return s.W.Bool(*v)
	}
	*v = s.R.Bool()
	return *v
}

// Flag codes a bit that the writer derives from other fields, and returns it.
func (s Stream) Flag(v bool) bool { return s.Bool(&v) }

// Text codes a string.
func (s Stream) Text(v *string) {
	if s.W != nil {
		s.W.Text(*v)
	} else {
		*v = s.R.Text()
	}
}

// Rest codes the bytes that end a message. A reader's result aliases its buffer.
func (s Stream) Rest(v *[]byte) {
	if s.W == nil {
		*v = s.R.Rest()
		return
	}
	s.W.Align()
	for _, b := range *v {
		s.W.Put(uint64(b), 8)
	}
}

// Integer is any type that the number codes accept.
type Integer interface {
	~int | ~int64 | ~uint8 | ~uint32 | ~uint64
}

// Fixed codes the low n bits of a number.
func Fixed[T Integer](s Stream, v *T, n int) {
	if s.W != nil {
		s.W.Bits(uint64(*v), n)
	} else {
		*v = T(s.R.Bits(n))
	}
}

// Small codes a number from 0 to limit that is usually below 2^k.
func Small[T Integer](s Stream, v *T, k, limit int) {
	if s.W != nil {
		s.W.Golomb(uint64(*v), k)
	} else {
		*v = T(s.R.Count(k, limit))
	}
}

// Number codes a number of any size and sign.
func Number[T Integer](s Stream, v *T) {
	if s.W != nil {
		s.W.Wide(Zigzag(int64(*v)))
	} else {
		*v = T(Unzigzag(s.R.Wide()))
	}
}
