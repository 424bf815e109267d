package news

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/db/news/score"
)

const (
	// A model is fitted again when the articles have grown by a fifth, or daily while any arrive.
	refitGrowth = 5
	refitEvery  = 24 * time.Hour
	// heldVectors bounds the analysed articles kept in memory for each model.
	heldVectors = 12_000
)

// models holds the two models last used, so that a reader who began paging before a refit keeps their order.
type models struct {
	sync.Mutex
	held []*analyser
}

// at gives the model that was current at an instant.
func (m *models) at(c db.Conn, at db.Instant) (*analyser, error) {
	query := `SELECT m.id FROM models m WHERE m.fitted_at <= ?` + db.OrderModels.SQL() + ` LIMIT 1`
	id, err := db.Optional[int64](c, query, at)
	if err != nil {
		return nil, err
	}
	m.Lock()
	defer m.Unlock()
	if i := slices.IndexFunc(m.held, func(a *analyser) bool { return a.id == id }); i >= 0 {
		return m.held[i], nil
	}
	blob, err := db.Optional[[]byte](c, `SELECT model FROM models WHERE id = ?`, id)
	if err != nil {
		return nil, err
	}
	loaded := &analyser{id: id, model: new(score.Model), articles: map[edition]*analysed{}}
	if err := loaded.model.UnmarshalBinary(blob); err != nil {
		loaded.model = score.Fit(nil)
		loaded.unfit = true
		if id != 0 { // zero means that none has been stored yet
			slog.Warn("the stored news model cannot be read and will be fitted again", "error", err)
		}
	}
	// Keep the newer of those held, beside this one.
	slices.SortFunc(m.held, func(a, b *analyser) int { return int(b.id - a.id) })
	m.held = append(m.held[:min(len(m.held), 1)], loaded)
	return loaded, nil
}

// An analyser is a model with the articles that it has read.
type analyser struct {
	id    int64
	model *score.Model
	unfit bool // the model is an empty stand-in, so a fit is due

	sync.Mutex
	articles map[edition]*analysed
}

// An edition is one state of an article's text.
type edition struct {
	id   db.ArticleID
	text int64 // twice the revision, plus one if the analyst's topics are part of it
}

func (e edition) hasAnalysis() bool { return e.text%2 == 1 }

type analysed struct {
	id, story  db.ArticleID
	source     db.SourceID
	listed     db.Instant
	arrived    db.Instant
	importance float32
	vector     *score.Vector
}

// analyse gives the articles of an ordered "FROM articles a …", reading the text of only those that it has not seen.
func (an *analyser) analyse(c db.Conn, at db.Instant, from db.Clause) ([]*analysed, error) {
	type editions struct {
		IDs   db.Numbers[db.ArticleID]
		Texts db.Numbers[int64]
	}
	rows := `SELECT a.id, a.revision * 2 + coalesce(a.analysed_at <= ?, 0) AS text ` + from.SQL
	query := db.InOrder(`group_concat(id) AS ids, group_concat(text) AS texts`, rows)
	chosen, err := db.One[editions](c, query, append(db.Args{at}, from.Args...)...)
	if err != nil {
		return nil, err
	}
	articles := make([]*analysed, len(chosen.IDs))
	missing := map[db.ArticleID]int{} // the place in articles of each that is wanted
	var wanted db.Numbers[db.ArticleID]
	an.Lock()
	for i, id := range chosen.IDs {
		articles[i] = an.articles[edition{id, chosen.Texts[i]}]
		if articles[i] == nil {
			wanted = append(wanted, id)
			missing[id] = i
		}
	}
	an.Unlock()
	if len(wanted) == 0 {
		return articles, nil
	}
	texts, err := db.All[articleText](c, selectTexts+` WHERE a.id`+db.Among, wanted)
	for _, text := range texts {
		i := missing[text.ID]
		articles[i] = an.read(text, edition{text.ID, chosen.Texts[i]})
	}
	return slices.DeleteFunc(articles, func(a *analysed) bool { return a == nil }), err
}

func (an *analyser) read(text articleText, e edition) *analysed {
	if !e.hasAnalysis() {
		text.Topics.Data, text.Importance = nil, 0
	}
	vector := an.model.Analyse(text.forScorer())
	a := &analysed{text.ID, text.Story, text.Source, text.Listed, text.Arrived, text.Importance, vector}
	an.Lock()
	defer an.Unlock()
	if len(an.articles) >= heldVectors {
		clear(an.articles)
	}
	an.articles[e] = a
	return a
}

type articleText struct {
	ID             db.ArticleID
	Story          db.ArticleID `db:"story_id"`
	Source         db.SourceID  `db:"source_id"`
	Listed         db.Instant   `db:"listed_at"`
	Arrived        db.Instant   `db:"arrived_at"`
	Title, Summary string
	Topics         db.JSON[[]string]
	Importance     float32
}

const selectTexts = `SELECT a.id, ` + storyID + ` AS story_id, a.source_id, a.listed_at, a.arrived_at,
	a.title, a.summary, y.topics, coalesce(y.importance, 0) AS importance
	FROM articles a LEFT JOIN analyses y ON y.id = a.id`

func (t articleText) forScorer() score.Text {
	return score.Text{Title: t.Title, Summary: t.Summary, Topics: t.Topics.Data, Source: t.Source}
}

// ReadAhead is Analyse for a server: it also takes the recent articles into memory, ahead of their readers.
func (s *Store) ReadAhead(ctx context.Context, now time.Time) error {
	if err := s.Analyse(ctx, now); err != nil {
		return err
	}
	c := s.db.Read(ctx)
	current, err := s.models.at(c, db.At(s.db.Now()))
	if err != nil {
		return err
	}
	recent := db.Where(`FROM articles a`+db.OrderLatest.SQL()+db.Limit, RankingSize+RankingSize/4)
	_, err = current.analyse(c, db.At(now), recent)
	return err
}

// Analyse fits a new model if one is due.
func (s *Store) Analyse(ctx context.Context, now time.Time) error {
	c := s.db.Read(ctx)
	current, err := s.models.at(c, db.At(now))
	if err != nil {
		return err
	}
	// There must be articles, and then either no usable model, or new articles and a model that is outgrown or old.
	const isDue = `SELECT newest IS NOT NULL AND (?1 OR EXISTS (SELECT 1 FROM models WHERE id = ?2
			AND newest > newest_id AND ((newest - newest_id) * ?3 >= sampled OR fitted_at <= ?4)))
		FROM (SELECT max(id) AS newest FROM articles)`
	due, err := db.One[bool](c, isDue, current.unfit, current.id, refitGrowth, db.At(now.Add(-refitEvery)))
	if err != nil || !due {
		return err
	}
	return s.fit(ctx)
}

func (s *Store) fit(ctx context.Context) error {
	newestFirst := db.OrderArrival.Reversed().SQL()
	sample, err := db.All[articleText](s.db.Read(ctx), selectTexts+newestFirst+db.Limit, score.FitSample)
	if err != nil || len(sample) == 0 {
		return err
	}
	texts := make([]score.Text, len(sample))
	for i, text := range sample {
		texts[i] = text.forScorer()
	}
	blob, err := score.Fit(texts).MarshalBinary()
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		const insert = `INSERT INTO models (fitted_at, newest_id, sampled, model) VALUES (?, ?, ?, ?)`
		id, err := db.Insert[int64](tx, insert, tx.At(), sample[0].ID, len(sample), blob)
		if err != nil {
			return err
		}
		const kept = 4
		return tx.Exec(`DELETE FROM models WHERE id <= ?`, id-kept)
	})
}
