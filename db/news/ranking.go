package news

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/jellydator/ttlcache/v3"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news/score"
)

const (
	// RankingLifetime is how long an order stays frozen, from its creation.
	RankingLifetime = 10 * time.Minute
	// RankingSize is how many of the most recent stories are ranked.
	RankingSize = 1_000

	cachedRankings  = 500
	rankingIDLength = 10
)

// Why says why an article was ranked where it is.
type Why struct {
	Interest string // a word that the reader cares about
	Similar  bool   // to what they liked
	Opened   bool   // the word or the likeness comes from what they open
	Popular  bool   // in the office
}

// Frozen is an order of articles, computed once. It holds no article's content.
type Frozen struct {
	view      View
	expires   time.Time
	ids       []db.ArticleID
	reasons   []score.Reason
	interests []string
	habits    int // how many of the interests, at their end, come from opens
	subjects  []string
}

func (f *Frozen) why(i int) Why {
	reason := f.reasons[i]
	if reason < 0 { // it names no word
		return Why{
			Similar: reason == score.ReasonSimilar, Opened: reason == score.ReasonOpened, Popular: reason == score.ReasonPopular,
		}
	}
	return Why{Interest: f.interests[reason], Opened: int(reason) >= len(f.interests)-f.habits}
}

// Cache holds frozen rankings. A ranking cannot be read without naming its owner.
type Cache interface {
	// Get gives nil for a ranking that it does not hold for that owner.
	Get(owner db.PersonID, id string) (*Frozen, error)
	Put(owner db.PersonID, id string, ranking *Frozen) error
}

type cacheKey struct {
	owner db.PersonID
	id    string
}

type memoryCache struct {
	*ttlcache.Cache[cacheKey, *Frozen]
}

func newMemoryCache() Cache {
	return memoryCache{ttlcache.New(
		ttlcache.WithTTL[cacheKey, *Frozen](RankingLifetime),
		ttlcache.WithCapacity[cacheKey, *Frozen](cachedRankings),
		ttlcache.WithDisableTouchOnHit[cacheKey, *Frozen](),
	)}
}

func (m memoryCache) Get(owner db.PersonID, id string) (*Frozen, error) {
	if held := m.Cache.Get(cacheKey{owner, id}); held != nil {
		return held.Value(), nil
	}
	return nil, nil
}

func (m memoryCache) Put(owner db.PersonID, id string, ranking *Frozen) error {
	m.DeleteExpired()
	m.Set(cacheKey{owner, id}, ranking, ttlcache.DefaultTTL)
	return nil
}

// ForYou gives a page of the owner's ranking. Another owner's ID, another filter's, an unknown and
// an expired one, and a cache that fails, all lead to a new ranking under a new ID. A ranking
// depends only on its view, so that new one has the order of the old.
func (s *Store) ForYou(ctx context.Context, owner access.Actor, id string, v View, page int) (l Listing, err error) {
	c := s.db.Read(ctx)
	frozen, err := s.Rankings.Get(owner.ID, id)
	if err != nil || !frozen.serves(v, s.db.Now()) {
		if frozen, err = s.rank(c, owner, v); err != nil {
			return l, err
		}
		l.Renewed = page > 1
		id = rand.Text()[:rankingIDLength]
		_ = s.Rankings.Put(owner.ID, id, frozen) // without it, the next page ranks again
	}
	l.View = frozen.view
	l.Ranking = id
	l.Interests = frozen.interests
	l.Subjects = frozen.subjects
	l.Page = db.PageOf(page, PageSize).Counted(len(frozen.ids))
	l.Entries, err = frozen.read(c, owner, l.Page)
	if err == nil && v.At != 0 {
		l.Arrivals, err = s.Arrivals(ctx, owner, l.View)
	}
	return l, err
}

// serves reports whether the ranking is still good, and is for this view or for a first view with its filter.
func (f *Frozen) serves(v View, now time.Time) bool {
	return f != nil && now.Before(f.expires) && (v == f.view || v == View{Filter: f.view.Filter})
}

func (f *Frozen) read(c db.Conn, owner access.Actor, page db.Page) ([]Entry, error) {
	ids := db.Slice(page, f.ids)
	found, err := EntriesOn(c, owner, ids)
	for i := range found {
		found[i].Why = f.why(page.Offset() + slices.Index(ids, found[i].ID))
	}
	return found, err
}

// topNewsPool is how many of the day's stories compete for the home page.
const topNewsPool = 200

// Top gives the best few stories of the last day for a reader or, after a quiet one, of the last week.
func (s *Store) Top(ctx context.Context, owner access.Actor, count int) ([]Entry, error) {
	c := s.db.Read(ctx)
	for _, days := range []int{1, 7} {
		frozen, err := s.rankAmong(c, owner, View{Filter: Filter{Days: days}}, topNewsPool, 0)
		if err != nil {
			return nil, err
		}
		if len(frozen.ids) > 0 {
			return frozen.read(c, owner, db.PageOf(1, count).Counted(len(frozen.ids)))
		}
	}
	return nil, nil
}
