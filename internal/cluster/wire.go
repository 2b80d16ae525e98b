package cluster

import (
	"encoding/json"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// The wire types carry values between nodes. Most embed the original type, and shadow
// each field that JSON cannot carry with a field of the same name that it can.

// A wireLevel holds the whole level and not only its name, because the other node may
// have a different version of the level's file.
type wireLevel struct {
	Name   string          `json:",omitzero"`
	Hash   string          `json:",omitzero"`
	Stored json.RawMessage `json:",omitzero"`
}

func encodeLevel(entry catalog.Entry) wireLevel {
	if entry.Level == nil {
		return wireLevel{Name: entry.Name}
	}
	return wireLevel{entry.Name, entry.Hash, entry.Stored()}
}

func (n *Node) decodeLevel(w wireLevel) (entry catalog.Entry, err error) {
	entry, known := n.levels.Get(w.Hash)
	if !known && w.Stored != nil {
		if entry, err = n.games.Restore(w.Name, w.Stored); err != nil {
			return catalog.Entry{}, err
		}
		n.levels.Add(w.Hash, entry)
	}
	entry.Name = w.Name
	return entry, nil
}

type wireCourse struct {
	wireLevel
	Secrecy  room.Secrecy `json:",omitzero"`
	Together bool         `json:",omitzero"`
}

func encodeCourse(course room.Course) wireCourse {
	return wireCourse{encodeLevel(course.Entry), course.Secrecy, course.Together}
}

func (n *Node) decodeCourse(w wireCourse) (room.Course, error) {
	entry, err := n.decodeLevel(w.wireLevel)
	return room.Course{Entry: entry, Secrecy: w.Secrecy, Together: w.Together}, err
}

// A wireGame is a game without its level, which the enclosing message carries once.
type wireGame struct {
	attempt.Record
	Entry struct{} `json:",omitzero"`
}

func (w wireGame) withLevel(level catalog.Entry) attempt.Record {
	if w.ID != "" {
		w.Record.Entry = level
	}
	return w.Record
}

type wireCommand struct {
	room.Command
	Course wireCourse `json:",omitzero"`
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
	Course wireCourse
	Game   wireGame
	Chase  *wireView
}

type wireScene struct {
	room.Scene
	Course wireCourse
	Games  []wireGame
}

type wireView struct {
	games.View
	Board textBoard
}

// textBoard is a board that is stored as one string for each row.
type textBoard []string

func (r textBoard) Size() games.Size            { return games.Size{Rows: len(r), Columns: len(r[0])} }
func (r textBoard) At(p games.Point) games.Cell { return games.Cell(r[p.Row][p.Column]) }

func encodeReply(reply room.Reply) wireReply {
	w := wireReply{Reply: reply}
	if own := reply.Own; own != nil {
		w.Own = &wireOwn{Own: *own, Course: encodeCourse(own.Course), Game: wireGame{Record: own.Game}}
		if own.Chase != nil {
			w.Own.Chase = &wireView{*own.Chase, games.Rows(own.Chase.Board)}
		}
	}
	if scene := reply.Scene; scene.Phase != "" {
		w.Scene = &wireScene{Scene: scene, Course: encodeCourse(scene.Course)}
		for _, game := range scene.Games {
			w.Scene.Games = append(w.Scene.Games, wireGame{Record: game})
		}
	}
	return w
}

func (n *Node) decodeReply(w wireReply) (reply room.Reply, err error) {
	reply = w.Reply
	if own := w.Own; own != nil {
		reply.Own = &own.Own
		reply.Own.Course, err = n.decodeCourse(own.Course)
		reply.Own.Game = own.Game.withLevel(reply.Own.Course.Entry)
		if own.Chase != nil {
			reply.Own.Chase = &own.Chase.View
			reply.Own.Chase.Board = own.Chase.Board
		}
	}
	if scene := w.Scene; scene != nil {
		reply.Scene = scene.Scene
		reply.Scene.Course, err = n.decodeCourse(scene.Course)
		for _, game := range scene.Games {
			reply.Scene.Games = append(reply.Scene.Games, game.withLevel(reply.Scene.Course.Entry))
		}
	}
	return reply, err
}

// A wireSnapshot is the snapshot for players, with only the events that the mirror
// does not have yet.
type wireSnapshot struct {
	room.Snapshot
	Crowds []wireCrowd
	// Revealed holds the crowds that watchers see. It is nil if they see what players do.
	Revealed []wireCrowd
}

type wireCrowd struct {
	At      games.Point
	Players []int
}

func encodeSnapshot(from room.Link, afterEvent uint64) *wireSnapshot {
	forWatchers, forPlayers := from.Snapshot(true), from.Snapshot(false)
	for forWatchers.Seq != forPlayers.Seq { // a tick came between the two reads
		forWatchers, forPlayers = from.Snapshot(true), from.Snapshot(false)
	}
	w := &wireSnapshot{Snapshot: *forPlayers, Crowds: encodeCrowds(forPlayers.Crowds)}
	if forWatchers != forPlayers {
		w.Revealed = encodeCrowds(forWatchers.Crowds)
	}
	for len(w.Events) > 0 && w.Events[0].Seq <= afterEvent {
		w.Events = w.Events[1:]
	}
	return w
}

// decode returns both snapshots, given the events that the mirror had before.
func (w *wireSnapshot) decode(events []room.Event) (forPlayers, forWatchers *room.Snapshot) {
	forPlayers = &w.Snapshot
	events = append(events, w.Events...)
	forPlayers.Events, forPlayers.Crowds = events[max(len(events)-room.MaxEvents, 0):], decodeCrowds(w.Crowds)
	if w.Revealed == nil {
		return forPlayers, forPlayers
	}
	forWatchers = new(*forPlayers)
	forWatchers.Crowds = decodeCrowds(w.Revealed)
	return forPlayers, forWatchers
}

// Nil crowds mean that positions are hidden, so encoding and decoding keep nil apart from empty.

func encodeCrowds(crowds map[games.Point][]int) []wireCrowd {
	if crowds == nil {
		return nil
	}
	encoded := make([]wireCrowd, 0, len(crowds))
	for at, players := range crowds {
		encoded = append(encoded, wireCrowd{at, players})
	}
	return encoded
}

func decodeCrowds(encoded []wireCrowd) map[games.Point][]int {
	if encoded == nil {
		return nil
	}
	crowds := make(map[games.Point][]int, len(encoded))
	for _, crowd := range encoded {
		crowds[crowd.At] = crowd.Players
	}
	return crowds
}
