package project

import (
	"bytes"
	"debug/elf"
	"debug/gosym"
	"os"
	"strings"
	"testing"
)

// ownTable returns this test's table of functions, which is laid out as WebAssembly's is.
func ownTable(t testing.TB) []byte {
	file, err := elf.Open(os.Args[0])
	if err != nil {
		t.Skip("the test is not an ELF file")
	}
	defer file.Close()
	table, err := file.Section(".gopclntab").Data()
	if err != nil || !bytes.HasPrefix(table, []byte(tableMagic)) {
		t.Skip("this processor's table is another")
	}
	return table
}

func TestOnlyCodeThatNoAuthorWroteLosesItsLines(t *testing.T) {
	table := ownTable(t)
	dropLines(table)
	symbols, err := gosym.NewTable(nil, gosym.NewLineTable(table, 0))
	if err != nil {
		t.Fatal(err)
	}
	if file, line, _ := symbols.PCToLine(symbols.LookupFunc("testing.tRunner").Entry); !strings.HasSuffix(file, "testing.go") || line < 1000 {
		t.Errorf("testing.tRunner is at %s:%d", file, line)
	}
	if file, line, _ := symbols.PCToLine(symbols.LookupFunc("runtime.gopanic").Entry); line > 0 {
		t.Errorf("runtime.gopanic is still at %s:%d", file, line)
	}
	if symbols.LookupFunc("runtime.mallocgc") != nil {
		t.Error("runtime.mallocgc still has its name")
	}
}

func TestACutOffTableIsLeftAlone(t *testing.T) {
	table := ownTable(t)[:100_000]
	before := bytes.Clone(table)
	if dropLines(table); !bytes.Equal(table, before) {
		t.Error("it was changed")
	}
}

func FuzzDropLines(f *testing.F) {
	f.Add([]byte(tableMagic + "\x01" + strings.Repeat("\x00", 120)))
	f.Fuzz(func(t *testing.T, data []byte) {
		before := bytes.Clone(data)
		dropLines(data)
		for i := range data {
			if data[i] != before[i] && data[i] != 0 && data[i] != 0xff {
				t.Fatalf("byte %d became %d", i, data[i])
			}
		}
	})
}
