package wire

import (
	"bytes"
	"reflect"
	"testing"
)

func FuzzMisses(f *testing.F) {
	sent := Misses{Tick: 90, Skipped: 2, Entities: []Miss{{Kind: 3, ID: 7, Owned: true, Fields: []MissedField{{1, 0.5, -2}}}}}
	if got, ok := DecodeMisses(sent.Encode()); !ok || !reflect.DeepEqual(got, sent) {
		f.Fatalf("sent %+v, got %+v", sent, got)
	}
	f.Add(sent.Encode())
	f.Add(bytes.Repeat([]byte{0xff}, 40))
	f.Fuzz(func(t *testing.T, payload []byte) {
		first, ok := DecodeMisses(payload)
		if !ok {
			return
		}
		second, ok := DecodeMisses(first.Encode())
		if !ok || len(first.Entities) > MaxMisses || !bytes.Equal(first.Encode(), second.Encode()) {
			t.Errorf("%+v came back as %+v", first, second)
		}
	})
}
