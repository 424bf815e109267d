package news

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
	"tasuki/db/org"
)

const (
	// watchBack is how far back a new watch word is looked for.
	watchBack = 30 * 24 * time.Hour
	// watchAtOnce bounds the articles that a change of words reads, since other writers wait meanwhile.
	watchAtOnce = 5_000
)

type watchWord struct {
	Department db.DepartmentID `db:"department_id"`
	Word       string
	Folded     string
}

const selectWatchWords = `SELECT department_id, word, folded FROM watch_words watched`

func watchWordsOf(c db.Conn, department db.DepartmentID) ([]watchWord, error) {
	return db.All[watchWord](c, selectWatchWords+` WHERE department_id = ?`+db.OrderWatchWords.SQL(), department)
}

// WatchWords gives the words that one of the actor's departments watches.
func (s *Store) WatchWords(ctx context.Context, by access.Actor, department db.DepartmentID) ([]string, error) {
	if !by.WorksIn(department) {
		return nil, db.ErrNotFound
	}
	watched, err := watchWordsOf(s.db.Read(ctx), department)
	words := make([]string, len(watched))
	for i, w := range watched {
		words[i] = w.Word
	}
	return words, err
}

// changeWatchWords lets a lead change a department's words.
func (s *Store) changeWatchWords(
	ctx context.Context, by access.Actor, department db.DepartmentID, change func(*org.Transaction) error,
) error {
	return s.org.Write(ctx, func(tx *org.Transaction) error {
		switch {
		case !by.WorksIn(department) || !tx.Department(department).Open():
			return db.ErrNotFound
		case !by.Leads(department):
			return db.ErrForbidden
		}
		signalClippings(tx, department)
		return change(tx)
	})
}

// splitWatchWords reads words that are one to a line, or separated by commas in Japanese text.
// A space is part of a word, and so is the comma in a name such as "Acme, Inc.".
func splitWatchWords(text string) (words []string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\n\r\t、，", r) }) {
		if strings.ContainsFunc(line, isJapanese) {
			words = append(words, strings.Split(line, ",")...)
		} else {
			words = append(words, line)
		}
	}
	return words
}

