package mazes

import (
	"context"
	"io/fs"
	"time"
)

// scanEvery leaves a second for the scan itself, of the two in which a change
// is promised to show. Notifications would be quicker, but network mounts send none.
const scanEvery = time.Second

// Watch keeps the library in step with its folder until ctx ends. A level whose
// file breaks stays on offer as it last loaded, and so do all of them while the
// folder is missing.
func (l *Library) Watch(ctx context.Context) {
	ticker := time.NewTicker(scanEvery)
	defer ticker.Stop()
	lost := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := l.Refresh()
		switch {
		case err != nil && !lost:
			l.log.Warn("cannot read the level folder; its levels stay on offer", "cause", err)
		case err == nil && lost:
			l.log.Info("the level folder is back")
		}
		lost = err != nil
	}
}

// Refresh scans the folder now, and offers what it finds.
func (l *Library) Refresh() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.visit(func(folder fs.FS) error {
		records, err := l.scanner.scan(folder, nil)
		if err != nil {
			return err
		}
		l.logNews(records)
		offered := make([]*record, 0, len(records))
		var refused []Report
		for _, r := range records {
			if r.offered() {
				offered = append(offered, r)
			}
			if report := r.verdict(); report.Err != nil {
				refused = append(refused, report)
			}
		}
		l.refused.Store(&refused)
		if current := l.current.Load(); current == nil || !current.lists(offered) {
			l.current.Store(newCatalogue(offered))
		}
		return nil
	})
}

// logNews logs each problem that the scan before did not have.
func (l *Library) logNews(records []*record) {
	seen := make(map[string]bool, len(l.logged))
	note := func(message string, problem error) {
		text := problem.Error()
		if !l.logged[text] {
			l.log.Warn(message, "problem", text)
		}
		seen[text] = true
	}
	for _, r := range records {
		report := r.verdict()
		switch {
		case report.Err != nil && r.offered():
			note("level refused; its last good version stays on offer", report.Err)
		case report.Err != nil:
			note("level refused", report.Err)
		}
		for _, warning := range report.Warnings {
			note("level may have a slip", warning)
		}
	}
	l.logged = seen
}
