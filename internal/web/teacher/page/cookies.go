package page

import (
	"encoding/base64"
	"net/http"
	"time"

	"warren/internal/web"
)

// LoginCookie is the name of the cookie that holds a teacher's token.
const LoginCookie = "warren-teacher"

const (
	// messageCookie carries a message across a redirect.
	messageCookie   = "warren-message"
	messageLifetime = time.Minute
	// maxMessage is in characters, and keeps the cookie within the 4,096 bytes that browsers store.
	maxMessage = 700
	// liveHeader marks a request by live.js, which must leave a message for the page that the teacher opens.
	liveHeader = "Warren-Live"
)

// Token returns the token that the browser sent, if any.
func (r *Request) Token() string { return r.cookie(LoginCookie) }

// KeepToken has the browser send a token from now on, for as long as its lifetime.
func (r *Request) KeepToken(token string, lifetime time.Duration) {
	r.setCookie(LoginCookie, token, lifetime)
}

// ForgetToken has the browser delete its token.
func (r *Request) ForgetToken() { r.deleteCookie(LoginCookie) }

func (r *Request) leaveMessage(message string) {
	r.setCookie(messageCookie, base64.RawURLEncoding.EncodeToString([]byte(shorten(message, maxMessage))), messageLifetime)
}

// takeMessage returns the message that the last request left, if any, and deletes it.
func (r *Request) takeMessage() string {
	encoded := r.cookie(messageCookie)
	if encoded == "" || r.HTTP.Header.Get(liveHeader) != "" {
		return ""
	}
	r.deleteCookie(messageCookie)
	message, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return ""
	}
	return string(message)
}

func (r *Request) cookie(name string) string {
	cookie, err := r.HTTP.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (r *Request) deleteCookie(name string) { r.setCookie(name, "", -time.Second) }

// setCookie sets a cookie that scripts cannot read, and that goes only to the teachers' pages.
func (r *Request) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(r.Writer, &http.Cookie{
		Name: name, Value: value, Path: r.URL(), MaxAge: int(lifetime / time.Second),
		HttpOnly: true, Secure: r.privacy == web.Encrypted, SameSite: http.SameSiteLaxMode,
	})
}