func isJapanese(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// AddWatchWords adds words, and clips the recent articles that have them.
func (s *Store) AddWatchWords(ctx context.Context, by access.Actor, department db.DepartmentID, text string) error {
	return s.changeWatchWords(ctx, by, department, func(tx *org.Transaction) error {
		words, err := watchWordsOf(tx.Conn, department)
		if err != nil {
			return err
		}
		held := len(words)
		for _, typed := range splitWatchWords(text) {
			if words, err = addWatchWord(tx.Tx, words, department, typed); err != nil {
				return err
			}
		}
		recent, err := recentThatMayHave(tx.Tx, by, words[held:])
		if err != nil {
			return err
		}
		return clipMatches(tx, words[held:], recent)
	})
}

// recentThatMayHave leaves out the articles whose sieves rule out every word, so that few texts need reading.
func recentThatMayHave(tx *db.Tx, by access.Actor, words []watchWord) ([]db.ArticleID, error) {
	sieves := make([]db.Clause, len(words))
	for i, w := range words {
		sieves[i] = db.SieveHas("a", w.Folded)
	}
	where := db.Where(`a.id > (SELECT max(id) FROM articles) - ?`, watchAtOnce).AndClause(db.Or(sieves...)).
		And(`+a.source_id NOT IN (`+Unreadable(by)+`)`).And(`a.listed_at > ?`, db.At(tx.Now.Add(-watchBack)))
	const from = `SELECT a.id FROM articles a INDEXED BY articles_for_search WHERE `
	return db.All[db.ArticleID](tx.Conn, from+where.SQL, where.Args...)
}

// addWatchWord stores a word unless it is among those held, and gives all that are held then.
func addWatchWord(tx *db.Tx, held []watchWord, department db.DepartmentID, typed string) ([]watchWord, error) {
	word, err := db.OptionalLine("clippings.words", typed, db.MaxName)
	folded := fold.Text(word)
	if err != nil || folded == "" || slices.ContainsFunc(held, func(w watchWord) bool { return w.Folded == folded }) {
		return held, err
	}
	if len(held) >= db.MaxWatchWords {
		return held, db.Invalid("error.too_many_watch_words", db.Decimal(db.MaxWatchWords))
	}
	const insert = `INSERT INTO watch_words (department_id, word, folded) VALUES (?, ?, ?)`
	return append(held, watchWord{department, word, folded}), tx.Exec(insert, department, word, folded)
}

// RemoveWatchWord takes a word away, and with it the clippings that have no other.
func (s *Store) RemoveWatchWord(ctx context.Context, by access.Actor, department db.DepartmentID, word string) error {
	return s.changeWatchWords(ctx, by, department, func(tx *org.Transaction) error {
		const itsMatches = ` FROM clippings AS c WHERE c.department_id = ? AND c.folded_word = ?`
		folded := fold.Text(word)
		matched, err := db.All[db.ArticleID](tx.Conn, `SELECT c.article_id`+itsMatches+db.OrderClippings.SQL()+db.Limit,
			department, folded, watchAtOnce)
		if err != nil {
			return err
		}
		if err := tx.Exec(`DELETE`+itsMatches, department, folded); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM watch_words WHERE department_id = ? AND folded = ?`, department, folded); err != nil {
			return err
		}
		others, err := watchWordsOf(tx.Conn, department)
		if err != nil {
			return err
		}
		return clipMatches(tx, others, matched)
	})
}

// clipForAll clips new or corrected articles for every department that watches one of their words.
func clipForAll(tx *org.Transaction, articles []db.ArticleID) error {
	if len(articles) == 0 {
		return nil
	}
	words, err := db.All[watchWord](tx.Conn, selectWatchWords+db.OrderWatchWords.SQL())
	if err != nil {
		return err
	}
	return clipMatches(tx, words, articles)
}

func clipMatches(tx *org.Transaction, words []watchWord, articles db.Numbers[db.ArticleID]) error {
	if len(words) == 0 {
		return nil
	}
	texts, err := db.All[struct {
		ID   db.ArticleID
		Text string `db:"folded_text"`
	}](tx.Conn, `SELECT a.id, a.folded_text FROM article_texts a WHERE a.id`+db.Among+db.OrderArrival.SQL(), articles)
	if err != nil {
		return err
	}
	const insert = `INSERT OR IGNORE INTO clippings (department_id, folded_word, story_id, article_id, at)
		SELECT ?, ?, ` + storyID + `, a.id, a.arrived_at FROM articles a WHERE a.id = ?`
	finder := newWordFinder(words)
	changed := map[db.DepartmentID]bool{}
	for _, article := range texts {
		for _, w := range finder.firstOfEachDepartment(article.Text) {
			added, err := tx.Count(insert, w.Department, w.Folded, article.ID)
			if err != nil {
				return err
			}
			if added > 0 && !changed[w.Department] {
				changed[w.Department] = true
				signalClippings(tx, w.Department)
			}
		}
	}
	return nil
}

// A wordFinder has words by their first letter, so that it reads a text once however many they are.
type wordFinder map[rune][]watchWord

func newWordFinder(words []watchWord) wordFinder {
	finder := wordFinder{}
	for _, w := range words {
		first, _ := utf8.DecodeRuneInString(w.Folded)
		finder[first] = append(finder[first], w)
	}
	return finder
}

func (f wordFinder) firstOfEachDepartment(folded string) (found []watchWord) {
	for start, first := range folded {
		for _, w := range f[first] {
			if !strings.HasPrefix(folded[start:], w.Folded) {
				continue
			}
			isWhole := !insideLatinWord(folded, start) && !insideLatinWord(folded, start+len(w.Folded))
			if isWhole && !slices.ContainsFunc(found, func(other watchWord) bool { return other.Department == w.Department }) {
				found = append(found, w)
			}
		}
	}
	return found
}

// insideLatinWord keeps NEC from being found in "connect".
func insideLatinWord(folded string, at int) bool {
	isLetter := func(i int) bool { return 0 <= i && i < len(folded) && 'a' <= folded[i] && folded[i] <= 'z' }
	return isLetter(at-1) && isLetter(at)
}
