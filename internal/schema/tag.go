package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwire/tickwire/geom"
)

// A tag is the `net` options in force at a field: its own, on top of those of the fields round it.
type tag struct {
	audience       Audience
	step           float64
	min, max       float64
	hasMin, hasMax bool
	length         int
	wrap           bool
	wrapAxis       int
	hold           bool
}

func parseTag(field reflect.StructField, path string, t tag) (tag, error) {
	text, found := field.Tag.Lookup("net")
	if !found && strings.Contains(string(field.Tag), "net:") {
		return t, mistake(path, "its tag is malformed; write it like `net:\"owner,step=1/16\"`")
	}
	for option := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(option, "=")
		key = strings.ToLower(strings.TrimSpace(key))
		if key == "" && !hasValue {
			continue
		}
		if problem := t.set(field.Type, key, value, hasValue); problem != "" {
			return t, mistake(path, "in its tag, "+strconv.Quote(strings.TrimSpace(option))+" "+problem)
		}
	}
	return t, nil
}

// set applies one option to a field of type on, and returns what is wrong with it, if anything.
func (t *tag) set(on reflect.Type, key, value string, hasValue bool) (problem string) {
	takesValue := slices.Contains([]string{"step", "min", "max", "len"}, key)
	if !takesValue && !slices.Contains([]string{"-", "owner", "wrap", "hold"}, key) {
		return "is unknown; the options are step, min, max, len, wrap, hold, owner and -"
	}
	v, isNumber := fraction(value)
	if takesValue && !isNumber {
		return "needs a number, such as " + key + "=16"
	}
	if !takesValue && hasValue {
		return "takes no value; write " + key + " alone"
	}
	switch key {
	case "-":
		t.audience = Server
	case "owner":
		t.audience = max(t.audience, Owner)
	case "hold":
		t.hold = true
	case "wrap":
		t.wrap = true
		if !contains(on, isVector) {
			return "applies only to a geom.Vec2 or geom.Vec3; remove it"
		}
	case "step":
		t.step = v
		if !contains(on, isFloat) {
			return "applies only to floats and angles; remove it"
		}
		if v < FineStep {
			return "is too fine; the finest step is 1/65536"
		}
	case "len":
		t.length = int(min(v, unboundedLen))
		if !contains(on, isSequence) {
			return "applies only to slices and strings; remove it"
		}
		if v < 1 || v != float64(t.length) {
			return "must be a whole number from 1 to " + strconv.Itoa(unboundedLen)
		}
	case "min":
		t.min, t.hasMin = v, true
	case "max":
		t.max, t.hasMax = v, true
	}
	if (key == "min" || key == "max") && !contains(on, hasRange) {
		return "applies only to integers and floats; to bound a slice or a string, use len"
	}
	return ""
}

// fraction parses "0.25" or "1/4".
func fraction(text string) (float64, bool) {
	top, bottom, isFraction := strings.Cut(text, "/")
	v, err := strconv.ParseFloat(strings.TrimSpace(top), 64)
	if err == nil && isFraction {
		var divisor float64
		divisor, err = strconv.ParseFloat(strings.TrimSpace(bottom), 64)
		v /= divisor
	}
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// contains reports whether t, or anything inside it, passes the test.
func contains(t reflect.Type, test func(reflect.Type) bool, open ...reflect.Type) bool {
	switch {
	case test(t):
		return true
	case slices.Contains(open, t):
		return false
	case t.Kind() == reflect.Array || t.Kind() == reflect.Slice:
		return contains(t.Elem(), test, append(open, t)...)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if contains(t.Field(i).Type, test, append(open, t)...) {
				return true
			}
		}
	}
	return false
}

func isVector(t reflect.Type) bool {
	return t == reflect.TypeFor[geom.Vec2]() || t == reflect.TypeFor[geom.Vec3]()
}

func isFloat(t reflect.Type) bool {
	return t.Kind() == reflect.Float64 || t.Kind() == reflect.Float32
}

func isSequence(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || t.Kind() == reflect.String
}

func hasRange(t reflect.Type) bool {
	numeric := t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64
	return numeric && t != reflect.TypeFor[geom.Angle]() && t != reflect.TypeFor[ID]()
}
