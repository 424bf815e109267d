package search

import (
	"cmp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/fold"
)

const (
	// MaxResults is how many of the best matches are listed.
	MaxResults = 200
	// PageSize is the number of results on a page.
	PageSize = 20

	verifyBatch = 250
)

// A tier is where the words were found. A higher one always wins.
type tier int64

const (
	inNotes tier = iota
	inBody
	inTitle
	isTitle
	isNumber
)

// A match is a row that was found, packed into one number so that a plain sort ranks many of them.
// From the highest bits down it holds the tier, whether the row is open, and its ID. The greater
// match is the better one, and so the newer row wins a tie.
type match int64

const (
	openBit         = 40
	tierShift       = 41
	idMask    int64 = 1<<openBit - 1
)

func (m match) id() int64  { return int64(m) & idMask }
func (m match) tier() tier { return tier(m >> tierShift) }

// in is the same row in another tier.
func (m match) in(t tier) match { return m&(1<<tierShift-1) | match(t)<<tierShift }

// A corpus is a kind of row that can be searched. Its table has each row's title and sieve, and a
// second table has the long texts.
type corpus struct {
	alias string      // of the first table in parts
	open  string      // the condition that a row is open
	parts []db.Clause // each a FROM and WHERE; together they are the scope
	texts string      // the table with folded_text
	notes string      // that table's column of comments, or '' if it has none
	// titleSieve is the column with the sieve of the title alone, where there is one.
	titleSieve string
	// elsewhere has, for a word that is in somebody's name or in an internal note, the condition that "tasks t" has it
	// there. Neither is stored with the texts: names change, and notes are not for every reader.
	elsewhere map[string]db.Clause
}

// scan gives the best matches, the best first. The titles of the whole scope are always read, so the
// best match wins however old it is. Bodies are read only until the list is full.
func (k corpus) scan(c db.Conn, q Query) (matches []match, more bool, err error) {
	candidates, err := k.best(c, q)
	if err != nil {
		return nil, false, err
	}
	// A candidate can only fall in rank, so the list is full once enough matches are above the next one.
	for len(candidates) > 0 && countAbove(matches, candidates[0]) <= MaxResults {
		// A title that has every word settles it, unless the text could have an excluded one.
		if candidates[0].tier() >= inTitle && len(q.Excluded) == 0 {
			matches = append(matches, candidates[0])
			candidates = candidates[1:]
			continue
		}
		batch := candidates[:min(len(candidates), verifyBatch)]
		candidates = candidates[len(batch):]
		verified, err := k.verify(c, q, batch)
		if err != nil {
			return nil, false, err
		}
		matches = append(matches, verified...)
		slices.SortFunc(matches, bestFirst)
	}
	matches, more = db.Trim(matches, MaxResults)
	return matches, more, nil
}

func bestFirst(a, b match) int { return cmp.Compare(b, a) }

func countAbove(sorted []match, m match) int {
	count, _ := slices.BinarySearchFunc(sorted, m, bestFirst)
	return count
}

// best lists the candidates. A common word is in half of all bodies, and in enough titles to fill the list
// without them, so titles are tried first.
func (k corpus) best(c db.Conn, q Query) ([]match, error) {
	if k.titleSieve != "" && len(q.Excluded) == 0 {
		found, err := k.candidates(c, q, db.Where("~"+k.titleSieve+" & ? = 0", fold.SieveOf(q.Words...).Narrowed()))
		found = slices.DeleteFunc(found, func(m match) bool { return m.tier() < inTitle })
		if err != nil || len(found) > MaxResults {
			return found, err
		}
	}
	return k.candidates(c, q, k.sifted(q))
}

