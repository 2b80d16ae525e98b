package mazes

import (
	"io/fs"
	"time"
)

// Size and time do not show every edit, so some files with an unchanged stamp
// are read again, and parsed if their bytes differ.
const (
	// settling outlasts the coarsest file clock, FAT's two seconds: until then
	// a second save can get the time of the first. It is measured on our own
	// clock, since a file server's may be far out.
	settling = 2500 * time.Millisecond
	// Settled files take turns, this many bytes' worth a scan. That finds a
	// copy that restored the time, and makes an NFS client drop a cached stamp.
	rereadBudget = 4 << 20
	openCost     = 16 << 10 // opening a file, in bytes' worth
)

// A record is what is known of one source.
type record struct {
	*source
	digest  digest // of the bytes parsed; zero if they could not be read
	stamped time.Time
	settled bool
	report  Report // on the files as they are
	good    Entry  // the last version that loaded, if any
	rival   error  // set while another source holds the name
}

// An identity tells sources apart. A world that loses its map or its text is
// another source, so it is withdrawn like any removed level.
type identity struct{ path, text string }

// A scanner reads a folder, parsing only what differs from its last scan.
type scanner struct {
	records map[identity]*record
	scans   int
}

// scan gives a record for each source. A name goes to the first of them that
// has a level to offer.
func (s *scanner) scan(folder fs.FS, wanted func(fs.DirEntry) bool) ([]*record, error) {
	sources, err := list(folder, wanted)
	if err != nil {
		return nil, err
	}
	s.scans++
	turns := countTurns(sources)
	records := make([]*record, len(sources))
	known := make(map[identity]*record, len(sources))
	holders := make(map[string]string, len(sources))
	for i, source := range sources {
		id := identity{source.path(), source.paths[text]}
		r := s.records[id]
		if r == nil {
			r = &record{}
		}
		r.update(folder, source, (i+s.scans)%turns == 0)
		records[i], known[id] = r, r

		r.rival = nil
		if r.good.Level == nil {
			continue
		}
		if holder, taken := holders[r.name]; taken {
			r.rival = clash(r.path(), r.name, holder)
		} else {
			holders[r.name] = r.path()
		}
	}
	s.records = known
	return records, nil
}

// countTurns tells how many scans it takes to read everything within budget.
func countTurns(sources []*source) int {
	var cost int64
	for _, s := range sources {
		cost += openCost
		for _, stamp := range s.stamps {
			cost += stamp.size
		}
	}
	return int(cost/rereadBudget) + 1
}

func (r *record) update(folder fs.FS, listed *source, itsTurn bool) {
	if r.source == nil || r.paths != listed.paths {
		r.digest = digest{}
	}
	if r.digest == (digest{}) || r.stamps != listed.stamps {
		r.stamped, r.settled = time.Now(), false
	}
	r.source = listed
	if r.settled && !itsTurn && r.err == nil {
		return
	}
	r.settled = time.Since(r.stamped) > settling

	files, err := r.read(folder)
	if err != nil {
		r.digest, r.report = digest{}, r.refusal(err)
		return
	}
	if sum := files.digest(); sum != r.digest {
		r.digest, r.report = sum, r.parse(files)
		if r.report.Err == nil {
			r.good = r.report.Entry
		}
	}
}

// verdict is the report, with a lost name counted as a fault.
func (r *record) verdict() Report {
	if r.rival != nil && r.report.Err == nil {
		return r.refusal(r.rival)
	}
	return r.report
}

func (r *record) offered() bool {
	return r.good.Level != nil && r.rival == nil
}
