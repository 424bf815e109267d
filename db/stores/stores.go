// Package stores opens a data folder with every subject's store on it.
package stores

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/backup"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/imports"
	"tasuki/db/lists"
	"tasuki/db/news"
	"tasuki/db/org"
	"tasuki/db/reports"
	"tasuki/db/routines"
	"tasuki/db/search"
	"tasuki/db/tasks"
)

// Stores is all that the office knows. It does not give the database away, so that
// whoever is handed it can do only what the subjects offer.
type Stores struct {
	Org      *org.Store
	Activity *activity.Store
	Forms    *forms.Store
	Tasks    *tasks.Store
	Routines *routines.Store
	Imports  *imports.Store
	Handover *handover.Store
	Lists    *lists.Store
	Search   *search.Store
	Reports  *reports.Store
	News     *news.Store
	Backups  *backup.Store

	db *db.DB
}

// Open opens a data folder, and backs it up first if it needs upgrading.
func Open(ctx context.Context, dir string, options db.Options) (*Stores, error) {
	d, err := OpenDB(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	return On(d), nil
}

// OpenDB is the first half of Open, for tests and measurements that look into the database.
func OpenDB(ctx context.Context, dir string, options db.Options) (*db.DB, error) {
	var lost backup.Lost
	options.BeforeMigration = func(ctx context.Context, d *db.DB) (archive string, err error) {
		archive, lost, err = backup.BeforeMigration(ctx, d)
		return archive, err
	}
	d, err := db.Open(ctx, dir, options)
	if err == nil && len(lost) > 0 {
		lost.Note(ctx, d)
	}
	return d, err
}

// On makes the stores on an open database.
func On(d *db.DB) *Stores {
	office := org.NewStore(d)
	work := tasks.NewStore(d, office)
	return &Stores{
		Org:      office,
		Activity: activity.NewStore(d, office),
		Forms:    forms.NewStore(d, office),
		Tasks:    work,
		Routines: routines.NewStore(d, office, work),
		Imports:  imports.NewStore(d, office),
		Handover: handover.NewStore(d, office),
		Lists:    lists.NewStore(d),
		Search:   search.NewStore(d, office),
		Reports:  reports.NewStore(d),
		News:     news.NewStore(d, office),
		Backups:  backup.NewStore(d),
		db:       d,
	}
}

// Now is the current time by the database's clock.
func (s *Stores) Now() time.Time { return s.db.Now() }

// Folder is the data folder's path.
func (s *Stores) Folder() string { return s.db.Dir }

// RelaySignals publishes the signals that commands have left.
func (s *Stores) RelaySignals(ctx context.Context, _ time.Time) error { return s.db.RelaySignals(ctx) }

// Signalled counts the signals that a person could have heard.
func (s *Stores) Signalled(person db.PersonID) uint64 { return s.db.Signalled(person) }

// SweepSubmissions forgets the submissions that are too old to be sent again.
func (s *Stores) SweepSubmissions(ctx context.Context, now time.Time) error {
	return s.db.SweepSubmissions(ctx, now)
}

// Close closes the data folder.
func (s *Stores) Close() error { return s.db.Close() }
