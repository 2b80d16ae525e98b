package page

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"warren/internal/text/accents"
)

// A Part is the part of a long list that a request asks for, with "find" and "page". The template
// "pages" draws its links, and "search" a form whose label is the dot.
type Part[T any] struct {
	Items []T
	// First and Last number the items, from 1, among the Found ones that match the search.
	First, Last, Found int
	// Here, Previous and Next are queries, with their question marks. The last two may be empty.
	Here, Previous, Next string
}

// PartOf searches a list by each item's text, and returns one page of what it finds.
func PartOf[T any](r *Request, all []T, perPage int, textOf func(T) string) Part[T] {
	search := r.Value("find")
	wanted := accents.Fold(search)
	found := slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !strings.Contains(accents.Fold(textOf(item)), wanted) })

	lastPage := max(1, (len(found)+perPage-1)/perPage)
	number, _ := strconv.Atoi(r.Value("page")) // anything but a number means the first
	number = min(max(number, 1), lastPage)
	queryFor := func(number int) string {
		if number < 1 || number > lastPage {
			return ""
		}
		return "?" + url.Values{"find": {search}, "page": {strconv.Itoa(number)}}.Encode()
	}
	start, end := (number-1)*perPage, min(number*perPage, len(found))
	return Part[T]{
		Items: found[start:end], First: start + 1, Last: end, Found: len(found),
		Here: queryFor(number), Previous: queryFor(number - 1), Next: queryFor(number + 1),
	}
}
