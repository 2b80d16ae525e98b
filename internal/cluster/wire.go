package cluster

import (
	"encoding/json"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/mazes"
)

// These types carry values between nodes. Each embeds its original, and hides
// the fields that JSON cannot carry behind others of the same name.

// A wireLevel goes whole, since the other node's copy of its file may differ.
type wireLevel struct {
	Name   string          `json:",omitzero"`
	Hash   string          `json:",omitzero"`
	Stored json.RawMessage `json:",omitzero"`
}

func sendLevel(entry mazes.Entry) wireLevel {
	if entry.Level == nil {
		return wireLevel{Name: entry.Name}
	}
	return wireLevel{entry.Name, entry.Hash, entry.Stored()}
}

func (n *Node) level(w wireLevel) (entry mazes.Entry, err error) {
	entry, known := n.levels.Get(w.Hash)
	if !known && w.Stored != nil {
		if entry, err = mazes.Restore(w.Name, w.Stored); err != nil {
			return mazes.Entry{}, err
		}
		n.levels.Add(w.Hash, entry)
	}
	entry.Name = w.Name
	return entry, nil
}

// A wireGame leaves its level to the message around it.
type wireGame struct {
	attempt.Record
	Entry struct{} `json:",omitzero"`
}

func (w wireGame) on(level mazes.Entry) attempt.Record {
	if w.ID != "" {
		w.Record.Entry = level
	}
	return w.Record
}

type wireCommand struct {
	room.Command
	Course wireLevel `json:",omitzero"`
	// Visitor is the ID of the mirror that asks.
	Visitor string
}

type wireReply struct {
	room.Reply
	Own   *wireOwn   `json:",omitzero"`
	Scene *wireScene `json:",omitzero"`
}

type wireOwn struct {
	room.Own
	Course wireLevel
	Game   wireGame
	Chase  *wireView
}

type wireScene struct {
	room.Scene
	Course wireLevel
	Games  []wireGame
}

type wireView struct {
	games.View
	Board rows
}

// rows are a board as it was spelled out.
type rows []string

func (r rows) Size() games.Size            { return games.Size{Rows: len(r), Columns: len(r[0])} }
func (r rows) At(p games.Point) games.Cell { return games.Cell(r[p.Row][p.Column]) }

func sendReply(reply room.Reply) wireReply {
	w := wireReply{Reply: reply}
	if own := reply.Own; own != nil {
		w.Own = &wireOwn{Own: *own, Course: sendLevel(own.Course.Entry), Game: wireGame{Record: own.Game}}
		if own.Chase != nil {
			w.Own.Chase = &wireView{*own.Chase, games.Rows(own.Chase.Board)}
		}
	}
	if scene := reply.Scene; scene.Phase != "" {
		w.Scene = &wireScene{Scene: scene, Course: sendLevel(scene.Course.Entry)}
		for _, game := range scene.Games {
			w.Scene.Games = append(w.Scene.Games, wireGame{Record: game})
		}
	}
	return w
}

func (n *Node) reply(w wireReply) (reply room.Reply, err error) {
	reply = w.Reply
	if own := w.Own; own != nil {
		reply.Own = &own.Own
		reply.Own.Course.Entry, err = n.level(own.Course)
		reply.Own.Game = own.Game.on(reply.Own.Course.Entry)
		if own.Chase != nil {
			reply.Own.Chase = &own.Chase.View
			reply.Own.Chase.Board = own.Chase.Board
		}
	}
	if scene := w.Scene; scene != nil {
		reply.Scene = scene.Scene
		reply.Scene.Course.Entry, err = n.level(scene.Course)
		for _, game := range scene.Games {
			reply.Scene.Games = append(reply.Scene.Games, game.on(reply.Scene.Course.Entry))
		}
	}
	return reply, err
}

// A wireSnapshot is the watchers' snapshot, with only the events that are new to the asker.
type wireSnapshot struct {
	room.Snapshot
	Crowds []wireCrowd
	// Open is set if the players may know the crowds too.
	Open bool
}

type wireCrowd struct {
	At      games.Point
	Players []int
}

func sendSnapshot(from room.Link, afterEvent uint64) *wireSnapshot {
	watched, played := from.Snapshot(true), from.Snapshot(false)
	for watched.Seq != played.Seq { // a tick came between
		watched, played = from.Snapshot(true), from.Snapshot(false)
	}
	w := &wireSnapshot{Snapshot: *watched, Open: played.Crowds != nil}
	for len(w.Events) > 0 && w.Events[0].Seq <= afterEvent {
		w.Events = w.Events[1:]
	}
	if watched.Crowds != nil {
		w.Crowds = make([]wireCrowd, 0, len(watched.Crowds))
	}
	for at, players := range watched.Crowds {
		w.Crowds = append(w.Crowds, wireCrowd{at, players})
	}
	return w
}

// after gives the snapshots that follow on from these events.
func (w *wireSnapshot) after(events []room.Event) (played, watched *room.Snapshot) {
	watched = &w.Snapshot
	events = append(events, w.Events...)
	watched.Events = events[max(len(events)-room.MaxEvents, 0):]
	played = new(*watched)
	if w.Crowds != nil {
		watched.Crowds = make(map[games.Point][]int, len(w.Crowds))
	}
	for _, crowd := range w.Crowds {
		watched.Crowds[crowd.At] = crowd.Players
	}
	if w.Open {
		played = watched
	}
	return played, watched
}
