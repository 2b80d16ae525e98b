package web

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

func TestPrivacyOf(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("192.0.2.0/28")}
	const here, proxy, stranger = "127.0.0.1:1", "192.0.2.5:1", "192.0.2.99:1"
	for _, c := range []struct {
		peer, address, headers string
		want                   Privacy
	}{
		{here, "http://localhost:2280", "", Local},
		{here, "http://LOCALHOST", "Origin=http://localhost", Local},
		{here, "http://127.0.0.1:2280", "", Local},
		{"[::1]:1", "http://[::1]:2280", "", Local},
		{"[::ffff:127.0.0.1]:1", "http://warren.localhost", "", Local},

		{here, "http://school.example", "", Exposed},
		{here, "http://localhost.example", "", Exposed},
		{here, "http://0.0.0.0", "", Exposed},
		{here, "http://localhost", "X-Forwarded-For=127.0.0.1", Exposed},
		{here, "http://localhost", "X-Forwarded-Host=", Exposed},
		{here, "http://localhost", "Forwarded=for=192.0.2.99", Exposed},
		{here, "http://localhost", "X-Real-IP=192.0.2.99", Exposed},
		{here, "http://localhost", "Via=1.1", Exposed},
		{here, "http://localhost", "Origin=http://school.example", Exposed},
		{here, "http://localhost", "X-Forwarded-Proto=http", Exposed},
		{here, "http://localhost", "X-Forwarded-Proto=https,http", Exposed},
		{here, "http://localhost", "X-Forwarded-Proto=https X-Forwarded-Proto=http", Exposed},
		{here, "http://rebound.example", "X-Forwarded-Proto=https Origin=http://rebound.example", Exposed},
		{proxy, "http://localhost", "", Exposed},
		{stranger, "http://localhost", "", Exposed},
		{stranger, "http://school.example", "X-Forwarded-Proto=https", Exposed},
		{"", "http://localhost", "X-Forwarded-Proto=https", Exposed},

		{stranger, "https://school.example", "", Encrypted},
		{here, "http://school.example", "X-Forwarded-Proto=https", Encrypted},
		{here, "http://127.0.0.1", "X-Forwarded-Proto=https Origin=https://school.example", Encrypted},
		{proxy, "http://school.example", "X-Forwarded-Proto=HTTPS,https X-Forwarded-For=192.0.2.99", Encrypted},
	} {
		r := httptest.NewRequest(http.MethodGet, c.address, nil)
		r.RemoteAddr = c.peer
		for header := range strings.FieldsSeq(c.headers) {
			name, value, _ := strings.Cut(header, "=")
			r.Header.Add(name, value)
		}
		if got := PrivacyOf(r, proxies); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
