package catalog

import (
	"context"
	"io/fs"
	"time"
)

// scanInterval is how often Watch polls the folder. The manual promises that a
// change shows within two seconds, which leaves one second for the scan itself.
// File notifications would be quicker, but network mounts do not send them.
const scanInterval = time.Second

// Watch rescans the folder every second until ctx ends. If a level's file breaks,
// its last good version stays playable. While the folder is missing, all levels do.
func (l *Library) Watch(ctx context.Context) {
	ticker := time.NewTicker(scanInterval)
	defer ticker.Stop()
	missing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := l.Refresh()
		switch {
		case err != nil && !missing:
			l.log.Warn("cannot read the level folder; its levels stay on offer", "cause", err)
		case err == nil && missing:
			l.log.Info("the level folder is back")
		}
		missing = err != nil
	}
}

// Refresh scans the folder at once, and updates the library's levels and problems.
func (l *Library) Refresh() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.withFolder(func(folder fs.FS) error {
		scanned, err := l.scanner.scan(folder, nil)
		if err != nil {
			return err
		}
		l.logNewProblems(scanned)
		playable := make([]*scannedLevel, 0, len(scanned))
		var refused []Report
		for _, r := range scanned {
			if r.playable() {
				playable = append(playable, r)
			}
			if report := r.report(); report.Err != nil {
				refused = append(refused, report)
			}
		}
		l.refused.Store(&refused)
		if current := l.index.Load(); current == nil || !current.upToDate(playable) {
			l.index.Store(newIndex(playable))
		}
		return nil
	})
}

// logNewProblems logs each problem that the previous scan did not find. The
// caller must hold l.mu.
func (l *Library) logNewProblems(scanned []*scannedLevel) {
	seen := make(map[string]bool, len(l.logged))
	logOnce := func(message string, problem error) {
		text := problem.Error()
		if !l.logged[text] {
			l.log.Warn(message, "problem", text)
		}
		seen[text] = true
	}
	for _, r := range scanned {
		report := r.report()
		switch {
		case report.Err != nil && r.playable():
			logOnce("level refused; its last good version stays on offer", report.Err)
		case report.Err != nil:
			logOnce("level refused", report.Err)
		}
		for _, warning := range report.Warnings {
			logOnce("level may have a slip", warning)
		}
	}
	l.logged = seen
}
