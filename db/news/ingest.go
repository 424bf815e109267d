package news

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/db/fold"
	"tasuki/db/news/item"
	"tasuki/db/news/score"
	"tasuki/db/org"
)

const (
	// MaxItems is how many items of one document are read.
	MaxItems = 2_000
	// linkWindow is how far apart two sources can tell of one link under different titles.
	linkWindow = 30 * 24 * time.Hour
)

// Fetched is what a source answered. An unchanged feed has no Items.
type Fetched struct {
	Title, SiteURL     string
	ETag, LastModified string
	// ServedFrom is the address that answered, and MovedTo the same if the feed has moved there for good.
	ServedFrom, MovedTo string
	Items               []item.Item
}

// Ingest stores a source's answer, and reports how many of its articles are new.
func (s *Store) Ingest(ctx context.Context, asked Source, fetched Fetched) (added int, err error) {
	arrivals := distinct(fetched.Items[:min(len(fetched.Items), MaxItems)])
	err = s.org.Write(ctx, func(tx *org.Transaction) error {
		source, err := sourceByID(tx.Conn, asked.ID)
		if err != nil || source.URL != asked.URL { // an admin has changed the address since it was asked
			return err
		}
		tx.StaleForAll(db.KeySources)
		yielded, err := yieldToTwin(tx.Tx, source, fetched)
		if err != nil || yielded {
			return err
		}
		if len(arrivals) > 0 {
			if added, err = s.store(tx, source.ID, arrivals); err != nil {
				return err
			}
		}
		if added > 0 {
			tx.StaleForAll(db.KeyNews)
		}
		return recordSuccess(tx.Tx, source, fetched)
	})
	return added, err
}

func recordSuccess(tx *db.Tx, source Source, fetched Fetched) error {
	if source.Title == hostOf(source.URL) { // nobody has named it
		source.Title = nameOf(fetched.Title, source.URL)
	}
	err := tx.Exec(`UPDATE sources SET title = ?, site_url = ?, served_from = ?, etag = ?, last_modified = ?,
		fetched_at = ?, next_at = ?, failures = 0, failure = NULL WHERE id = ?`,
		source.Title, cmp.Or(fetched.SiteURL, source.SiteURL), fetched.ServedFrom,
		fetched.ETag, fetched.LastModified, tx.At(), db.At(tx.Now.Add(FetchEvery)), source.ID)
	if err != nil || fetched.MovedTo == "" {
		return err
	}
	return tx.Exec(`UPDATE OR IGNORE sources SET url = ? WHERE id = ?`, fetched.MovedTo, source.ID)
}

func (s *Store) store(tx *org.Transaction, source db.SourceID, arrivals []arrival) (added int, err error) {
	last, err := lastDocument(tx.Tx, source)
	if err != nil {
		return 0, err
	}
	next := last.follow(arrivals)
	m, err := newMatcher(tx.Tx, source, arrivals, last)
	if err != nil {
		return 0, err
	}
	retired, err := retiredAmong(tx.Tx, source, arrivals)
	if err != nil {
		return 0, err
	}
	s.stories.Lock()
	defer s.stories.Unlock()
	if err := s.stories.catchUp(tx.Tx); err != nil {
		return 0, err
	}
	var written, kept []db.ArticleID
	for i, article := range m.match(arrivals) {
		a := &arrivals[i]
		switch {
		case article == nil && retired[i]:
		case article == nil:
			var id db.ArticleID
			id, err = s.add(tx.Tx, m, a)
			written = append(written, id)
			added++
		case article.Title == a.Title && article.Summary == a.Summary:
			kept = append(kept, article.ID)
		default:
			err = revise(tx.Tx, article, a)
			written = append(written, article.ID)
		}
		if err != nil {
			return 0, err
		}
	}
	if err := clipForAll(tx, written); err != nil {
		return 0, err
	}
	next.Articles.Data = slices.Concat(written, kept)
	return added, next.save(tx.Tx, source)
}

// searchText gives what search reads of an article: its folded text, then the values of searchColumns.
func searchText(a *arrival) (text string, values db.Args) {
	title := fold.Text(a.Title)
	text = title + "\n" + fold.Text(a.Summary)
	values = db.Args{title}
	for _, bits := range fold.SieveOf(text) {
		values = append(values, bits)
	}
	return text, values
}

const searchColumns = `folded_title, ` + fold.SieveColumns

