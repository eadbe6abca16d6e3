package bits

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestEveryCodeReadsBackAtEveryAlignment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := []uint64{0, 1, 2, math.MaxUint64, math.MaxUint64 - 1, 1 << 63, 1<<56 - 1}
	for range 2000 {
		values = append(values, random.Uint64()>>random.IntN(64))
	}
	var w, copied Writer
	for i, v := range values {
		w.Golomb(v, i%17)
		w.Golomb(v, 0)
		w.Signed(int64(v), i%5)
		w.Wide(v)
		w.Bits(v, i%65)
		w.Bool(v&1 == 1)
		w.Text("añ"[:i%4])
	}
	copied.Bits(5, 3)
	copied.Copy(&w, 0, w.Len())
	r := NewReader(copied.Bytes())
	r.Bits(3)
	for i, v := range values {
		if r.Golomb(i%17) != v || r.Golomb(0) != v || r.Signed(i%5) != int64(v) || r.Wide() != v ||
			r.Bits(i%65) != v&(1<<(i%65)-1) || r.Bool() != (v&1 == 1) || r.Text() != "añ"[:i%4] {
			t.Fatalf("value %d, %#x, did not read back", i, v)
		}
	}
	if r.Failed() || !r.Done() {
		t.Error("the reader did not end where the writer did")
	}
}

func TestTruncateLeavesNoOldBitsBehind(t *testing.T) {
	var w Writer
	w.Bits(math.MaxUint64, 64)
	w.Truncate(3)
	if got := w.Bytes(); len(got) != 1 || got[0] != 0b111 {
		t.Errorf("the bytes are %08b", got)
	}
}

func FuzzReader(f *testing.F) {
	f.Add([]byte{0, 0, 0, 0, 0, 0, 0, 0, 0, 1})
	f.Add([]byte("any bytes at all"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := NewReader(data)
		for !r.Failed() {
			before := r.Left()
			r.Golomb(before % 9)
			r.Wide()
			if text := r.Text(); len(text) > len(data) || r.Left() < 0 || r.Left() >= before && !r.Failed() {
				t.Fatalf("from %d bits, read %d bytes and left %d", before, len(text), r.Left())
			}
		}
	})
}

func TestCodesAreWrittenAsPutWouldWriteThem(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var one, many Writer
	for range 200 {
		var codes []Code
		for range random.IntN(70) {
			n := random.IntN(Chunk + 1)
			v := random.Uint64() & (1<<n - 1)
			one.Put(v, n)
			codes = append(codes, NewCode(v, n))
		}
		many.PutCodes(codes)
	}
	if many.Len() != one.Len() || string(many.Bytes()) != string(one.Bytes()) {
		t.Errorf("%d bits differ from the %d that Put wrote", many.Len(), one.Len())
	}
}
