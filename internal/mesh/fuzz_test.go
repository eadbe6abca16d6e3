package mesh

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"testing"
)

// A oneRecord is a bus with room for one record.
type oneRecord struct {
	Bus
	value []byte
}

func (b *oneRecord) Load(context.Context, string) ([]byte, uint64, error) { return b.value, 1, nil }

func (b *oneRecord) Swap(_ context.Context, _ string, value []byte, _ uint64) (uint64, error) {
	b.value = value
	return 2, nil
}

func meshOn(bus Bus) *Mesh {
	return New(Config{Bus: bus, Log: slog.New(slog.DiscardHandler), Describe: func() Server { return Server{} }, Disputed: func(string) {}})
}

func FuzzARecordThatLoadsSurvivesBeingTaken(f *testing.F) {
	f.Add([]byte(`{"version":1,"owner":"a","epoch":3,"results":[{"ID":"x\ny"}]}` + "\nworld\n\x00\xff"))
	f.Add([]byte(`{"version":2}`))
	f.Add([]byte("null\n"))
	f.Fuzz(func(t *testing.T, value []byte) {
		m := meshOn(&oneRecord{value: value})
		before, err := m.Load(t.Context(), "ROOM")
		if err != nil {
			return
		} else if before.Version != recordVersion {
			t.Fatalf("version %d is accepted", before.Version)
		}
		if _, err := m.Take(t.Context(), "ROOM", &before); err != nil {
			return // a date that JSON reads and cannot write
		}
		after, err := m.Load(t.Context(), "ROOM")
		if err != nil || after.Owner != m.ID || after.Epoch != before.Epoch+1 || after.Ended != before.Ended ||
			len(after.Results) != len(before.Results) || !bytes.Equal(after.Handover, before.Handover) {
			t.Errorf("%+v became %+v, %v", before, after, err)
		}
	})
}

func FuzzLeasesListingsAndRequests(f *testing.F) {
	f.Add([]byte(`{"url":"http://a","beat":1}`), []byte(`{"game":"g","server":"a"}`), []byte(`{"op":"double","body":2}`))
	f.Add([]byte("null"), []byte(`{"epoch":-1,"ended":true}`), []byte(`{"op":"double"`))
	f.Fuzz(func(t *testing.T, lease, listing, request []byte) {
		m := meshOn(nil)
		m.noteServer("a", lease)
		m.noteRoom("ROOM", []byte(`{"game":"g","server":"a"}`))
		m.noteRoom("ROOM", listing)
		m.Servers()
		m.Find("ROOM")
		m.noteRoom("ROOM", nil)
		m.Public("g", func(l *Listing, _ *Server) { t.Errorf("%+v is still listed", l) })

		Op[int, int]("double").Handle(m, func(n int) (int, error) { return 2 * n, nil })
		var answer envelope
		if err := json.Unmarshal(m.answer(request), &answer); err != nil || (answer.Refusal == nil) == (answer.Body == nil) {
			t.Errorf("the answer is %+v, %v", answer, err)
		}
	})
}
