// Package schema turns an author's Go structs into a tree that the rest of Tickwire walks.
//
// Reflection runs once, at start-up, and refuses what cannot be sent or saved. After that, values
// are reached through offsets. The tree can itself be written down, which is how a save names its
// fields and how two builds find out whether they agree.
package schema

import (
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/geom"
)

// ID names an entity. Zero names none.
type ID uint64

// A Class says how a value is stored. The numbers are part of the save format.
type Class uint8

// The classes.
const (
	Bool Class = iota
	Int
	Uint
	Float
	Angle
	Ref
	String
	Struct
	Array
	Slice
)

// An Audience says who receives a field. Each one includes those before it.
type Audience uint8

// The audiences.
const (
	Everyone Audience = iota
	Owner
	Server
)

// A Type describes a value at one place in a declaration, with the tags that apply there.
type Type struct {
	Class    Class
	Size     uintptr
	Go       reflect.Type
	Path     string  // as an author would write it: "Tank.Pos.X"
	Step     float64 // drawn precision: units for Float, turns for Angle
	Ranged   bool
	Min, Max float64
	Len      int  // the length of an Array, or the most a Slice or String holds
	WrapAxis int  // 1 to 3 if a Float wraps round with that axis of the world
	Hold     bool // a neutral input keeps this value
	Elem     *Type
	Fields   []Field

	flat bool // it holds no pointer, so its bytes can be copied and cleared without reflection
}

// A Field is one member of a Struct.
type Field struct {
	Name     string
	Offset   uintptr
	Audience Audience
	Type     *Type
}

// IsRotation reports whether the type is a quaternion.
func (t *Type) IsRotation() bool { return t.Go == reflect.TypeFor[geom.Quat]() }

// New allocates a zero value.
func (t *Type) New() unsafe.Pointer { return reflect.New(t.Go).UnsafePointer() }

// Zero clears the value at p.
func (t *Type) Zero(p unsafe.Pointer) {
	if t.flat {
		clear(t.bytes(p))
	} else {
		t.value(p).SetZero()
	}
}

func (t *Type) bytes(p unsafe.Pointer) []byte { return unsafe.Slice((*byte)(p), t.Size) }

func (t *Type) value(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.Go, p).Elem() }

// Assign is Go's assignment, so the two values share their slices.
func (t *Type) Assign(dst, src unsafe.Pointer) {
	if t.flat {
		copy(t.bytes(dst), t.bytes(src))
	} else {
		t.value(dst).Set(t.value(src))
	}
}

// Copy makes the value at dst equal to the one at src, with slices of its own.
func (t *Type) Copy(dst, src unsafe.Pointer) {
	t.Assign(dst, src)
	t.unshare(dst)
}

func (t *Type) unshare(p unsafe.Pointer) {
	if t.flat {
		return
	}
	if t.Class == Slice {
		old := reflect.ValueOf(t.value(p).Interface())
		t.Resize(p, old.Len())
		reflect.Copy(t.value(p), old)
	}
	for _, f := range t.Fields {
		f.Type.unshare(unsafe.Add(p, f.Offset))
	}
	if t.Elem != nil && t.Elem.Class >= Struct {
		for i := range t.Count(p) {
			t.Elem.unshare(t.Index(p, i))
		}
	}
}

// Count returns how many elements the Array or Slice at p has.
func (t *Type) Count(p unsafe.Pointer) int {
	if t.Class == Array {
		return t.Len
	}
	return len(*(*[]byte)(p))
}

// Index returns the address of element i of the Array or Slice at p.
func (t *Type) Index(p unsafe.Pointer, i int) unsafe.Pointer {
	if t.Class == Slice {
		p = unsafe.Pointer(unsafe.SliceData(*(*[]byte)(p)))
	}
	return unsafe.Add(p, uintptr(i)*t.Elem.Size)
}

// Resize gives the Slice at p fresh storage for n zero elements.
func (t *Type) Resize(p unsafe.Pointer, n int) {
	if n == 0 {
		t.Zero(p)
		return
	}
	t.value(p).Set(reflect.MakeSlice(t.Go, n, n))
}

// Integer reads the Bool, Int, Uint or Ref at p.
func (t *Type) Integer(p unsafe.Pointer) int64 {
	signed := t.Class == Int
	switch {
	case t.Size == 8:
		return *(*int64)(p)
	case t.Size == 1 && signed:
		return int64(*(*int8)(p))
	case t.Size == 1:
		return int64(*(*uint8)(p))
	case t.Size == 2 && signed:
		return int64(*(*int16)(p))
	case t.Size == 2:
		return int64(*(*uint16)(p))
	case signed:
		return int64(*(*int32)(p))
	default:
		return int64(*(*uint32)(p))
	}
}

// SetInteger writes the Bool, Int, Uint or Ref at p.
func (t *Type) SetInteger(p unsafe.Pointer, v int64) {
	switch {
	case t.Class == Bool:
		*(*bool)(p) = v != 0
	case t.Size == 8:
		*(*int64)(p) = v
	case t.Size == 1:
		*(*int8)(p) = int8(v)
	case t.Size == 2:
		*(*int16)(p) = int16(v)
	default:
		*(*int32)(p) = int32(v)
	}
}

// Number reads any numeric value at p as a float.
func (t *Type) Number(p unsafe.Pointer) float64 {
	switch t.Class {
	case Float, Angle:
		return *(*float64)(p)
	case Uint, Ref:
		return float64(uint64(t.Integer(p)))
	default:
		return float64(t.Integer(p))
	}
}
