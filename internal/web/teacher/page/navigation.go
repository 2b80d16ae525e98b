package page

import "strings"

// A link is an entry in one of the layout's two rows of navigation.
type link struct {
	Label, URL string
	Current    bool
}

// sections returns the links that every page has, once a teacher has logged in.
func (r *Request) sections() []link {
	if !r.Actor.IsTeacher() {
		return nil
	}
	links := []link{{Label: "Classes", URL: r.URL()}, {Label: "Lesson", URL: r.URL("lesson")}, {Label: "Levels", URL: r.URL("levels")}}
	if r.Actor.IsAdministrator() {
		links = append(links, link{Label: "Teachers", URL: r.URL("teachers")})
	}
	return r.markCurrent(append(links, link{Label: "Account", URL: r.URL("account")}))
}

// classSections returns the links between the pages of the request's class, if it has one.
func (r *Request) classSections() []link {
	if r.Class.ID == "" {
		return nil
	}
	return r.markCurrent([]link{
		{Label: "Students", URL: r.ClassURL()},
		{Label: "Assignments", URL: r.ClassURL("assignments")},
		{Label: "Marks", URL: r.ClassURL("marks")},
		{Label: "Lesson", URL: r.ClassURL("lesson")},
		{Label: "Settings", URL: r.ClassURL("settings")},
	})
}

// markCurrent marks the link that the request is at or below. That is the first, if it is no other.
func (r *Request) markCurrent(links []link) []link {
	here, current := r.SiteURL(r.HTTP.URL.EscapedPath())+"/", 0
	for i, link := range links {
		if strings.HasPrefix(here, link.URL+"/") {
			current = i
		}
	}
	links[current].Current = true
	return links
}
