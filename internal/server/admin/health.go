package admin

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

// CheckHealth asks a running server for /healthz, at its metrics address. The
// container's health check uses it, because the image has no other HTTP client.
func CheckHealth(out io.Writer, address string) error {
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + address + "/healthz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %s", response.Status)
	}
	_, err = fmt.Fprintln(out, "ok")
	return err
}
