package schema

import (
	"bytes"
	"reflect"
	"strconv"
	"testing"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
)

type sample struct {
	On     bool
	Count  int16
	At     geom.Vec2
	Facing geom.Angle
	Names  []string
	Grid   [][2]uint8
}

func TestCamel(t *testing.T) {
	for name, want := range map[string]string{"Pos": "pos", "HP": "hp", "HPMax": "hpMax", "X": "x", "IDs": "ids", "OwnerID": "ownerID", "Étage": "étage"} {
		if got := Camel(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestTagsMayHaveSpacesAndCapitals(t *testing.T) {
	described, err := Of(reflect.TypeFor[struct {
		A float64 `net:" Owner , STEP = 1 / 4 ,"`
	}](), StateRole)
	if err != nil || described.Fields[0].Audience != Owner || described.Fields[0].Type.Step != 0.25 {
		t.Errorf("got %+v, %v", described, err)
	}
}

func TestCopySharesNoSlice(t *testing.T) {
	described, _ := Of(reflect.TypeFor[sample](), MessageRole)
	var copied sample
	original := sample{Names: []string{"a"}, Grid: [][2]uint8{{1, 2}}}
	described.Copy(unsafe.Pointer(&copied), unsafe.Pointer(&original))
	original.Names[0], original.Grid[0][1] = "b", 3
	if copied.Names[0] != "a" || copied.Grid[0] != [2]uint8{1, 2} {
		t.Errorf("the copy is %+v", copied)
	}
}

func FuzzTag(f *testing.F) {
	for _, seed := range []string{"step=1/16,owner", "min=-1,max=1e400", "len=0x10", "=,,-", "step=1e300,min=1,max=2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tag := reflect.StructTag("net:" + strconv.Quote(text))
		described, err := Of(reflect.StructOf([]reflect.StructField{{Name: "A", Type: reflect.TypeFor[float64](), Tag: tag}}), StateRole)
		if err != nil {
			return
		}
		if q := described.Fields[0].Type.Quantizer(Drawn); q.Lo > q.Hi || !(q.Value(float64(q.Lo)) <= q.Value(float64(q.Hi))) {
			t.Fatalf("accepted, with the range %d to %d", q.Lo, q.Hi)
		}
	})
}

func FuzzValue(f *testing.F) {
	described, _ := Of(reflect.TypeFor[sample](), MessageRole)
	f.Add(described.Marshal(unsafe.Pointer(&sample{true, -3, geom.V(0.1, 2), 1, []string{"é"}, [][2]uint8{{1, 2}}}), Sent))
	f.Fuzz(func(t *testing.T, data []byte) {
		value, ok := described.Unmarshal(data, Sent)
		if len((*sample)(value).Grid) > 8*len(data) {
			t.Fatal("the value is out of all proportion to its encoding")
		}
		if !ok || described.Check(value) != nil {
			return
		}
		encoded := described.Marshal(value, Sent)
		if again, ok := described.Unmarshal(encoded, Sent); !ok || !bytes.Equal(described.Marshal(again, Sent), encoded) {
			t.Fatalf("%+v does not survive being sent on", *(*sample)(value))
		}
	})
}
