package project

import (
	"bytes"
	"testing"
)

func moduleWithData(data string) []byte {
	return append([]byte("\x00asm\x01\x00\x00\x00"+"\x05\x03\x01\x00\x01"+"\x0b"+string(rune(len(data)))), data...)
}

func TestNearSegmentsAreJoinedAndFarOnesKept(t *testing.T) {
	const far = "\x00\x41\x80\x10\x0b\x01z"
	got, err := shrink(moduleWithData("\x03" + "\x00\x41\x04\x0b\x02ab" + "\x00\x41\x09\x0b\x01c" + far))
	if want := moduleWithData("\x02" + "\x00\x41\x04\x0b\x06ab\x00\x00\x00c" + far); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func FuzzShrink(f *testing.F) {
	f.Add(moduleWithData("\x02" + "\x00\x41\x04\x0b\x02ab" + "\x00\x41\x09\x0b\x01c"))
	f.Fuzz(func(t *testing.T, module []byte) {
		joined, err := shrink(module)
		if err != nil {
			return
		}
		if again, err := shrink(joined); err != nil || !bytes.Equal(again, joined) {
			t.Fatalf("joining again gave %q, %v", again, err)
		}
	})
}