// candidates lists the rows that pass a sieve, each in the best tier that it could be in.
func (k corpus) candidates(c db.Conn, q Query, sieve db.Clause) ([]match, error) {
	packed := k.packedMatch(q)
	var all db.Numbers[match]
	for _, part := range k.parts {
		// The sieve comes first, since it rules out most rows for the least work.
		from, where, _ := strings.Cut(part.SQL, " WHERE ")
		query := `SELECT group_concat(` + packed.SQL + `)` + from + ` WHERE ` + sieve.SQL + ` AND ` + where
		found, err := db.One[db.Numbers[match]](c, query, slices.Concat(packed.Args, sieve.Args, part.Args)...)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	slices.Sort(all)
	slices.Reverse(all)
	return slices.Compact(all), nil
}

// sifted is the condition that a row could have every word.
func (k corpus) sifted(q Query) db.Clause {
	passes := db.Where("1")
	var plain []string
	for _, word := range q.Words {
		if there, found := k.elsewhere[word]; found {
			passes = passes.AndClause(db.Or(db.SieveHas(k.alias, word), there))
		} else {
			plain = append(plain, word)
		}
	}
	return db.SieveHas(k.alias, plain...).AndClause(passes)
}

// has is the condition that a row has a word anywhere.
func (k corpus) has(word string) db.Clause {
	written := db.Where(`(x.folded_text`+db.Like+` OR `+k.notes+db.Like+`)`, db.Containing(word), db.Containing(word))
	if there, found := k.elsewhere[word]; found {
		return db.Or(db.Where(`EXISTS (SELECT 1 FROM tasks t WHERE t.id = x.id AND `).ThenClause(there).Then(`)`), written)
	}
	return written
}

// packedMatch is the SQL that makes a row's match. It reads only the title: where that lacks
// a word, the row is taken to have it in its body until verify has looked, unless its sieve rules that out.
func (k corpus) packedMatch(q Query) db.Clause {
	title := k.alias + ".folded_title"
	hasWords := contains(title, q.Words)
	written := db.Where("1")
	if len(k.elsewhere) > 0 {
		written = db.SieveHas(k.alias, q.Words...)
	}
	bestTier := `CASE WHEN NOT (` + written.SQL + `) THEN ` + db.Decimal(inNotes) +
		` WHEN NOT (` + hasWords.SQL + `) THEN ` + db.Decimal(inBody) +
		` WHEN ` + title + ` IN (?, ?) THEN ` + db.Decimal(isTitle) +
		` ELSE ` + db.Decimal(inTitle) + ` END`
	packed := k.alias + `.id | ((` + k.open + `) << ` + db.Decimal(openBit) + `)` +
		` | (` + bestTier + ` << ` + db.Decimal(tierShift) + `)`
	// The title is the query also when it ends with the long vowel that Parse dropped, which folds to "-".
	whole := strings.Join(q.Words, " ")
	return db.Clause{SQL: packed, Args: slices.Concat(written.Args, hasWords.Args, db.Args{whole, whole + "-"})}
}

// matching is the condition that a row's texts "x" have every word, and no excluded one.
func (k corpus) matching(q Query) db.Clause {
	where := db.Where("1")
	for _, word := range q.Words {
		where = where.AndClause(k.has(word))
	}
	for _, word := range q.Excluded {
		where = where.And(`NOT `).ThenClause(k.has(word))
	}
	return where
}

// verify reads the candidates' texts, and keeps those that match, in the tier that they really have.
func (k corpus) verify(c db.Conn, q Query, candidates []match) ([]match, error) {
	where := k.matching(q)
	// A match comes back negated if some of its words are only in the comments or in a name.
	body := contains("x.folded_text", q.Words)
	verified, err := db.One[db.Numbers[match]](c, `SELECT group_concat(iif(`+body.SQL+`, m.value, -m.value))
		FROM json_each(?) m CROSS JOIN `+k.texts+` x ON x.id = m.value & ? WHERE `+where.SQL,
		slices.Concat(body.Args, db.Args{db.Numbers[match](candidates), idMask}, where.Args)...)
	for i, m := range verified {
		if m < 0 {
			verified[i] = (-m).in(inNotes)
		}
	}
	return verified, err
}

func idsOf[ID ~int64](matches []match) db.Numbers[ID] {
	ids := make(db.Numbers[ID], len(matches))
	for i, m := range matches {
		ids[i] = ID(m.id())
	}
	return ids
}
