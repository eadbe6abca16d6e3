package socket

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
	"go.uber.org/goleak"

	"github.com/tickwire/tickwire/internal/warm"
	"github.com/tickwire/tickwire/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A scripted stream gives its input, and takes output, a random few bytes at a time.
type scripted struct {
	in, out []byte
	random  *rand.Rand
}

func (s *scripted) read(buf []byte, now Moment) (int, time.Duration, error) {
	n := copy(buf[:min(len(buf), 1+s.random.IntN(300))], s.in)
	s.in = s.in[n:]
	return n, now.Now, nil
}

func (s *scripted) write(data []byte) (int, error) {
	n := min(len(data), s.random.IntN(300))
	s.out = append(s.out, data[:n]...)
	return n, nil
}

func (*scripted) idle() bool          { return true }
func (*scripted) footprint(*warm.Set) {}
func (*scripted) close()              {}

type collected []string

func (c *collected) Message(data []byte, _ time.Duration, _ bool) { *c = append(*c, string(data)) }

func fromClient(op ws.OpCode, final bool, payload string) []byte {
	return ws.MustCompileFrame(ws.MaskFrame(ws.NewFrame(op, final, []byte(payload))))
}

func serve(input []byte, seed uint64) (*Conn, *scripted, collected, *wire.Error) {
	script := &scripted{in: input, random: rand.New(rand.NewPCG(seed, 0))}
	c := &Conn{stream: script, state: ws.StateServerSide, limit: wire.MaxClientMessage}
	var got collected
	var failure *wire.Error
	for buf := make([]byte, 128); len(script.in) > 0 && failure == nil; {
		failure = c.Poll(ReadClocks(), buf, &got)
	}
	return c, script, got, failure
}

func TestFragmentedAndSplitMessagesArriveWhole(t *testing.T) {
	long := string(bytes.Repeat([]byte("0123456789"), 6000))
	input := slices.Concat(
		fromClient(ws.OpBinary, true, "one"), fromClient(ws.OpBinary, false, "t"), fromClient(ws.OpPing, true, "hi"),
		fromClient(ws.OpContinuation, false, ""), fromClient(ws.OpContinuation, true, "wo"),
		fromClient(ws.OpBinary, true, long), fromClient(ws.OpBinary, true, ""), fromClient(ws.OpBinary, true, "cut off")[:9],
	)
	for seed := range uint64(20) {
		if _, _, got, failure := serve(input, seed); failure != nil || !slices.Equal(got, collected{"one", "two", long, ""}) {
			t.Fatalf("seed %d: got %.40q, %v", seed, got, failure)
		}
	}
}

func TestBadFramesAreNamed(t *testing.T) {
	half := string(make([]byte, 40_000))
	for name, bad := range map[string]struct {
		input []byte
		want  wire.Reason
	}{
		"unmasked":            {ws.MustCompileFrame(ws.NewBinaryFrame([]byte("a"))), wire.Malformed},
		"text":                {fromClient(ws.OpText, true, "a"), wire.Malformed},
		"stray continuation":  {fromClient(ws.OpContinuation, true, "a"), wire.Malformed},
		"a huge length alone": {[]byte{0x82, 0xff, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0}, wire.TooLarge},
		"large in pieces":     {slices.Concat(fromClient(ws.OpBinary, false, half), fromClient(ws.OpContinuation, true, half)), wire.TooLarge},
		"close":               {fromClient(ws.OpClose, true, ""), wire.Lost},
	} {
		if _, _, got, failure := serve(bad.input, 1); failure == nil || failure.Reason != bad.want || len(got) > 0 {
			t.Errorf("%s: got %.40q, %v", name, got, failure)
		}
	}
}

func TestEveryFrameParsesAfterPartialWrites(t *testing.T) {
	c, script, _, _ := serve(nil, 1)
	var want []string
	for i := range 300 {
		want = append(want, fmt.Sprintf("%0*d", i*i%700+1, i))
		c.Send([]byte(want[i]))
		script.in = fromClient(ws.OpPing, true, "ping")
		for len(script.in) > 0 {
			_ = c.Poll(ReadClocks(), make([]byte, 64), discard{})
		}
		c.Flush()
	}
	for c.out.Len() > 1000 {
		c.Flush()
	}
	script.in = fromClient(ws.OpClose, true, "")
	c.Close(wire.Kicked)

	var got []string
	pongs := 0
	for from := bytes.NewReader(script.out); ; {
		messages, err := wsutil.ReadServerMessage(from, nil)
		if err != nil {
			t.Fatal(err)
		}
		switch m := messages[0]; m.OpCode {
		case ws.OpBinary:
			got = append(got, string(m.Payload))
		case ws.OpPong:
			pongs++
		default:
			if _, reason := ws.ParseCloseFrameData(m.Payload); reason != "kicked" || from.Len() > 0 || pongs != 300 || !slices.Equal(got, want) {
				t.Errorf("closed with %q after %d messages and %d pongs, with %d bytes left", reason, len(got), pongs, from.Len())
			}
			return
		}
	}
}

