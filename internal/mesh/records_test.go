package mesh

import (
	"context"
	"errors"
	"testing"
)

// A usedCode is a bus whose one record is at revision 1.
type usedCode struct{ oneRecord }

func (b *usedCode) Swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	if revision != 1 {
		return 0, ErrConflict
	}
	return b.oneRecord.Swap(ctx, key, value, revision)
}

func TestANewRoomMayHaveTheCodeOfOneThatEndedAndNotOfOneThatRuns(t *testing.T) {
	for record, want := range map[string]error{
		`{"version":1,"owner":"other","ended":true}`: nil,
		`{"version":1,"owner":"other"}`:              ErrLost,
	} {
		m := meshOn(&usedCode{oneRecord{value: []byte(record)}})
		if err := m.Claim("ROOM").Write(t.Context(), Record{Owner: m.ID}); !errors.Is(err, want) {
			t.Errorf("over %s: got %v, want %v", record, err, want)
		}
	}
}
