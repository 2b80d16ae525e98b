package room

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"warren/internal/store"
	"warren/internal/store/savedrooms"
)

const (
	// saveInterval limits how much of a round a crash can lose.
	saveInterval = time.Second
	// savedFor is how long a saved room waits for a server to take it up. A room that is open
	// is saved every refreshInterval even if it has not changed, so it never gets that old.
	savedFor        = 24 * time.Hour
	refreshInterval = time.Hour
	// parallelSaves is how many rooms are written at once. Each write waits for the disk.
	parallelSaves = 8
)

// A saver is the part of a hub that writes its rooms to the disk. It reads them under
// their locks, but a room never waits for a write.
type saver struct {
	folder   savedrooms.Folder
	store    *store.Store
	log      *slog.Logger
	warnings *rate.Sometimes

	mu sync.Mutex // guards files, and is held while rooms are written; take it before a room's lock
	// files has an entry for each room that may have a file, by its code.
	files map[string]*savedFile
}

// A savedFile says which snapshot of which room was written last, and when.
type savedFile struct {
	room *room
	seq  uint64
	at   time.Time
}

func newSaver(options HubOptions) saver {
	return saver{
		folder: options.Saved, store: options.Store, log: options.Log,
		warnings: &rate.Sometimes{Interval: time.Minute}, files: map[string]*savedFile{},
	}
}

// Restore takes up the saved rooms whose codes belong to this node. Call it before anyone
// connects. A room that cannot be read is logged and left out.
func (h *Hub) Restore() error {
	if err := h.saver.folder.DeleteOlderThan(savedFor); err != nil {
		return err
	}
	codes, err := h.saver.folder.Codes()
	for _, code := range codes {
		if len(code) != codeLength || !h.owns(code) {
			continue
		}
		if err := h.takeUp(code); err != nil {
			h.saver.log.Error("cannot restore a room", "room", code, "cause", err)
		}
	}
	return err
}

func (h *Hub) takeUp(code string) error {
	saved, err := h.saver.read(code)
	if err != nil {
		return err
	}
	if err := h.saver.addEndings(saved); err != nil {
		h.saver.log.Warn("cannot check a restored room's games against the database", "room", code, "cause", err)
	}
	r, err := h.restoreRoom(code, saved)
	if err != nil {
		return err
	}
	h.saver.files[code] = &savedFile{}
	h.add(r)
	r.run()
	return nil
}

func (s *saver) read(code string) (saved savedRoom, err error) {
	data, err := s.folder.Read(code)
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err == nil && saved.Format != savedFormat {
		err = fmt.Errorf("it is in format %d, and this release reads format %d", saved.Format, savedFormat)
	}
	return saved, err
}

// addEndings gives each of a saved race's games the ending that the database has for it, if any. A
// result is stored at once, so a crash can leave the room's file without a win that was announced.
func (s *saver) addEndings(saved savedRoom) error {
	if s.store == nil || !saved.Phase.Underway() {
		return nil
	}
	if saved.Team != nil {
		return s.addTeamEnding(saved.Team)
	}
	for i, game := range saved.Games {
		if journal, err := s.store.EndedJournal(context.Background(), game.ID); err == nil {
			saved.Games[i].Journal = journal
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// KeepSaved saves the rooms as they change, until ctx ends.
func (h *Hub) KeepSaved(ctx context.Context) {
	for saves, sweeps := time.Tick(saveInterval), time.Tick(refreshInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-saves:
			h.save()
		case <-sweeps:
			h.saver.warn(h.saver.folder.DeleteOlderThan(savedFor))
		}
	}
}

// save writes the rooms that have changed, and deletes the files of those that have closed.
// Whatever fails is tried again by the next call.
func (h *Hub) save() {
	s := &h.saver
	s.mu.Lock()
	defer s.mu.Unlock()
	open := map[string]bool{}
	var writes errgroup.Group
	writes.SetLimit(parallelSaves)
	for _, r := range h.all() {
		if r.Snapshot(false).Settings.Meeting != "" {
			continue
		}
		open[r.code] = true
		if s.files[r.code] == nil {
			s.files[r.code] = &savedFile{}
		}
		if file := s.files[r.code]; file.isOutOfDate(r) {
			writes.Go(func() error { return s.write(r, file) })
		}
	}
	s.warn(writes.Wait())
	for code := range s.files {
		if open[code] {
			continue
		}
		if err := s.folder.Delete(code); err != nil {
			s.warn(err)
		} else {
			delete(s.files, code)
		}
	}
}

func (f *savedFile) isOutOfDate(r *room) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return f.room != r || f.seq != r.seq || r.changed || time.Since(f.at) > refreshInterval
}

func (s *saver) write(r *room, file *savedFile) error {
	r.mu.Lock()
	saved, level := r.copyForSaving()
	written := savedFile{room: r, seq: r.seq, at: time.Now()}
	r.mu.Unlock()

	if level.Level != nil {
		saved.Level = level.Stored()
	}
	data, err := json.Marshal(saved)
	if err == nil {
		err = s.folder.Write(r.code, data)
	}
	if err == nil {
		*file = written
	}
	return err
}

func (s *saver) warn(err error) {
	if err != nil {
		s.warnings.Do(func() {
			s.log.Error("cannot save the rooms, so a restart would lose their latest changes", "cause", err)
		})
	}
}

// Suspend stops every room on this node as it stands, and saves it. Call it as the server
// begins to stop, before its sessions end, so that their ending changes nothing.
func (h *Hub) Suspend() {
	h.stopping.Store(true)
	for _, r := range h.all() {
		r.suspend()
	}
	h.save()
}

func (r *room) suspend() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.suspended {
		return
	}
	if r.pausedAt.IsZero() {
		r.pausedAt = time.Now()
	}
	r.suspended, r.changed = true, false
	r.seq++ // no tick will do this, and the saver must see one more change
}

// Close suspends the rooms, and tells whoever still follows them that they are out of reach.
func (h *Hub) Close() {
	h.Suspend()
	for _, r := range h.all() {
		r.mu.Lock()
		r.closed = true
		r.ticker.Stop()
		r.publish()
		r.mu.Unlock()
	}
}
