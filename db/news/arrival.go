package news

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/fold"
	"tasuki/db/news/item"
)

// untitledLength is how much of its summary stands in for an item's missing title.
const untitledLength = 60

// An arrival is an item of a feed with the keys by which it is recognised.
type arrival struct {
	item.Item
	published db.Instant
	linkKey   int64
	// newGUID means that it has a GUID which the source's last document did not have.
	newGUID bool
}

func arrivalOf(it item.Item) arrival {
	it.Title = cmp.Or(db.Clip(it.Title, db.MaxHeadline), db.Clip(it.Summary, untitledLength), it.Link)
	if onlyRepeats(it.Summary, it.Title) {
		it.Summary = ""
	}
	a := arrival{Item: it, published: db.At(it.Published)}
	if it.Link != "" {
		a.linkKey = hash(item.CanonicalLink(it.Link))
	} else {
		a.linkKey = hash(it.Title, db.Decimal(a.published))
	}
	return a
}

// onlyRepeats reports whether a summary is the title again, or the start of it.
func onlyRepeats(summary, title string) bool {
	const widestSpelling = 4 // bytes for each of the title's; it spares most summaries the folding
	if len(summary) > widestSpelling*len(title) {
		return false
	}
	return strings.HasPrefix(fold.Name(title), strings.TrimRight(fold.Name(summary), ".。"))
}

// guidKey is the key of the arrival's GUID under a title and a time, or zero if it has no GUID.
func (a *arrival) guidKey(title string, published db.Instant) int64 {
	if a.GUID == "" {
		return 0
	}
	return hash(a.GUID, title, db.Decimal(published))
}

// hash makes a key. Keys are stored, so changing how they are made needs a migration.
func hash(parts ...string) int64 {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// marks are the two keys that are kept of a removed article, so that a later fetch does not bring it
// back: one of its link and title, and one of its link and time.
func marks(linkKey int64, title string, published db.Instant) (sameTitle, sameTime int64) {
	return hash(db.Decimal(linkKey), title), hash(db.Decimal(linkKey), db.Decimal(published), "")
}

// distinct drops repeats and reverses the order. Of articles with equal times the one stored later
// is listed higher, so the document's first item must be stored last.
func distinct(items []item.Item) (arrivals []arrival) {
	namesakes := map[int64][]arrival{} // by link and title
	for _, it := range items {
		a := arrivalOf(it)
		key, _ := marks(a.linkKey, a.Title, a.published)
		repeats := func(other arrival) bool { return other.GUID == a.GUID || other.published == a.published }
		if a.Title != "" && !slices.ContainsFunc(namesakes[key], repeats) {
			namesakes[key] = append(namesakes[key], a)
			arrivals = append(arrivals, a)
		}
	}
	slices.Reverse(arrivals)
	return arrivals
}

// A document is what is remembered of the items that a source listed last.
type document struct {
	Articles db.JSON[db.Numbers[db.ArticleID]]
	GUIDs    db.JSON[[]int64]
}

func lastDocument(tx *db.Tx, source db.SourceID) (document, error) {
	return db.Optional[document](tx.Conn, `SELECT articles, guids FROM last_documents WHERE source_id = ?`, source)
}

// follow starts the document that comes after d, and notes which of its GUIDs are new.
func (d document) follow(arrivals []arrival) (next document) {
	for i := range arrivals {
		if a := &arrivals[i]; a.GUID != "" {
			guid := hash(a.GUID)
			a.newGUID = !slices.Contains(d.GUIDs.Data, guid)
			next.GUIDs.Data = append(next.GUIDs.Data, guid)
		}
	}
	return next
}

func (d document) save(tx *db.Tx, source db.SourceID) error {
	const replace = `REPLACE INTO last_documents (source_id, articles, guids) VALUES (?, ?, ?)`
	return tx.Exec(replace, source, d.Articles, d.GUIDs)
}
