package schema

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tickwire/tickwire/geom"
)

// A Role is what a declared type is for. Each role has its own rules.
type Role uint8

// The roles.
const (
	StateRole   Role = iota // entities and the room-wide struct
	InputRole               // what a player sends each tick
	PrivateRole             // state that no client is sent
	MessageRole             // events, calls and level data
)

const (
	defaultAngleStep    = 1.0 / 4096
	defaultRotationStep = 1.0 / 1024
	stateStringLen      = 1024
	unboundedLen        = 1 << 24
)

// Of describes the Go type t, or says which field is wrong and how to fix it.
func Of(t reflect.Type, role Role) (*Type, error) {
	path := t.Name()
	if path == "" {
		path = t.String()
	}
	if role != MessageRole && t.Kind() != reflect.Struct {
		return nil, mistake(path, "must be a struct; wrap the value in one")
	}
	if role == PrivateRole {
		return (&declarer{role: StateRole}).describe(t, path, tag{audience: Server})
	}
	return (&declarer{role: role}).describe(t, path, tag{})
}

func mistake(path, problem string) error { return errors.New(path + ": " + problem) }

type declarer struct {
	role Role
	open []reflect.Type // the types being described, outermost first
}

func (d *declarer) describe(goType reflect.Type, path string, tag tag) (*Type, error) {
	if slices.Contains(d.open, goType) {
		return nil, mistake(path, "a type cannot contain itself; make the parts entities and link them by tickwire.ID")
	}
	d.open = append(d.open, goType)
	defer func() { d.open = d.open[:len(d.open)-1] }()

	class, err := classOf(goType, path)
	if err != nil {
		return nil, err
	}
	t := &Type{Class: class, Size: goType.Size(), Go: goType, Path: path}
	switch class {
	case Struct:
		err = d.fields(t, tag)
		t.flat = !slices.ContainsFunc(t.Fields, func(f Field) bool { return !f.Type.flat })
	case Array:
		t.Len = goType.Len()
		t.Elem, err = d.describe(goType.Elem(), path+"[]", tag)
		t.flat = err == nil && t.Elem.flat
	case Slice, String:
		err = d.sequence(t, tag)
	default:
		t.flat, err = true, d.scalar(t, tag)
	}
	return t, err
}

func classOf(t reflect.Type, path string) (Class, error) {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[ID]():
		return Ref, nil
	case t == reflect.TypeFor[geom.Angle]():
		return Angle, nil
	case kind == reflect.Bool:
		return Bool, nil
	case kind >= reflect.Int && kind <= reflect.Int64:
		return Int, nil
	case kind >= reflect.Uint && kind <= reflect.Uint64:
		return Uint, nil
	case kind == reflect.Float64:
		return Float, nil
	case kind == reflect.String:
		return String, nil
	case t.PkgPath() == "time":
		return 0, mistake(path, "rules have no wall clock; store a tick number from World.Tick in an int64")
	case kind == reflect.Struct:
		return Struct, nil
	case kind == reflect.Array:
		return Array, nil
	case kind == reflect.Slice:
		return Slice, nil
	case kind == reflect.Float32:
		return 0, mistake(path, "float32 drifts apart between server and browser; use float64, with a step tag to send fewer bits")
	case kind == reflect.Pointer:
		return 0, mistake(path, "a pointer cannot be sent or saved; store the value, or a tickwire.ID for another entity")
	case kind == reflect.Map:
		return 0, mistake(path, "a map cannot be sent or saved; use a slice of structs, or one entity for each entry")
	default:
		return 0, mistake(path, t.String()+" cannot be sent or saved; use booleans, numbers, strings, structs, arrays or slices")
	}
}

