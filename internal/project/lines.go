package project

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The layout of Go's table of functions, as runtime.pcHeader and runtime._func have had it since Go 1.20.
const (
	tableMagic                                  = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	functionCount, namesAt, valuesAt, entriesAt = 8, 32, 56, 64
	nameField, stackField, fileField, lineField = 4, 16, 20, 24
	extraCount, firstLineField, extraFields     = 28, 36, 44
)

// withoutLines starts the names of the functions that a stack trace names without a file and a line.
var withoutLines = []string{
	"runtime.", "reflect.", "internal/", "strconv.", "strings.", "slices.", "sync.", "syscall.", "math.", "unicode.", "type:",
	Framework + ".", Framework + "/internal/", Framework + "/geom.", Framework + "/steer.",
}

// These lists say where a signal may preempt a function, which WebAssembly has none of, and which
// arguments a stack trace should mark as doubtful.
const unsafePoints, liveArguments = 0, 3

// dropLines zeroes the line numbers of the code that no author wrote, and what else only a debugger
// would miss, which saves some 60 kB of the download. It changes nothing unless data holds the whole
// table, in the layout that it knows.
func dropLines(data []byte) {
	at := bytes.Index(data, []byte(tableMagic))
	if at < 0 {
		return
	}
	t := functionTable{data: bytes.Clone(data[at:])}
	names, values, entries := t.word(namesAt), t.word(valuesAt), t.word(entriesAt)
	kept := make([]byte, len(t.data))
	for i := 0; i < t.word(functionCount) && !t.cutOff; i++ {
		function := entries + t.word(entries+8*i+4)
		name := t.from(names + t.word(function+nameField))
		if slices.ContainsFunc(withoutLines, func(prefix string) bool { return bytes.HasPrefix(name, []byte(prefix)) }) {
			t.zero(function+fileField, function+lineField, function+firstLineField)
		}
		dropName(name)
		t.dropArguments(function)
		fields := []int{stackField, fileField, lineField}
		for extra := range min(t.word(function+extraCount), 16) {
			if fields = append(fields, extraFields+4*extra); extra == unsafePoints || extra == liveArguments {
				t.zero(function + extraFields + 4*extra)
			}
		}
		for _, field := range fields {
			if offset := t.word(function + field); offset != 0 {
				if list := t.values(values + offset); !t.cutOff {
					copy(kept[values+offset:], list)
				}
			}
		}
	}
	if !t.cutOff && values <= entries && entries <= len(t.data) {
		copy(t.data[values:entries], kept[values:])
		copy(data[at:], t.data)
	}
}

// dropName cuts short the name of one of the runtime's functions, which a panic's trace leaves out.
func dropName(names []byte) {
	name, _, _ := bytes.Cut(names, []byte{0})
	for _, prefix := range []string{"runtime.", "internal/"} {
		if rest, found := bytes.CutPrefix(name, []byte(prefix)); found && string(rest) != "gopanic" {
			clear(rest)
		}
	}
}

type functionTable struct {
	data   []byte
	cutOff bool
}

// from returns at least a word's worth.
func (t *functionTable) from(at int) []byte {
	if at < 0 || at+4 > len(t.data) {
		t.cutOff = true
		return make([]byte, 4)
	}
	return t.data[at:]
}

func (t *functionTable) word(at int) int { return int(binary.LittleEndian.Uint32(t.from(at))) }

func (t *functionTable) zero(words ...int) {
	for _, at := range words {
		clear(t.from(at)[:4])
	}
}

// dropArguments takes away the two records by which a stack trace prints a function's arguments, in hexadecimal.
func (t *functionTable) dropArguments(function int) {
	const recordCountByte, firstRecord, lastRecord, absent = 43, 5, 6, "\xff\xff\xff\xff"
	records := function + extraFields + 4*t.word(function+extraCount)
	for i := firstRecord; i <= lastRecord && i < int(t.from(function + recordCountByte)[0]); i++ {
		copy(t.from(records+4*i), absent)
	}
}

// values returns one list of a value's changes along a function: pairs of numbers, until a pair
// after the first starts with zero.
func (t *functionTable) values(at int) []byte {
	list := t.from(at)
	in := bytes.NewReader(list)
	for first := true; ; first = false {
		change, err := binary.ReadUvarint(in)
		if err == nil && change == 0 && !first {
			return list[:len(list)-in.Len()]
		}
		if _, err := binary.ReadUvarint(in); err != nil {
			t.cutOff = true
			return nil
		}
	}
}
