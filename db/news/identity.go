package news

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/fold"
)

// A known article is a stored one that an arrival may turn out to be.
type known struct {
	ID        db.ArticleID
	Source    db.SourceID  `db:"source_id"`
	Story     db.ArticleID `db:"story_id"`
	LinkKey   int64        `db:"link_key"`
	GUIDKey   int64        `db:"guid_key"`
	Published db.Instant   `db:"published_at"`
	Listed    db.Instant   `db:"listed_at"`
	Title     string
	Link      string
	Summary   string

	lastListed bool // in the source's last document
	claimed    bool // by an item of this one
}

const knownColumns = `a.id, a.source_id, ` + storyID + ` AS story_id, a.link_key, coalesce(a.guid_key, 0) AS guid_key,
	a.published_at, a.listed_at, a.title, a.link, a.summary`

// A matcher pairs the items of one document with the articles that its source has already. No single field will
// do: publishers share one GUID among items, number them by position, use a link again for another notice, put a
// session into links, restamp dates and correct titles.
type matcher struct {
	source db.SourceID
	now    db.Instant
	// byLink has other sources' articles too. Each list has the newest first.
	byLink  map[int64][]*known
	byTitle map[string][]*known
}

func newMatcher(tx *db.Tx, source db.SourceID, arrivals []arrival, last document) (matcher, error) {
	var links, guids db.Numbers[int64]
	for i := range arrivals {
		a := &arrivals[i]
		links = append(links, a.linkKey)
		guids = append(guids, a.guidKey(a.Title, a.published))
	}
	const selectKnown = `SELECT ` + knownColumns + ` FROM articles a
		WHERE a.link_key` + db.Among + ` OR a.guid_key` + db.Among + ` OR a.id` + db.Among
	articles, err := db.All[*known](tx.Conn, selectKnown, links, guids, last.Articles.Data)
	slices.SortFunc(articles, func(a, b *known) int { return cmp.Compare(b.ID, a.ID) })
	m := matcher{source, tx.At(), map[int64][]*known{}, map[string][]*known{}}
	for _, k := range articles {
		k.lastListed = slices.Contains(last.Articles.Data, k.ID)
		m.byLink[k.LinkKey] = append(m.byLink[k.LinkKey], k)
		m.byTitle[k.Title] = append(m.byTitle[k.Title], k)
	}
	return m, err
}

// match gives, for each arrival, its article or nil. The surest rules go first, and an article is matched once.
func (m matcher) match(arrivals []arrival) []*known {
	rules := []func(*arrival, *known) bool{unchanged, sameGUID, restamped, retitled, replaced, m.corrected}
	found := make([]*known, len(arrivals))
	for _, rule := range rules {
		for i := range arrivals {
			if found[i] == nil {
				found[i] = m.claim(&arrivals[i], rule)
			}
		}
	}
	return found
}

// claim takes the first free article that shares the arrival's link or title and meets a rule.
func (m matcher) claim(a *arrival, rule func(*arrival, *known) bool) *known {
	for _, k := range slices.Concat(m.byLink[a.linkKey], m.byTitle[a.Title]) {
		if k.Source == m.source && !k.claimed && rule(a, k) {
			k.claimed = true
			return k
		}
	}
	return nil
}

func unchanged(a *arrival, k *known) bool {
	return k.LinkKey == a.linkKey && k.Title == a.Title && k.Published == a.published
}

func hasGUID(a *arrival, k *known) bool {
	return k.GUIDKey != 0 && k.GUIDKey == a.guidKey(k.Title, k.Published)
}

func hasTime(a *arrival, k *known) bool { return a.published != 0 && k.Published == a.published }

// sameGUID asks for the title too, and for either the link or the time.
func sameGUID(a *arrival, k *known) bool {
	return k.Title == a.Title && (k.LinkKey == a.linkKey || hasTime(a, k)) && hasGUID(a, k)
}

// reissued is a notice that comes out again, as a weekly one does, with a new GUID and a new date.
func reissued(a *arrival, k *known) bool {
	newDate := a.published != 0 && k.Published != 0 && a.published != k.Published
	return a.newGUID && newDate && k.GUIDKey != 0 && !hasGUID(a, k)
}

func restamped(a *arrival, k *known) bool {
	return k.LinkKey == a.linkKey && k.Title == a.Title && !reissued(a, k)
}

func retitled(a *arrival, k *known) bool { return k.LinkKey == a.linkKey && hasTime(a, k) }

// replaced is an item with no lasting link or date, which takes the place of one with the same text.
func replaced(a *arrival, k *known) bool {
	if !k.lastListed || k.Title != a.Title {
		return false
	}
	if a.Link == "" {
		return k.Link == "" && !reissued(a, k) && (k.Summary == a.Summary || hasGUID(a, k))
	}
	// Places on one page are told apart by nothing but what follows the #.
	page, _, _ := strings.Cut(a.Link, "#")
	knownPage, _, _ := strings.Cut(k.Link, "#")
	return a.published == 0 && k.Published == 0 && k.Summary == a.Summary && page != knownPage
}

const (
	// These fall a little short of a day and of a week, the periods at which notices use their links again.
	sameDay  = 20 * time.Hour
	sameWeek = 6 * 24 * time.Hour
)

// corrected is a headline that was mended soon after it came out, under the same link and GUID. After the first
// day, a change of figures makes it the next of a series.
func (m matcher) corrected(a *arrival, k *known) bool {
	if k.LinkKey != a.linkKey || !hasGUID(a, k) {
		return false
	}
	gap := cmp.Or(a.published, m.now).Time().Sub(cmp.Or(k.Published, k.Listed).Time()).Abs()
	soon := gap < sameDay || gap < sameWeek && slices.Equal(partsOf(a.Title, figure), partsOf(k.Title, figure))
	return soon && alike(a.Title, k.Title)
}

var (
	figure = regexp.MustCompile(`[0-9]+`)
	// term is a Latin word, a number, or any other letter but the hiragana that all titles share.
	term = regexp.MustCompile(`[a-z0-9]+|[^\PL\p{Hiragana}]`)
)

func partsOf(title string, part *regexp.Regexp) []string {
	return part.FindAllString(strings.ToLower(fold.Normal(title)), -1)
}

// alike reports whether the longer title has most of the shorter one's terms.
func alike(one, other string) bool {
	shorter, longer := partsOf(one, term), partsOf(other, term)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	shared := 0
	for _, part := range shorter {
		if slices.Contains(longer, part) {
			shared++
		}
	}
	return 2*shared > len(shorter)
}
