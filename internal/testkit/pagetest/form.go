package pagetest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"warren/internal/testkit/apptest"
	"warren/internal/web/teacher/page"
)

// Submit sends the first of a page's forms that posts to a path, as a browser would. The changes are
// names and values by turns, and take the place of what those fields hold. A checkbox takes "on" or "".
func (b *Browser) Submit(shown Page, path string, changes ...string) Page {
	tb := b.site.tb
	tb.Helper()
	for node := range apptest.Must(html.Parse(strings.NewReader(shown.Body)))(tb).Descendants() {
		action, _ := attribute(node, "action")
		method, _ := attribute(node, "method")
		if node.Data != "form" || method != "post" || cmp.Or(action, page.Prefix+shown.Path) != page.Prefix+path {
			continue
		}
		fields := fieldsOf(node)
		for pair := range slices.Chunk(changes, 2) {
			fields.Set(pair[0], pair[1])
		}
		return b.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(fields.Encode()))
	}
	tb.Fatalf("%s has no form for %s:\n%s", shown.Path, path, shown.Text())
	return Page{}
}

// fieldsOf returns what a form's inputs and text areas hold.
func fieldsOf(form *html.Node) url.Values {
	fields := url.Values{}
	for node := range form.Descendants() {
		name, _ := attribute(node, "name")
		kind, _ := attribute(node, "type")
		value, _ := attribute(node, "value")
		_, checked := attribute(node, "checked")
		switch {
		case node.Data == "textarea" && node.FirstChild != nil:
			fields.Add(name, node.FirstChild.Data)
		case checked:
			fields.Add(name, cmp.Or(value, "on"))
		case name != "" && (node.Data == "input" || node.Data == "textarea") && kind != "checkbox" && kind != "radio":
			fields.Add(name, value)
		}
	}
	return fields
}

func attribute(node *html.Node, name string) (value string, found bool) {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return node.Attr[i].Val, true
	}
	return "", false
}
