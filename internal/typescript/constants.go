package typescript

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwire/tickwire/internal/schema"
)

// reservedWords cannot name a constant in a game's module.
var reservedWords = strings.Fields(`game arguments await break case catch class const continue debugger default delete do
	else enum eval export extends false finally for function if implements import in instanceof interface let new null
	package private protected public return static super switch this throw true try typeof undefined var void while with yield`)

// Constants returns TypeScript that declares the exported constants of a Go package that compiles.
// files lists the source files of that package, and of any that it imports.
func Constants(importPath string, files func(importPath string) []string) []byte {
	loader := newLoader(files)
	parsed := loader.parse(importPath)
	var names []*ast.Ident
	comments := map[*ast.Ident]string{}
	for spec, group := range constantSpecs(parsed) {
		for _, name := range spec.Names {
			if name.IsExported() {
				names, comments[name] = append(names, name), commentOn(spec, group)
			}
		}
	}
	if len(names) == 0 {
		return nil
	}

	scope, uses := loader.check(importPath, parsed).Scope(), map[string]int{}
	for _, name := range names {
		uses[schema.Camel(name.Name)]++
	}
	text := []byte("\n")
	for _, name := range names {
		declared, ok := scope.Lookup(name.Name).(*types.Const)
		if !ok {
			continue
		}
		value, comment := declared.Val(), comments[name]
		if isDuration(declared.Type()) {
			value = constant.BinaryOp(constant.ToFloat(value), token.QUO, constant.MakeFloat64(1e9))
			comment += " (in seconds)"
		}
		source := literal(value)
		if source == "" {
			continue
		}
		if comment = strings.Join(strings.Fields(comment), " "); comment != "" {
			text = fmt.Appendf(text, "/** %s */\n", strings.ReplaceAll(comment, "*/", "* /"))
		}
		exported := schema.Camel(name.Name)
		if uses[exported] > 1 || slices.Contains(reservedWords, exported) {
			exported = name.Name
		}
		text = fmt.Appendf(text, "export const %s = %s;\n", exported, source)
	}
	return text
}

func commentOn(spec *ast.ValueSpec, group *ast.GenDecl) string {
	if len(group.Specs) == 1 {
		return group.Doc.Text() + spec.Doc.Text() + spec.Comment.Text()
	}
	return spec.Doc.Text() + spec.Comment.Text()
}

func isDuration(t types.Type) bool { return types.Unalias(t).String() == "time.Duration" }

// literal returns a value as TypeScript, or "" if that has no way to write it.
func literal(value constant.Value) string {
	switch value.Kind() {
	case constant.Bool:
		return value.String()
	case constant.String:
		quoted, _ := json.Marshal(constant.StringVal(value)) // any string can be
		return string(quoted)
	case constant.Int:
		if n, exact := constant.Int64Val(value); !exact || n > 1<<53 || n < -1<<53 {
			return value.ExactString() + "n"
		}
		return value.ExactString()
	case constant.Float:
		if v, _ := constant.Float64Val(value); !math.IsInf(v, 0) {
			return strconv.FormatFloat(v, 'g', -1, 64)
		}
	}
	return ""
}
