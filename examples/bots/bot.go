//go:build ignore

// Explores a maze depth first. Run: go build bot.go && warren bot maze:7 -- ./bot
package main

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"slices"
)

var steps = map[string]image.Point{"n": {0, -1}, "e": {1, 0}, "s": {0, 1}, "w": {-1, 0}}
var opposite = map[string]string{"n": "s", "e": "w", "s": "n", "w": "e"}

func main() {
	var frame struct {
		Status, Event, Side string
		Row, Column         int
		Exits               []string
	}
	visited, wayBack := map[image.Point]bool{}, []string{}
	for in := json.NewDecoder(os.Stdin); in.Decode(&frame) == nil && frame.Status == "playing"; {
		if frame.Event == "start" { // a room's host may change the level
			visited, wayBack = map[image.Point]bool{}, nil
		}
		if frame.Side == "target" { // in a chase, hide and hope
			fmt.Println("stay")
			continue
		}
		here := image.Pt(frame.Column, frame.Row)
		visited[here] = true
		isNew := func(move string) bool { return !visited[here.Add(steps[move])] }
		if i := slices.IndexFunc(frame.Exits, isNew); i >= 0 {
			fmt.Println(frame.Exits[i])
			wayBack = append(wayBack, opposite[frame.Exits[i]])
		} else { // a dead end, so step back
			fmt.Println(wayBack[len(wayBack)-1])
			wayBack = wayBack[:len(wayBack)-1]
		}
	}
}
