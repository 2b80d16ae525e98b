package catalog

import (
	"io/fs"
	"slices"
	"time"
)

// A file's size and time do not show every edit. A scan therefore reads some
// files whose stamps have not changed, and parses them if their bytes have.
const (
	// A file is read at every scan for settleTime after its stamp changes. That
	// is longer than the tick of the coarsest file clock, FAT's two seconds,
	// within which a second save can get the same time as the first. It is
	// measured on our own clock, because a file server's clock may be far out.
	settleTime = 2500 * time.Millisecond
	// After that, files take turns to be read, about rereadBudget bytes in each
	// scan. This notices a copy that restored the old time, and makes an NFS
	// client drop a cached stamp.
	rereadBudget = 4 << 20
	// openCost is how many bytes of the budget it costs to open a file.
	openCost = 16 << 10
)

// A scannedLevel is what the scanner remembers about one source between scans.
type scannedLevel struct {
	*source
	digest    digest    // of the bytes last parsed; zero if they could not be read
	changedAt time.Time // when the scanner last saw the stamps change
	settled   bool      // whether the files were read after settleTime had passed
	parsed    Report    // the result of parsing the files as they are
	lastGood  Entry     // the last version that loaded, if any
	nameTaken error     // set while another source has this one's name
}

// A sourceKey identifies a source from one scan to the next. It includes the
// files that a multi-file level needs. A level that loses one of them gets a new
// level with no last good version, and so is withdrawn like any removed level.
type sourceKey struct{ mainPath, requiredPaths string }

func (s *source) key() sourceKey {
	key := sourceKey{mainPath: s.mainPath()}
	if s.game != nil {
		for _, endings := range s.game.Required {
			key.requiredPaths += s.firstPath(endings) + "\x00"
		}
	}
	return key
}

// A scanner reads a folder, and parses only what has changed since its last scan.
type scanner struct {
	table   Games
	scanned map[sourceKey]*scannedLevel
	scans   int
}

// scan returns a scannedLevel for each source in the folder. If several sources have
// the same name, the first one that has a playable level gets it. A nil filter
// accepts every file and folder.
func (s *scanner) scan(folder fs.FS, filter func(fs.DirEntry) bool) ([]*scannedLevel, error) {
	sources, err := listSources(s.table, folder, filter)
	if err != nil {
		return nil, err
	}
	s.scans++
	cycle := scansPerReread(sources)
	scanned := make([]*scannedLevel, len(sources))
	byKey := make(map[sourceKey]*scannedLevel, len(sources))
	owners := make(map[string]string, len(sources)) // the path that has each name
	for i, source := range sources {
		key := source.key()
		r := s.scanned[key]
		if r == nil {
			r = &scannedLevel{}
		}
		r.update(s.table, folder, source, (i+s.scans)%cycle == 0)
		scanned[i], byKey[key] = r, r

		r.nameTaken = nil
		if r.lastGood.Level == nil {
			continue
		}
		if owner, taken := owners[r.name]; taken {
			r.nameTaken = nameTakenError(r.mainPath(), r.name, owner)
		} else {
			owners[r.name] = r.mainPath()
		}
	}
	s.scanned = byKey
	return scanned, nil
}

// scansPerReread returns how many scans it takes to read every source once
// without going over rereadBudget.
func scansPerReread(sources []*source) int {
	var cost int64
	for _, s := range sources {
		cost += openCost
		for _, stamp := range s.stamps {
			cost += stamp.size
		}
	}
	return int(cost/rereadBudget) + 1
}

// update brings the level up to date with a new listing of its source. It reads
// settled files only if reread is true.
func (r *scannedLevel) update(table Games, folder fs.FS, listed *source, reread bool) {
	if r.source == nil || !slices.Equal(r.paths, listed.paths) {
		r.digest = digest{}
	}
	if r.digest == (digest{}) || !slices.Equal(r.stamps, listed.stamps) {
		r.changedAt, r.settled = time.Now(), false
	}
	r.source = listed
	if r.settled && !reread && r.err == nil {
		return
	}
	r.settled = time.Since(r.changedAt) > settleTime

	files, err := r.read(folder)
	if err != nil {
		r.digest, r.parsed = digest{}, r.errorReport(err)
		return
	}
	if sum := digestOf(files); sum != r.digest {
		r.digest, r.parsed = sum, r.parse(table, files)
		if r.parsed.Err == nil {
			r.lastGood = r.parsed.Entry
		}
	}
}

// report returns the result of parsing the files, or an error if they are good
// but another source has their name.
func (r *scannedLevel) report() Report {
	if r.nameTaken != nil && r.parsed.Err == nil {
		return r.errorReport(r.nameTaken)
	}
	return r.parsed
}

// playable reports whether the library should list the level's last good version.
func (r *scannedLevel) playable() bool {
	return r.lastGood.Level != nil && r.nameTaken == nil
}
