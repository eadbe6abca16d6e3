package rows

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"github.com/tickwire/tickwire/internal/schema"
)

func TestAHistoryKeepsWhatItsHorizonNeedsAsItGrowsAndShrinks(t *testing.T) {
	declared, err := schema.Of(reflect.TypeFor[struct {
		Number int
		Text   string
	}](), schema.StateRole)
	if err != nil {
		t.Fatal(err)
	}
	layout, random := NewLayout(declared, schema.View{Precision: schema.Drawn}), rand.New(rand.NewPCG(1, 2))
	var h History
	h.Reset(layout)
	current, horizon, span, shrunk := []int64{0}, int64(1), int64(0), 0 // current holds, for each tick, that of its row
	for tick := int64(1); tick < 5000; tick++ {
		if random.IntN(40) == 0 {
			span = []int64{3, 9, 40}[random.IntN(3)]
		}
		horizon, current = max(horizon, tick-span), append(current, current[tick-1])
		if size := h.size; tick == 1 || random.IntN(5) > 0 {
			if h.MakeRoom(horizon); h.size < size {
				shrunk++
			}
			h.Push(tick, Row{[]int64{tick, 0}, []string{strconv.FormatInt(tick, 10)}})
			current[tick] = tick
		}
		for asked := horizon; asked <= tick; asked++ {
			if row := h.Row(h.Find(asked)); row.Words[0] != current[asked] || row.Blobs[0] != strconv.FormatInt(current[asked], 10) {
				t.Fatalf("at tick %d, tick %d has the row %v, not that of tick %d", tick, asked, row, current[asked])
			}
		}
	}
	if shrunk == 0 {
		t.Error("the ring never shrank")
	}
}
