// Package news keeps sources and their articles, what each reader thinks of them, and each
// reader's frozen rankings.
package news

import (
	"context"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
)

// Store reads and changes the news.
type Store struct {
	// Rankings holds the frozen rankings.
	Rankings Cache

	db      *db.DB
	org     *org.Store
	models  models
	stories storyIndex
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store {
	return &Store{Rankings: newMemoryCache(), db: d, org: office}
}

const (
	// FetchEvery is how often a healthy source is asked for news.
	FetchEvery = 30 * time.Minute
	// MaxSources is the most sources that an office can have.
	MaxSources = 2_000

	longestBackOff = 24 * time.Hour
	// furthestFetch is past any wait that is ever set. A later fetch was planned while the clock was ahead.
	furthestFetch = longestBackOff + time.Hour
	// fetchLease keeps a source from being fetched twice at once, and runs out if its fetcher dies.
	fetchLease = 5 * time.Minute
)

// Source is a feed that the office reads.
type Source struct {
	ID      db.SourceID
	Version int
	URL     string
	Title   string
	SiteURL string `db:"site_url"`
	// ServedFrom is the address that last answered for URL, after any redirects.
	ServedFrom string `db:"served_from"`
	// Public sources are shown to visitors who are not signed in.
	Public       bool
	Paused       bool
	ETag         string
	LastModified string     `db:"last_modified"`
	FetchedAt    db.Instant `db:"fetched_at"`
	Failures     int
	Failure      db.JSON[db.Message]
	Muted        bool // by the reader who asked
}

const sourceColumns = `s.id, s.version, s.url, s.title, s.site_url, s.public, s.paused, s.etag, s.last_modified,
	s.served_from, s.fetched_at, s.failures, s.failure`

func sourceByID(c db.Conn, id db.SourceID) (Source, error) {
	return db.One[Source](c, `SELECT `+sourceColumns+` FROM sources s WHERE s.id = ?`, id)
}

// Presets are offered to an admin. None is fetched until one is added.
var Presets = []Source{
	{Title: "ITmedia AI+", URL: "https://rss.itmedia.co.jp/rss/2.0/aiplus.xml", Public: true},
	{Title: "ITmedia NEWS", URL: "https://rss.itmedia.co.jp/rss/2.0/news_bursts.xml", Public: true},
	{Title: "ASCII.jp", URL: "https://ascii.jp/rss.xml", Public: true},
	{Title: "INTERNET Watch", URL: "https://internet.watch.impress.co.jp/data/rss/1.0/iw/feed.rdf", Public: true},
}

// MutedNow selects the sources that a bound person has muted.
const MutedNow = `SELECT source_id FROM mutes WHERE person_id = ? AND until IS NULL`

// Sources lists the sources for a signed-in reader.
func (s *Store) Sources(ctx context.Context, by access.Actor) ([]Source, error) {
	return db.All[Source](s.db.Read(ctx), `SELECT `+sourceColumns+`, s.id IN (`+MutedNow+`) AS muted
		FROM sources s WHERE NOT s.removed`+db.OrderSources.SQL(), by.ID)
}

// AddSources stores the sources that are new, without fetching them, and reports how many were.
func (s *Store) AddSources(ctx context.Context, by access.Actor, sources ...Source) (added int, err error) {
	err = s.org.Administer(ctx, by, func(tx *org.Transaction) error {
		for _, source := range sources {
			isNew, err := addSource(tx, by, source)
			if err != nil {
				return err
			}
			if isNew {
				added++
			}
		}
		tx.StaleForAll(db.KeySources)
		total, err := db.One[int](tx.Conn, `SELECT count(*) FROM sources WHERE NOT removed`)
		if err == nil && total > MaxSources {
			return db.TooLarge("error.too_many_sources", db.Decimal(MaxSources))
		}
		return err
	})
	return added, err
}

// addSource stores a source, or brings back one that was removed. It reports false if the office has it already.
func addSource(tx *org.Transaction, by access.Actor, source Source) (bool, error) {
	twin, err := twinOf(tx.Tx, source)
	if err != nil || twin != "" {
		return false, err
	}
	const insert = `INSERT INTO sources (url, served_from, title, site_url, public, paused, next_at)
		VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (url) DO UPDATE SET version = version + 1, removed = 0, served_from = excluded.served_from,
			etag = '', last_modified = '', failures = 0, failure = NULL,
			title = excluded.title, public = excluded.public, paused = excluded.paused, next_at = excluded.next_at`
	title := nameOf(source.Title, source.URL)
	public := source.Public || slices.ContainsFunc(Presets, func(preset Source) bool { return preset.URL == source.URL })
	err = tx.Exec(insert, source.URL, source.ServedFrom, title, source.SiteURL, public, source.Paused, tx.At())
	if err != nil {
		return false, err
	}
	return true, org.Audit(tx.Tx, by, db.AuditSourceSaved, title)
}

// SaveSource sets a source's title, its address if one is given, and whether it is public or paused, and makes it
// due. Pausing it forgets its failure, of which the admin would otherwise go on being told.
func (s *Store) SaveSource(ctx context.Context, by access.Actor, source Source) error {
	title, err := db.Line("source.title", source.Title, db.MaxAddress)
	if err != nil {
		return err
	}
	title = WithHostsOnly(title)
	return s.org.Administer(ctx, by, func(tx *org.Transaction) error {
		tx.StaleForAll(db.KeySources)
		err := tx.Versioned(`UPDATE sources SET version = version + 1, title = ?, public = ?, paused = ?3,
			failures = iif(?3, 0, failures), next_at = ? WHERE id = ? AND version = ? AND NOT removed`,
			title, source.Public, source.Paused, tx.At(), source.ID, source.Version)
		if err != nil {
			return err
		}
		if err := moveSource(tx.Tx, source.ID, source.URL); err != nil {
			return err
		}
		return org.Audit(tx.Tx, by, db.AuditSourceSaved, title)
	})
}

// RemoveSource takes a source and its articles out of the lists. Those that were rated, shared or attached stay.
func (s *Store) RemoveSource(ctx context.Context, by access.Actor, id db.SourceID) error {
	return s.org.Administer(ctx, by, func(tx *org.Transaction) error { return removeSource(tx.Tx, by, id) })
}

func removeSource(tx *db.Tx, by access.Actor, id db.SourceID) error {
	tx.StaleForAll(db.KeySources)
	const remove = `UPDATE sources SET version = version + 1, removed = 1 WHERE id = ? RETURNING title`
	title, err := db.One[string](tx.Conn, remove, id)
	if err != nil {
		return err
	}
	err = tx.Exec(`DELETE FROM clippings WHERE folded_word IS NOT NULL
		AND article_id IN (SELECT id FROM articles WHERE source_id = ?)`, id)
	if err != nil {
		return err
	}
	return org.Audit(tx, by, db.AuditSourceRemoved, title)
}

// FetchSoon makes every source due now.
func (s *Store) FetchSoon(ctx context.Context, by access.Actor) error {
	return s.org.Administer(ctx, by, func(tx *org.Transaction) error {
		return tx.Exec(`UPDATE sources SET next_at = ?`, tx.At())
	})
}

// Claim takes the next source that is due for the caller to fetch. It returns ErrNotFound where none is.
func (s *Store) Claim(ctx context.Context, now time.Time) (source Source, err error) {
	query := `SELECT ` + sourceColumns + ` FROM sources s
	WHERE (s.next_at <= ? OR s.next_at > ?) AND NOT s.paused AND NOT s.removed` + db.OrderSourcesDue.SQL() + ` LIMIT 1`
	due := db.Args{db.At(now), db.At(s.db.Now().Add(furthestFetch))}
	// Mostly none is due, and a read finds that out without waiting for the writer.
	if _, err := db.One[Source](s.db.Read(ctx), query, due...); err != nil {
		return source, err
	}
	err = s.db.Write(ctx, func(tx *db.Tx) (err error) {
		if source, err = db.One[Source](tx.Conn, query, due...); err != nil {
			return err
		}
		return tx.Exec(`UPDATE sources SET next_at = ? WHERE id = ?`, db.At(tx.Now.Add(fetchLease)), source.ID)
	})
	return source, err
}

// Failure is why a fetch failed.
type Failure struct {
	Cause db.Message
	// RetryAfter is how long the publisher asked to be left alone.
	RetryAfter time.Duration
	// Gone means that the feed has ended for good, which pauses the source.
	Gone bool
}

// RecordFailure backs off from a source: each failure in a row doubles the wait.
func (s *Store) RecordFailure(ctx context.Context, source Source, failure Failure) error {
	return s.db.Write(ctx, func(tx *db.Tx) error { return recordFailure(tx, source, failure) })
}

func recordFailure(tx *db.Tx, source Source, failure Failure) error {
	wait := max(failure.RetryAfter, min(FetchEvery<<min(source.Failures, 10), longestBackOff))
	tx.StaleForAll(db.KeySources)
	return tx.Exec(`UPDATE sources SET failures = failures + 1, failure = ?, next_at = ?, paused = paused OR ?
		WHERE id = ? AND url = ?`,
		db.JSON[db.Message]{Data: failure.Cause}, db.At(tx.Now.Add(wait)), failure.Gone, source.ID, source.URL)
}