func (d *declarer) fields(t *Type, outer tag) error {
	if t.IsRotation() {
		if d.role == InputRole {
			return mistake(t.Path, "an input cannot hold a rotation; send yaw and pitch as geom.Angle")
		}
		if outer.hasMin, outer.hasMax = false, false; outer.step == 0 || outer.step > 0.25 {
			outer.step = defaultRotationStep
		}
	}
	for i := range t.Go.NumField() {
		member := t.Go.Field(i)
		path := t.Path + "." + member.Name
		tag, err := parseTag(member, path, outer)
		if err != nil {
			return err
		}
		if tag.audience == Owner && d.role != StateRole || tag.audience == Server && d.role == InputRole {
			return mistake(path, "only a field of an entity can be kept from clients; remove the tag")
		}
		if !member.IsExported() && tag.audience != Server {
			return mistake(path, "is not exported; capitalise it, or tag it `net:\"-\"` to keep it on the server")
		}
		if tag.wrap && isVector(t.Go) {
			tag.wrapAxis = i + 1
		}
		fieldType, err := d.describe(member.Type, path, tag)
		if err != nil {
			return err
		}
		for _, other := range t.Fields {
			if tag.audience != Server && other.Audience != Server && Camel(other.Name) == Camel(member.Name) {
				return mistake(path, "has the same name in TypeScript as "+other.Name+"; rename one")
			}
		}
		t.Fields = append(t.Fields, Field{member.Name, member.Offset, tag.audience, fieldType})
	}
	return nil
}

func (d *declarer) sequence(t *Type, tag tag) (err error) {
	sentAsState := d.role == StateRole && tag.audience != Server
	switch t.Len = tag.length; {
	case d.role == InputRole:
		return mistake(t.Path, "an input has a fixed size; send text and lists in an event or a call")
	case t.Len > 0:
	case !sentAsState:
		t.Len = unboundedLen
	case t.Class == String:
		t.Len = stateStringLen
	default:
		return mistake(t.Path, "a slice that clients receive needs a bound; add `net:\"len=N\"`")
	}
	if t.Class == String {
		return nil
	}
	tag.length = 0
	if t.Elem, err = d.describe(t.Go.Elem(), t.Path+"[]", tag); err != nil {
		return err
	}
	if t.Elem.leastBits(tag.audience) == 0 {
		return mistake(t.Path, "its elements hold nothing to send; use a count instead")
	}
	return nil
}

func (d *declarer) scalar(t *Type, tag tag) error {
	t.Hold = tag.hold || t.Class == Angle
	switch t.Class {
	case Bool, Ref:
		return nil
	case Angle:
		if t.Step = tag.step; t.Step == 0 {
			t.Step = defaultAngleStep
		}
		if t.Step > 0.5 {
			return mistake(t.Path, "an angle's step is a share of a full turn; write it like step=1/1024")
		}
		return nil
	case Float:
		if t.Step, t.WrapAxis = tag.step, tag.wrapAxis; t.Step == 0 {
			t.Step = FineStep
		}
	}
	t.Ranged, t.Min, t.Max = tag.hasMin || tag.hasMax, tag.min, tag.max
	if d.role == InputRole && (!tag.hasMin || !tag.hasMax) {
		return mistake(t.Path, "a number in an input needs a range, or a player could send anything; add `net:\"min=A,max=B\"`")
	}
	lowest, highest := t.limits()
	if !tag.hasMin {
		t.Min = lowest
	}
	if !tag.hasMax {
		t.Max = highest
	}
	if t.Min < lowest || t.Max > highest || t.Min > t.Max {
		return mistake(t.Path, "needs min at most max, and both between "+number(lowest)+" and "+number(highest))
	}
	if q := t.Quantizer(Drawn); q.Lo > q.Hi {
		return mistake(t.Path, "no multiple of its step lies in its range; use a finer step or a wider range")
	}
	return nil
}

// limits returns the widest range that a number of this type can declare.
func (t *Type) limits() (lowest, highest float64) {
	width := min(8*t.Size, 54) // beyond 2^53, a float64 cannot state the bound
	switch t.Class {
	case Float:
		return -maxFloat, maxFloat
	case Int:
		return -float64(int64(1) << (width - 1)), float64(int64(1)<<(width-1) - 1)
	default:
		return 0, float64(int64(1)<<min(width, 53) - 1)
	}
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// Camel returns a field's name in TypeScript: "Pos" is "pos", "HP" is "hp", "HPMax" is "hpMax".
func Camel(name string) string {
	letters := []rune(name)
	capitals := 0
	for capitals < len(letters) && unicode.IsUpper(letters[capitals]) {
		capitals++
	}
	if capitals > 1 && capitals < len(letters) && unicode.IsLower(letters[capitals]) && name[capitals:] != "s" {
		capitals--
	}
	return strings.ToLower(string(letters[:capitals])) + string(letters[capitals:])
}