func (s *Store) add(tx *db.Tx, m matcher, a *arrival) (db.ArticleID, error) {
	listed := min(cmp.Or(a.published, tx.At()), tx.At())
	story, err := s.storyOf(tx, m, a, listed)
	if err != nil {
		return 0, err
	}
	text, values := searchText(a)
	values = append(values, m.source, story, a.published, tx.At(), listed,
		a.linkKey, db.NullIfZero(a.guidKey(a.Title, a.published)), a.Title, a.Link, a.Summary)
	const columns = searchColumns + `, source_id, first_id, published_at, arrived_at, listed_at,
		link_key, guid_key, title, link, summary`
	insert := `INSERT INTO articles (` + columns + `) VALUES (` + db.Marks(len(values)) + `)`
	id, err := db.Insert[db.ArticleID](tx, insert, values...)
	if err != nil {
		return 0, err
	}
	return id, tx.Exec(`INSERT INTO article_texts (id, folded_text) VALUES (?, ?)`, id, text)
}

// revise takes a correction. The article keeps its place in the lists.
func revise(tx *db.Tx, article *known, a *arrival) error {
	text, values := searchText(a)
	values = append(values, a.Title, a.Summary, db.NullIfZero(a.guidKey(a.Title, article.Published)))
	update := `UPDATE articles SET revision = revision + 1,
		(` + searchColumns + `, title, summary, guid_key) = (` + db.Marks(len(values)) + `) WHERE id = ?`
	if err := tx.Exec(update, append(values, article.ID)...); err != nil {
		return err
	}
	return tx.Exec(`UPDATE article_texts SET folded_text = ? WHERE id = ?`, text, article.ID)
}

// storyOf finds the story that another source has told first, by its link or else by its headline.
// It is settled on arrival and never changes, so that folding cannot shift a list.
func (s *Store) storyOf(tx *db.Tx, m matcher, a *arrival, listed db.Instant) (db.ArticleID, error) {
	var others db.Numbers[db.ArticleID]
	for _, k := range m.byLink[a.linkKey] {
		if k.Source == m.source || a.Link == "" {
			continue
		}
		if k.Title == a.Title { // the same link and title leave no doubt
			others = append(others[:0], k.ID)
			break
		}
		if k.Listed.Time().Sub(listed.Time()).Abs() < linkWindow {
			others = append(others, k.ID)
		}
	}
	if len(others) == 0 {
		id, found := s.stories.index.Match(score.Headline{Source: m.source, Title: a.Title, At: listed.Time()})
		if !found {
			return 0, nil
		}
		others = append(others, id)
	}
	// A source tells each story once; what looks like a second telling is another article.
	const untoldBySource = `SELECT ` + storyID + ` FROM articles a WHERE a.id` + db.Among + `
		AND NOT EXISTS (SELECT 1 FROM articles o WHERE ` + sameStory + ` AND o.source_id = ?)`
	return db.Optional[db.ArticleID](tx.Conn, untoldBySource+db.OrderArrival.SQL(), others, m.source)
}

// storyIndex holds the recent headlines. It learns only from committed rows, so that it is right
// after a rollback, and after another process has fetched.
type storyIndex struct {
	sync.Mutex
	index  score.Stories
	newest db.ArticleID
	size   int
}

// headlineMemory bounds the index: the latest articles, whenever they were published.
const headlineMemory = 10_000

// catchUp adds the headlines stored since the last call. An index that has grown too large starts afresh.
func (x *storyIndex) catchUp(tx *db.Tx) error {
	type headline struct {
		ID     db.ArticleID
		Source db.SourceID `db:"source_id"`
		Title  string
		Listed db.Instant `db:"listed_at"`
	}
	if x.size > 2*headlineMemory {
		x.index, x.newest, x.size = score.Stories{}, 0, 0
	}
	headlines, err := db.All[headline](tx.Conn, `SELECT a.id, a.source_id, a.title, a.listed_at FROM articles a
		WHERE a.id > max(?, (SELECT max(id) FROM articles) - ?) AND +a.arrived_at > ?`+db.OrderArrival.SQL(),
		int64(x.newest), headlineMemory, db.At(tx.Now.Add(-2*score.StoryWindow)))
	for _, h := range headlines {
		x.index.Add(score.Headline{ID: h.ID, Source: h.Source, Title: h.Title, At: h.Listed.Time()})
		x.newest = h.ID
		x.size++
	}
	return err
}
