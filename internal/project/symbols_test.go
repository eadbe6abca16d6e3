package project

import (
	"maps"
	"testing"
)

const twoFunctions = "\x00asm\x01\x00\x00\x00" + "\x0a\x07\x02\x03abc\x01d" + "\x00\x0e\x04name\x01\x07\x02\x05\x01f\x06\x01g"

func TestFunctionSizes(t *testing.T) {
	if got, err := functionSizes([]byte(twoFunctions)); err != nil || !maps.Equal(got, map[string]int{"f": 3, "g": 1}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzFunctionSizes(f *testing.F) {
	f.Add([]byte(twoFunctions))
	f.Fuzz(func(t *testing.T, module []byte) {
		functions, _ := functionSizes(module)
		if _, total := packageSizes(functions, nil); total > len(module) {
			t.Errorf("%d bytes of code in a module of %d", total, len(module))
		}
	})
}

func TestPackageSizes(t *testing.T) {
	got, total := packageSizes(
		map[string]int{"encoding_json.__decodeState_.array": 1, "encoding_json.init.func1": 2, "gopkg.in_yaml_2ev3.Marshal": 4, "memeqbody": 8},
		map[string]*goPackage{"encoding": nil, "encoding/json": nil, "gopkg.in/yaml.v3": nil},
	)
	if !maps.Equal(got, map[string]int{"encoding/json": 3, "gopkg.in/yaml.v3": 4}) || total != 15 {
		t.Errorf("got %v of %d", got, total)
	}
}
