//go:build wasip1

package browser

import (
	"runtime"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/bridge"
	"github.com/tickwire/tickwire/internal/wire"
)

var session *bridge.Bridge

// Main hands the game to the page that loads it.
func Main(game tickwire.AnyGame) {
	compiled, err := game.Compile()
	if err != nil {
		panic(err)
	}
	session = bridge.New(compiled, page{})
}

//go:wasmexport arguments
func arguments(n int32) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(session.Arguments(int(n))))
}

//go:wasmexport message
func message(n int32) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(session.Message(int(n))))
}

//go:wasmexport run
func run(command int32, now float64) unsafe.Pointer {
	if bridge.Command(command) == bridge.Advance {
		// Nothing runs between calls. A collection that has begun would never end, and would slow
		// every write of a pointer from then on.
		runtime.Gosched()
	}
	return unsafe.Pointer(unsafe.SliceData(session.Run(bridge.Command(command), now)))
}

//go:wasmimport page dial
//go:noescape
func dial(server unsafe.Pointer, length int32)

//go:wasmimport page rebuild
//go:noescape
func rebuild(move unsafe.Pointer)

//go:wasmimport page send
//go:noescape
func send(channel int32, message unsafe.Pointer, length int32)

//go:wasmimport page hangUp
func hangUp()

//go:wasmimport page openDatagrams
//go:noescape
func openDatagrams(offer unsafe.Pointer)

//go:wasmimport page closeDatagrams
func closeDatagrams()

type page struct{}

func (page) Hangup()         { hangUp() }
func (page) CloseDatagrams() { closeDatagrams() }

func (page) Dial(server string) { dial(unsafe.Pointer(unsafe.StringData(server)), int32(len(server))) }

func (page) Rebuild(move []float64) { rebuild(unsafe.Pointer(unsafe.SliceData(move))) }

func (page) OpenDatagrams(offer []float64) { openDatagrams(unsafe.Pointer(unsafe.SliceData(offer))) }

func (page) Send(channel wire.Channel, message []byte) {
	send(int32(channel), unsafe.Pointer(unsafe.SliceData(message)), int32(len(message)))
}
