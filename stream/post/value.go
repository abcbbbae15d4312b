package post

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// A value is a JSON value or a cell. Numbers stay as they were written: a float64 would change a long id.
type value struct {
	text    string // a string's content, or else the JSON
	kind    gjson.Type
	cell    bool
	escaped bool // text is a string's JSON: few of a record's strings are worth decoding
}

func valueOf(v gjson.Result) value {
	switch v.Type {
	case gjson.String:
		return value{text: v.Str, kind: v.Type}
	case gjson.Null:
		return value{}
	}
	return value{text: v.Raw, kind: v.Type}
}

func (v value) unescaped() value {
	if v.escaped {
		return valueOf(gjson.Parse(v.text))
	}
	return v
}

func (v value) isObject() bool { return v.kind == gjson.JSON && v.text[0] == '{' }

// json returns a value as the library has it.
func (v value) json() gjson.Result {
	if v.kind == gjson.String {
		return gjson.Result{Type: v.kind, Str: v.text, Raw: v.text}
	}
	return gjson.Result{Type: v.kind, Raw: v.text}
}

// opened turns a string that holds a dict or a list into JSON.
func (v value) opened() value {
	if v.kind == gjson.String {
		if text, ok := literalAsJSON(v.text); ok {
			return value{text: text, kind: gjson.JSON}
		}
	}
	return v
}

// isMongoType reports whether a key is one in which MongoDB wraps a value, as in {"$numberLong": "1"}.
func isMongoType(key string) bool {
	return strings.HasPrefix(key, "$number") || strings.HasPrefix(key, "$date") || strings.HasPrefix(key, "$oid")
}

func (v value) unwrapped() value {
	for v.isObject() && isMongoType(strings.TrimLeft(v.text[1:], " \t\r\n\"")) {
		_, inner := firstMember(v.json())
		v = valueOf(inner)
	}
	return v
}

// scalar returns a string or a number as it was written.
func scalar(v gjson.Result) string {
	if v.Type == gjson.Number {
		return v.Raw
	}
	return strings.TrimSpace(v.Str)
}

func isTrue(s string) bool {
	switch strings.ToLower(s) {
	case "true", "t", "yes", "1", "1.0":
		return true
	}
	return false
}

func isFalse(s string) bool { return s != "" && !isTrue(s) }

// elements yields an array's elements, or any other value but null as the only one.
func elements(v gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if v.Type == gjson.JSON && v.IsArray() {
			v.ForEach(func(_, element gjson.Result) bool { return yield(element) })
		} else if v.Type != gjson.Null {
			yield(v)
		}
	}
}

// firstMember returns the first key and value of an object, or the first element of an array.
func firstMember(container gjson.Result) (key string, v gjson.Result) {
	for key, v := range container.ForEach {
		return key.Str, v
	}
	return "", v
}

// first returns the value at the first of the paths that is there and not null.
func first(object gjson.Result, paths ...string) gjson.Result {
	if object.IsObject() {
		for _, path := range paths {
			if v := object.Get(path); v.Type != gjson.Null {
				return v
			}
		}
	}
	return gjson.Result{}
}
