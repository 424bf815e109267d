package news

import (
	"net/url"
	"regexp"

	"tasuki/db"
	"tasuki/db/access"
)

// hostOf is all of a source's address that is shown outside its form. The rest may hold a password or a key.
func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// Label is a source as it may be printed or logged: without its address.
type Label struct{ Host, Title string }

// Label gives the source's host and title.
func (s Source) Label() Label { return Label{hostOf(s.URL), s.Title} }

// addressInText finds where a feed, or an OPML file, gives an address, as for a title.
var addressInText = regexp.MustCompile(`(?i)\b[a-z]+://(?:[^/\s]*@)?([^/?#\s]*)\S*`)

// WithHostsOnly cuts every address in a text down to its host.
func WithHostsOnly(text string) string { return addressInText.ReplaceAllString(text, "$1") }

// nameOf is what a source goes by: its title, or else its host.
func nameOf(title, address string) string {
	if title == "" {
		return hostOf(address)
	}
	return db.Clip(WithHostsOnly(title), db.MaxName)
}

// twinOf gives the title of another source that reads the same feed, or nothing if there is none.
func twinOf(tx *db.Tx, source Source) (string, error) {
	const query = `SELECT title FROM sources WHERE id <> ?1 AND NOT removed
		AND (url IN (?2, ?3) OR served_from <> '' AND served_from IN (?2, ?3))`
	return db.Optional[string](tx.Conn, query, source.ID, source.URL, source.ServedFrom)
}

// yieldToTwin stops a source whose address has led to another source's feed, and reports whether it did. A new one
// is taken back. One that has moved there for good has readers, so it is paused with the reason.
func yieldToTwin(tx *db.Tx, source Source, fetched Fetched) (bool, error) {
	isNew := source.FetchedAt == 0
	if !isNew && fetched.MovedTo == "" {
		return false, nil
	}
	source.ServedFrom = fetched.ServedFrom
	twin, err := twinOf(tx, source)
	if err != nil || twin == "" {
		return false, err
	}
	if isNew {
		return true, removeSource(tx, access.Operator, source.ID)
	}
	cause := db.Message{Key: "error.source_known", Args: []string{twin}}
	return true, recordFailure(tx, source, Failure{Cause: cause, Gone: true})
}

// moveSource gives a source another address, from which it starts afresh. Its articles and readers stay.
func moveSource(tx *db.Tx, id db.SourceID, address string) error {
	source, err := sourceByID(tx.Conn, id)
	if err != nil || address == "" || address == source.URL {
		return err
	}
	twin, err := twinOf(tx, Source{ID: id, URL: address})
	if err != nil {
		return err
	}
	if twin != "" {
		return db.Invalid("error.source_known", twin)
	}
	// A removed source keeps its row, and would stand in the way.
	if err := tx.Exec(`UPDATE sources SET url = url || '#' || id WHERE url = ? AND removed`, address); err != nil {
		return err
	}
	return tx.Exec(`UPDATE sources SET url = ?, served_from = '', etag = '', last_modified = '', failures = 0,
		failure = NULL WHERE id = ?`, address, id)
}