// onEachPath runs a test on a real socket: polled where the system allows, and then pumped, with and without TLS.
func onEachPath(t *testing.T, test func(t *testing.T, c *Conn, peer net.Conn)) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	trusting := certified.Client().Transport.(*http.Transport).TLSClientConfig
	trusting.ServerName = "example.com"
	for _, name := range []string{"bare", "polled", "pumped", "polled TLS", "pumped TLS"} {
		t.Run(name, func(t *testing.T) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			peer, err := net.Dial("tcp", listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			if name != "bare" {
				listener = Listener(listener)
			}
			if strings.HasSuffix(name, "TLS") {
				listener, peer = tls.NewListener(listener, certified.TLS), tls.Client(peer, trusting)
			}
			_ = peer.SetDeadline(time.Now().Add(20 * time.Second))
			go func() { _, _ = peer.Write(fromClient(ws.OpBinary, true, "hello")) }()
			raw, _ := listener.Accept()
			c, first, failure := Accept(raw, nil)
			if string(first) != "hello" {
				t.Fatalf("the first message is %q, %v", first, failure)
			}
			var wake chan struct{}
			if strings.HasPrefix(name, "pumped") {
				wake = make(chan struct{}, 1)
			}
			c.Start(wake)
			if _, pumps := c.stream.(*pumped); runtime.GOOS == "linux" && pumps != (wake != nil) {
				t.Errorf("the stream is a %T", c.stream)
			}
			defer c.Close(wire.Left)
			defer peer.Close()
			test(t, c, peer)
		})
	}
}

func TestMessagesOfEverySizeArriveInOrderAndThenTheEnd(t *testing.T) {
	onEachPath(t, func(t *testing.T, c *Conn, peer net.Conn) {
		var want, got collected
		for size := 1; size < 60_000; size += size/3 + 1 {
			want = append(want, strings.Repeat("a", size))
		}
		go func() {
			for _, message := range want {
				_, _ = peer.Write(fromClient(ws.OpBinary, true, message))
			}
			peer.Close()
		}()
		for c.Poll(ReadClocks(), make([]byte, 16<<10), &got) == nil {
			time.Sleep(time.Millisecond)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d of %d messages came", len(got), len(want))
		}
	})
}

type stamps []time.Duration

func (s *stamps) Message(_ []byte, at time.Duration, _ bool) { *s = append(*s, at) }

func TestWaitingForThePollIsNotCountedAsDelay(t *testing.T) {
	onEachPath(t, func(t *testing.T, c *Conn, peer net.Conn) {
		// The kernel starts stamping a moment after it is asked to, and a loaded machine may be late.
		for range 50 {
			var got stamps
			before := Now()
			_, _ = peer.Write(fromClient(ws.OpBinary, true, "a"))
			time.Sleep(40 * time.Millisecond)
			polled := ReadClocks()
			if _ = c.Poll(polled, make([]byte, 64), &got); len(got) == 1 && got[0] > before-time.Millisecond && got[0]-before < polled.Now-got[0] {
				return
			}
		}
		t.Error("no message was stamped nearer to its sending than to the poll")
	})
}

func TestAPeerThatDoesNotReadBlocksNothingAndIsCutOff(t *testing.T) {
	onEachPath(t, func(t *testing.T, c *Conn, _ net.Conn) {
		var failure *wire.Error
		for i := 0; i < 1000 && failure == nil; i++ {
			c.Send(make([]byte, 100_000))
			failure = c.Flush()
		}
		if failure == nil || failure.Reason != wire.TooSlow {
			t.Errorf("after 100 MB, the failure is %v", failure)
		}
	})
}

func TestALargeMessageGetsThroughARealSocket(t *testing.T) {
	onEachPath(t, func(t *testing.T, c *Conn, peer net.Conn) {
		want, result := bytes.Repeat([]byte("0123456789"), 800_000), make(chan []byte, 1)
		go func() {
			got := make([]byte, len(want))
			_, _ = ws.ReadHeader(peer)
			_, _ = io.ReadFull(peer, got)
			result <- got
		}()
		for c.Send(want); len(result) == 0; time.Sleep(time.Millisecond) {
			_ = c.Poll(ReadClocks(), make([]byte, 64), discard{})
			c.Flush()
		}
		if !bytes.Equal(<-result, want) {
			t.Error("the message differs")
		}
	})
}

// FuzzFrames holds that how the bytes are split makes no difference.
func FuzzFrames(f *testing.F) {
	f.Add(slices.Concat(fromClient(ws.OpBinary, false, "a"), fromClient(ws.OpPing, true, ""), fromClient(ws.OpContinuation, true, "b")))
	f.Fuzz(func(t *testing.T, input []byte) {
		_, _, one, failure := serve(bytes.Clone(input), 1)
		_, _, other, again := serve(bytes.Clone(input), 2)
		if !slices.Equal(one, other) || (failure == nil) != (again == nil) {
			t.Fatalf("%q, %v; then %q, %v", one, failure, other, again)
		}
	})
}
