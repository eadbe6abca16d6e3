package check

import (
	"errors"
	"os"
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
)

// A job is what another copy of the program is to do.
type job struct {
	Game string
	// Spans are to be predicted. Without any, the match is to go on from Saved.
	Spans []span
	Saved []byte
	Seed  uint64
	Ticks int
}

// A span is a saved world, and the inputs that were run in the ticks after it.
type span struct {
	Saved  []byte
	Ticks  int
	Inputs []input
}

type input struct {
	Tick  int64
	Seat  int
	Value []byte
}

// A moment is what the rules had made of the world at some point.
type moment struct {
	Tick    int64
	After   string // what had just run
	Items   []item
	Rounded bool   // predicted floats were at the fine step
	Panic   string // set if the rules got no further
}

// An item is an entity, or with no ID a message that was sent.
type item struct {
	Index int // of its kind or its message
	ID    uint64
	Owner int
	Value []byte
}

type outcome struct{ Moments []moment }

// The files use Tickwire's own codec, which the WebAssembly holds anyway.
func typeOf[T any]() *schema.Type {
	t, err := schema.Of(reflect.TypeFor[T](), schema.MessageRole)
	if err != nil {
		panic(err)
	}
	return t
}

func writeFile[T any](name string, value T) error {
	return os.WriteFile(name, typeOf[T]().Marshal(unsafe.Pointer(&value), schema.Whole), 0o600)
}

func readFile[T any](name string) (value T, err error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return value, err
	}
	p, ok := typeOf[T]().Unmarshal(data, schema.Whole)
	if !ok {
		return value, errors.New(name + " is damaged")
	}
	return *(*T)(p), nil
}
