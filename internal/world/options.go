package world

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/tickwire/tickwire/internal/schema"
)

// Options are the settings that whoever creates a room may choose. They live in a single entity.
type Options struct {
	Kind     *Kind
	Defaults unsafe.Pointer
	Check    func(value unsafe.Pointer) error // may be nil
}

// ParseOptions checks the options that a client asked for. With no data it gives the defaults.
func (g *Game) ParseOptions(data []byte) (unsafe.Pointer, error) {
	o := g.Options
	switch {
	case o == nil && len(data) > 0:
		return nil, errors.New("this game has no options")
	case o == nil:
		return nil, nil
	case len(data) == 0:
		return o.Defaults, nil
	}
	value, ok := o.Kind.Type.UnmarshalFromClient(data)
	if !ok {
		return nil, errors.New("the options are malformed")
	}
	err := o.Kind.Type.Check(value)
	if err == nil && o.Check != nil {
		err = o.Check(value)
	}
	return value, err
}

// EncodeOptions returns what a client sends for options given as a Go value, or as nil for none.
func (g *Game) EncodeOptions(options any) ([]byte, error) {
	switch value := reflect.ValueOf(options); {
	case options == nil:
		return nil, nil
	case g.Options == nil:
		return nil, errors.New("this game has no options")
	case value.Type() != g.Options.Kind.Type.Go:
		return nil, errors.New("the options must be a " + g.Options.Kind.Type.Go.String() + ", not a " + value.Type().String())
	default:
		boxed := reflect.New(value.Type())
		boxed.Elem().Set(value)
		return g.Options.Kind.Type.Marshal(boxed.UnsafePointer(), schema.Sent), nil
	}
}

// CheckDeclaration refuses options that a client could set to anything, and bad defaults.
func (o *Options) CheckDeclaration() (err error) {
	t := o.Kind.Type
	if hidden := t.Hidden(schema.Everyone); len(hidden) > 0 {
		return errors.New(hidden[0].Path + ": clients choose and see every option; remove the tag")
	}
	t.Visit(o.Defaults, schema.Everyone, func(field *schema.Type, _ unsafe.Pointer) {
		if numeric := field.Class >= schema.Int && field.Class <= schema.Float; numeric && !field.Ranged {
			err = errors.New(field.Path + ": a number in the options needs a range, or a player could choose anything; add `net:\"min=A,max=B\"`")
		}
	})
	if err != nil {
		return err
	}
	if err = t.Check(o.Defaults); err != nil {
		return errors.New("in the default options, " + err.Error())
	}
	return nil
}
