package page

import (
	"fmt"
	"slices"
)

// A field is one labelled input of a form. After a mistake, it has what was typed, and the error if
// that is about it. Two forms on a page should therefore not share the name of a field.
//
// A template makes one with a pipeline, and draws it with the template "field":
//
//	{{template "field" field "due" "Due date" | kind "date" | initial .Due | hint "Leave it empty for none." | required}}
//	{{template "field" field "count" "Which game counts" | option "best" "The best" | option "first" "The first"}}
//
// The kind is an input's type, "textarea", "radio", or "files" for several files. With options, the
// default is "select". A file's kind may have accept ".csv,.xlsx", and any kind autocomplete "username".
// A field that edits a stored value has stored in place of initial: see [Request.Changed].
// For a list of options, use a variable: {{range .All}}{{$f = option .ID .Name $f}}{{end}}.
type field struct {
	ID, Name, Label, Kind, Hint, Autocomplete, Accept, Error string
	Required, IsStored                                       bool
	Options                                                  []option

	initial string
	// typed and sentWas are nil unless the field is being drawn again after a mistake.
	typed, sentWas []string
}

type option struct{ Value, Label string }

// mistakeID is the id of the field that has a mistake.
const mistakeID = "field-with-mistake"

// A fieldMaker makes the fields of one page, each with an id of its own.
type fieldMaker struct {
	request *Request
	made    int
}

func (m *fieldMaker) newField(name, label string) field {
	m.made++
	f := field{ID: fmt.Sprintf("field-%s-%d", name, m.made), Name: name, Label: label, Kind: "text", Autocomplete: "off"}
	if mistake := m.request.mistake; mistake != nil {
		f.typed, f.sentWas = m.request.Values(name), m.request.Values(wasPrefix+name)
		if mistake.Field == name && mistake.Label == "" {
			f.ID, f.Error, mistake.Label = mistakeID, mistake.Message.Error(), label
		}
	}
	return f
}

// Value returns what the field holds. A pass is never sent back.
func (f field) Value() string {
	if len(f.typed) > 0 && f.Kind != "password" {
		return f.typed[0]
	}
	return f.initial
}

// Checked reports whether a checkbox is ticked.
func (f field) Checked() bool {
	if len(f.typed) > 0 {
		return slices.Contains(f.typed, "on")
	}
	return f.initial == "true"
}

func withKind(kind string, f field) field {
	f.Kind = kind
	return f
}

func withHint(hint string, f field) field {
	f.Hint = hint
	return f
}

// withInitial takes a string, a number, or a bool for a checkbox.
func withInitial(value any, f field) field {
	f.initial = fmt.Sprint(value)
	return f
}

func withOption(value, label string, f field) field {
	if f.Kind == "text" {
		f.Kind = "select"
	}
	f.Options = append(f.Options, option{value, label})
	return f
}

func withAutocomplete(purpose string, f field) field {
	f.Autocomplete = purpose
	return f
}

func withAccept(endings string, f field) field {
	f.Accept = endings
	return f
}

func asRequired(f field) field {
	f.Required = true
	return f
}
