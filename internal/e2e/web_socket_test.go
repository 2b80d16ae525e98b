package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
)

func TestASocketIsRefusedToAnotherOrigin(t *testing.T) {
	site := startServer(t).site()
	for origin, want := range map[string]int{
		site: http.StatusSwitchingProtocols, "http://example.org": http.StatusForbidden,
		"http://127.0.0.1:1": http.StatusForbidden, "null": http.StatusForbidden,
	} {
		_, status := dialWebSocket(t, nil, site, origin)
		assertEqual(t, "the status for "+origin, status, want)
	}
}

func TestEveryWebAnswerHasTheStrictPolicy(t *testing.T) {
	site := startServer(t).site()
	for path, want := range map[string]int{"/": 200, "/join/CDHJ": 200, "/assets/play.js": 200, "/nowhere": 404} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site+path, http.NoBody)
		playtest.Check(t, err)
		response, err := http.DefaultClient.Do(request)
		playtest.Check(t, err)
		response.Body.Close()
		assertEqual(t, "the status of "+path, response.StatusCode, want)
		policy := response.Header.Get("Content-Security-Policy")
		assertEqual(t, "whether all is forbidden by default", strings.HasPrefix(policy, "default-src 'none';"), true)
		assertLacks(t, policy, "unsafe", "*", "http")
	}
}

func TestAGameIsWonBehindATLSProxy(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	defer proxy.Close()
	public := "https://" + proxy.Listener.Addr().String()
	server := startServer(t, "--public-host", public)
	inner, err := url.Parse(server.site())
	playtest.Check(t, err)
	proxy.Config.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(inner) }}
	proxy.StartTLS()

	socketPlayer(t, proxy.Client(), public, "").Enter("play maze1", maze1Solution).Expect("won in 6 moves")
	_, status := dialWebSocket(t, proxy.Client(), public, "https://example.org")
	assertEqual(t, "the status for another origin", status, http.StatusForbidden)
}

func TestBrowsersShareTheLimitOnConnections(t *testing.T) {
	server := startServer(t, "--max-connections=2")
	server.pipe()
	socketPlayer(t, nil, server.site(), "").Expect("Type a number")
	playtest.Telnet(t, server.listening["Web"]).Expect("503 Service Unavailable", gate.FullMessage)
}

func TestANewPassEndsABrowsersToken(t *testing.T) {
	server := startServer(t)
	p := socketPlayer(t, nil, server.site(), "")
	p.Enter("name Ann").Expect(`{"token":"Ann `)
	var token string
	playtest.Check(t, json.Unmarshal([]byte(`"Ann `+p.Expect(`"`)), &token))
	socketPlayer(t, nil, server.site(), token).Enter("name Bob").Expect("You are Ann already")
	socketPlayer(t, nil, server.site(), token+"0").Expect("no longer remembers you")

	server.teach("reset Ann")
	socketPlayer(t, nil, server.site(), token).See(`{"token":""}`, "no longer remembers you", "a guest")
}

func TestABrowserHasNoTeachersCommands(t *testing.T) {
	server := startServer(t)
	server.teacher()
	p := socketPlayer(t, nil, server.site(), "")
	for _, command := range teacherCommands {
		p.Enter(command + " Ann").Expect(notATeacher)
	}
}
