package typescript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tickwire/tickwire/internal/schema"
)

// readers are the functions that turn the bridge's numbers into values: Read in web/src/values.ts.
// One function for every type would store through names that it looks up as it runs, which is
// slow and makes garbage of each number.
type readers []string

// add returns the index of the function for a type, or nil for no type.
func (r *readers) add(t *schema.Type, audience schema.Audience) any {
	if t == nil {
		return nil
	}
	source := fmt.Sprintf("(f, v = %s) => { %sreturn v; }", blank(t, audience), fill("v", t, audience, 0))
	if !slices.Contains(*r, source) {
		*r = append(*r, source)
	}
	return slices.Index(*r, source)
}

func blank(t *schema.Type, audience schema.Audience) string {
	switch {
	case t.Elem != nil:
		return "[]"
	case t.Class == schema.Bool:
		return "false"
	case t.Class == schema.String:
		return `""`
	case t.Class != schema.Struct:
		return "0"
	}
	var members []string
	for name, field := range visibleFields(t, audience) {
		members = append(members, fmt.Sprintf("%q: %s", name, blank(field, audience)))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// fill returns the statements that read a value into a place, reusing its objects and arrays.
func fill(place string, t *schema.Type, audience schema.Audience, depth int) (statements string) {
	switch {
	case t.Elem != nil:
		element := fmt.Sprintf("%s[i%d]", place, depth)
		return fmt.Sprintf("{ const n%[1]d = f.number(); for (let i%[1]d = 0; i%[1]d < n%[1]d; i%[1]d++) { %[2]s ??= %[3]s; %[4]s} %[5]s.length = n%[1]d; } ",
			depth, element, blank(t.Elem, audience), fill(element, t.Elem, audience, depth+1), place)
	case t.Class == schema.String:
		return fmt.Sprintf("%s = f.text(%[1]s); ", place)
	case t.Class != schema.Struct:
		return fmt.Sprintf("%s = f.%s(); ", place, scalar(t))
	}
	for name, field := range visibleFields(t, audience) {
		statements += fill(fmt.Sprintf("%s[%q]", place, name), field, audience, depth)
	}
	return statements
}

func visibleFields(t *schema.Type, audience schema.Audience) func(yield func(string, *schema.Type) bool) {
	return func(yield func(string, *schema.Type) bool) {
		for _, f := range t.Fields {
			if f.Audience <= audience && !yield(schema.Camel(f.Name), f.Type) {
				return
			}
		}
	}
}
