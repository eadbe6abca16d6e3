package project

import (
	"bytes"
	"encoding/binary"
	"path"
	"regexp"
	"strings"
)

const (
	customSection   = 0
	codeSection     = 10
	functionNamesID = 1
)

// functionSizes returns the bytes of code for each function name in a module that Go has linked.
func functionSizes(module []byte) (map[string]int, error) {
	if len(module) < wasmHeaderSize {
		return nil, errNotGoModule
	}
	var bodies, names [][]byte
	for in := bytes.NewBuffer(module[wasmHeaderSize:]); in.Len() > 0; {
		id, _ := in.ReadByte()
		section, ok := sized(in)
		switch {
		case !ok:
			return nil, errNotGoModule
		case id == codeSection:
			bodies = vector(section, false)
		case id == customSection && bytes.HasPrefix(section, []byte{4, 'n', 'a', 'm', 'e', functionNamesID}):
			list, _ := sized(bytes.NewBuffer(section[6:]))
			names = vector(list, true)
		}
	}
	// Go names every function that it defines, in order, and none that it imports.
	if len(bodies) == 0 || len(names) != len(bodies) {
		return nil, errNotGoModule
	}
	sizes := map[string]int{}
	for i, name := range names {
		sizes[string(name)] += len(bodies[i])
	}
	return sizes, nil
}

// vector reads a counted list of sized items, which may each follow an index. It is nil if malformed.
func vector(data []byte, indexed bool) (items [][]byte) {
	in := bytes.NewBuffer(data)
	count, err := binary.ReadUvarint(in)
	for ; err == nil && count > 0; count-- {
		if indexed {
			_, err = binary.ReadUvarint(in)
		}
		item, ok := sized(in)
		if !ok || err != nil {
			return nil
		}
		items = append(items, item)
	}
	return items
}

var notInSymbol = regexp.MustCompile(`[^\w.]`)

// packageSizes adds up the functions of each package, and of the whole module.
func packageSizes(functions map[string]int, packages map[string]*goPackage) (sizes map[string]int, total int) {
	bySymbol := map[string]string{}
	for importPath := range packages {
		dir, base := path.Split(importPath)
		bySymbol[notInSymbol.ReplaceAllString(dir+strings.ReplaceAll(base, ".", "%2e"), "_")] = importPath
	}
	sizes = map[string]int{}
	for name, size := range functions {
		total += size
		for end := strings.LastIndexByte(name, '.'); end > 0; end = strings.LastIndexByte(name[:end], '.') {
			if importPath, ok := bySymbol[name[:end]]; ok {
				sizes[importPath] += size
				break
			}
		}
	}
	return sizes, total
}
