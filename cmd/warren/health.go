package main

import (
	"errors"
	"fmt"
	"net/http"
	"time"
)

// healthCommand is the container's health check, which has no other program to use.
type healthCommand struct {
	Metrics address `required:"" env:"WARREN_METRICS" placeholder:"ADDR" help:"The server's --metrics address."`
}

func (c *healthCommand) Run() error {
	if c.Metrics == off {
		return errors.New("the server's --metrics is off, so it has no health check")
	}
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + string(c.Metrics) + "/healthz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %s", response.Status)
	}
	_, err = fmt.Println("ok")
	return err
}
