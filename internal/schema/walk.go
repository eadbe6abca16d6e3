package schema

import "unsafe"

// Visit calls visit for each scalar, in the value at p, that audience receives.
func (t *Type) Visit(p unsafe.Pointer, audience Audience, visit func(*Type, unsafe.Pointer)) {
	switch t.Class {
	case String:
	case Struct:
		for _, f := range t.Fields {
			if f.Audience <= audience {
				f.Type.Visit(unsafe.Add(p, f.Offset), audience, visit)
			}
		}
	case Array, Slice:
		for i := range t.Count(p) {
			t.Elem.Visit(t.Index(p, i), audience, visit)
		}
	default:
		visit(t, p)
	}
}

// Has reports whether audience receives anything of a class in a value of this type.
func (t *Type) Has(class Class, audience Audience) bool {
	for _, f := range t.Fields {
		if f.Audience <= audience && f.Type.Has(class, audience) {
			return true
		}
	}
	return t.Class == class || t.Elem != nil && t.Elem.Has(class, audience)
}

// Hidden returns the outermost fields that audience does not receive.
func (t *Type) Hidden(audience Audience) (hidden []*Type) {
	if t.Elem != nil {
		return t.Elem.Hidden(audience)
	}
	for _, f := range t.Fields {
		if f.Audience > audience {
			hidden = append(hidden, f.Type)
		} else {
			hidden = append(hidden, f.Type.Hidden(audience)...)
		}
	}
	return hidden
}

// Blank zeroes, in the value at p, each field that audience does not receive and that match accepts.
func (t *Type) Blank(p unsafe.Pointer, audience Audience, match func(*Type) bool) {
	for _, f := range t.Fields {
		if at := unsafe.Add(p, f.Offset); f.Audience > audience && match(f.Type) {
			f.Type.Zero(at)
		} else if f.Type.Class >= Struct {
			f.Type.Blank(at, audience, match)
		}
	}
	if t.Elem != nil && t.Elem.Class >= Struct {
		for i := range t.Count(p) {
			t.Elem.Blank(t.Index(p, i), audience, match)
		}
	}
}

// Plain returns the value at p as TypeScript sees it, ready to be written as JSON.
func (t *Type) Plain(p unsafe.Pointer) any {
	switch t.Class {
	case Struct:
		fields := map[string]any{}
		for _, f := range t.Fields {
			fields[Camel(f.Name)] = f.Type.Plain(unsafe.Add(p, f.Offset))
		}
		return fields
	case Array, Slice:
		elements := make([]any, t.Count(p))
		for i := range elements {
			elements[i] = t.Elem.Plain(t.Index(p, i))
		}
		return elements
	case String:
		return *(*string)(p)
	case Bool:
		return *(*bool)(p)
	default:
		return t.Number(p)
	}
}

// SameGist reports whether two values agree in all but their floats and references, which a
// prediction may get slightly wrong and still mean the same.
func (t *Type) SameGist(a, b unsafe.Pointer) bool {
	switch t.Class {
	case Float, Angle, Ref:
	case String:
		return *(*string)(a) == *(*string)(b)
	case Struct:
		for _, f := range t.Fields {
			if f.Audience == Everyone && !f.Type.SameGist(unsafe.Add(a, f.Offset), unsafe.Add(b, f.Offset)) {
				return false
			}
		}
	case Array, Slice:
		for i := range max(t.Count(a), t.Count(b)) {
			if t.Count(a) != t.Count(b) || !t.Elem.SameGist(t.Index(a, i), t.Index(b, i)) {
				return false
			}
		}
	default:
		return t.Integer(a) == t.Integer(b)
	}
	return true
}
