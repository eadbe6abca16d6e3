package netsim

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire/internal/wire"
)

const (
	ms       = time.Millisecond
	interval = 10 * ms
	sent     = 20_000
)

// through sends numbered messages of 100 bytes, and returns the numbers and delays that arrive.
func through(c Conditions, channel wire.Channel) (numbers []int, delays []time.Duration) {
	pipe := NewPipe(c, interval, 1)
	receive := func(_ wire.Channel, message []byte, at time.Duration) {
		n := int(binary.LittleEndian.Uint32(message))
		numbers, delays = append(numbers, n), append(delays, at-time.Duration(n)*interval)
	}
	message := make([]byte, 100)
	for n := range sent {
		binary.LittleEndian.PutUint32(message, uint32(n))
		pipe.Send(time.Duration(n)*interval, channel, message)
		pipe.Deliver(time.Duration(n)*interval, receive)
	}
	pipe.Deliver(math.MaxInt64, receive)
	return numbers, delays
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.06*want {
		t.Errorf("%s is %v, want about %v", what, got, want)
	}
}

func TestEachWayTakesHalfTheRoundTripAndItsJitter(t *testing.T) {
	numbers, delays := through(Conditions{RoundTrip: 100 * ms, Jitter: 40 * ms}, wire.Datagram)
	near(t, "the least delay", slices.Min(delays).Seconds(), 0.03)
	near(t, "the most delay", slices.Max(delays).Seconds(), 0.07)
	if len(numbers) != sent || slices.IsSorted(numbers) {
		t.Error("jitter should reorder datagrams and lose none")
	}
}

func TestLossComesInBurstsOfTheAskedLength(t *testing.T) {
	numbers, _ := through(Conditions{Loss: 0.2, Burst: 4}, wire.Datagram)
	bursts := 0
	for i := 1; i < len(numbers); i++ {
		bursts += min(numbers[i]-numbers[i-1]-1, 1)
	}
	near(t, "the loss", float64(sent-len(numbers))/sent, 0.2)
	near(t, "the mean burst", float64(sent-len(numbers))/float64(bursts), 4)
}

func TestOnTheOrderedChannelALossIsAStall(t *testing.T) {
	numbers, delays := through(Conditions{RoundTrip: 100 * ms, Loss: 0.01, Duplicate: 0.5, Reorder: 0.5}, wire.Ordered)
	if len(numbers) != sent || !slices.IsSorted(numbers) || slices.Min(delays) != 50*ms || slices.Max(delays) != 150*ms+interval {
		t.Errorf("%d arrived, after %v to %v", len(numbers), slices.Min(delays), slices.Max(delays))
	}
}

func TestDuplicatesReorderingAndBandwidth(t *testing.T) {
	numbers, _ := through(Conditions{Duplicate: 0.1}, wire.Datagram)
	near(t, "the duplicates", float64(len(numbers)-sent), 0.1*sent)
	if numbers, _ = through(Conditions{Reorder: 0.1}, wire.Datagram); slices.IsSorted(numbers) {
		t.Error("nothing was reordered")
	}
	numbers, delays := through(Conditions{Bandwidth: 5000}, wire.Datagram)
	near(t, "what half the bandwidth carries", float64(len(numbers)), sent/2)
	near(t, "the longest queue", slices.Max(delays).Seconds(), 0.52)
}
