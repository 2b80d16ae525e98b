package page

import "strings"

// A form that edits something may have been open while someone else changed that. So it sends back
// what each field held at first, and a handler acts only on the fields that the teacher changed.

// wasPrefix begins the name of the hidden field that has what another held at first.
const wasPrefix = "was-"

// withStored is like withInitial, for a field that [Request.Changed] is asked about.
func withStored(value any, f field) field {
	f = withInitial(value, f)
	f.IsStored = true
	return f
}

// Was returns what the field held when its form was first drawn, as a browser would send it.
func (f field) Was() string {
	switch {
	case len(f.sentWas) > 0:
		return f.sentWas[0]
	case f.Kind != "checkbox":
		return f.initial
	case f.initial == "true":
		return "on"
	}
	return ""
}

// Changed reports whether the form has a field, and it differs from the stored value that it was drawn with.
func (r *Request) Changed(field string) bool {
	sent, was := r.Values(field), r.Values(wasPrefix+field)
	if len(sent) == 0 || len(was) == 0 {
		return len(sent) > 0
	}
	return strings.TrimSpace(sent[len(sent)-1]) != strings.TrimSpace(was[0]) // a ticked box comes after its hidden field
}

// ChangedValue returns a field's value, or nil unless it has [Request.Changed].
func (r *Request) ChangedValue(field string) *string {
	if !r.Changed(field) {
		return nil
	}
	return new(r.Value(field))
}
