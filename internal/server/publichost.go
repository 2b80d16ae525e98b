package server

import (
	"fmt"
	"net/url"
	"strings"

	"warren/internal/web"
)

// A PublicHost says how players reach the server, where that differs from the
// addresses that it listens on. The zero value means that it does not.
type PublicHost struct {
	// Name is the host's name alone. WithPort adds the port of the web pages, if one was given.
	Name, WithPort string
	// Pages is the full address of the web pages. It is empty if only a name was given.
	Pages string
	// Root is the path in Pages.
	Root web.Root
}

// ParsePublicHost reads a host's name, or the address of the web pages. Empty text gives the zero value.
func ParsePublicHost(text string) (PublicHost, error) {
	given := strings.TrimSuffix(text, "/")
	if given == "" {
		return PublicHost{}, nil
	}
	address := given
	if !strings.Contains(given, "://") {
		address = "http://" + given
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") || address != u.Scheme+"://"+u.Host+u.EscapedPath() {
		return PublicHost{}, fmt.Errorf("%q is neither a name such as games.example.org nor an address such as https://example.org/warren", given)
	}
	root, err := web.ParseRoot(u.EscapedPath())
	if err != nil {
		return PublicHost{}, err
	}
	public := PublicHost{Name: u.Hostname(), WithPort: u.Host, Root: root}
	if address == given || u.Port() != "" || root != "" {
		public.Pages = address
	}
	return public, nil
}
