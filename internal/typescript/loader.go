package typescript

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"path"
	"strconv"
)

// A loader type-checks just enough source to give constants their values. Reading every import
// would take a second of each rebuild, and the compiler's export data fits only one version of Go.
type loader struct {
	files    func(importPath string) []string
	fileSet  *token.FileSet
	packages map[string]*types.Package
}

func newLoader(files func(string) []string) *loader {
	return &loader{files, token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}}
}

func (l *loader) parse(importPath string) (parsed []*ast.File) {
	for _, name := range l.files(importPath) {
		// A file that is being saved just now brings another build after this one.
		if file, err := parser.ParseFile(l.fileSet, name, nil, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			parsed = append(parsed, file)
		}
	}
	return parsed
}

// check leaves unresolved whatever needs a package that no constant does.
func (l *loader) check(importPath string, files []*ast.File) *types.Package {
	needed := l.neededImports(files)
	config := types.Config{IgnoreFuncBodies: true, Error: func(error) {}, Importer: importer(func(other string) (*types.Package, error) {
		if l.packages[other] == nil && needed[other] {
			l.packages[other] = l.check(other, l.parse(other))
		}
		if l.packages[other] == nil {
			return nil, errors.ErrUnsupported
		}
		return l.packages[other], nil
	})}
	checked, _ := config.Check(importPath, l.fileSet, files, nil)
	return checked
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

// neededImports finds the packages that are named by constants, or by a type that one could have.
func (l *loader) neededImports(files []*ast.File) map[string]bool {
	qualifiers := map[string]bool{".": true}
	note := func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				qualifiers[name.Name] = true
			}
		}
		return true
	}
	for spec := range constantSpecs(files) {
		ast.Inspect(spec, note)
	}
	for spec := range specs(files, token.TYPE) {
		note(spec.(*ast.TypeSpec).Type)
	}

	needed := map[string]bool{}
	for spec := range specs(files, token.IMPORT) {
		imported := spec.(*ast.ImportSpec)
		importPath, _ := strconv.Unquote(imported.Path.Value) // it has been parsed
		if imported.Name != nil {
			needed[importPath] = needed[importPath] || qualifiers[imported.Name.Name]
		} else {
			needed[importPath] = needed[importPath] || qualifiers[l.packageName(importPath)]
		}
	}
	return needed
}

func (l *loader) packageName(importPath string) string {
	for _, name := range l.files(importPath) {
		if file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly); err == nil {
			return file.Name.Name
		}
	}
	return path.Base(importPath)
}

func constantSpecs(files []*ast.File) iter.Seq2[*ast.ValueSpec, *ast.GenDecl] {
	return func(yield func(*ast.ValueSpec, *ast.GenDecl) bool) {
		for spec, group := range specs(files, token.CONST) {
			if !yield(spec.(*ast.ValueSpec), group) {
				return
			}
		}
	}
}

// specs yields the top-level declarations of one sort, each with the group that it is in.
func specs(files []*ast.File, sort token.Token) iter.Seq2[ast.Spec, *ast.GenDecl] {
	return func(yield func(ast.Spec, *ast.GenDecl) bool) {
		for _, file := range files {
			for _, declaration := range file.Decls {
				group, ok := declaration.(*ast.GenDecl)
				for i := 0; ok && group.Tok == sort && i < len(group.Specs); i++ {
					if !yield(group.Specs[i], group) {
						return
					}
				}
			}
		}
	}
}
