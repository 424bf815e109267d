package news

import (
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news/score"
)

// officeMemory is how long a colleague's like counts towards what is popular.
const officeMemory = 14 * 24 * time.Hour

// offeredSubjects is how many subjects a newcomer can tick.
const offeredSubjects = 12

func (s *Store) rank(c db.Conn, owner access.Actor, v View) (*Frozen, error) {
	return s.rankAmong(c, owner, v, RankingSize, offeredSubjects)
}

// rankAmong orders the most recent stories of a view, and finds a number of subjects for a newcomer.
// All that it reads is as of that view.
func (s *Store) rankAmong(c db.Conn, owner access.Actor, v View, count, subjects int) (f *Frozen, err error) {
	f = &Frozen{expires: s.db.Now().Add(RankingLifetime)}
	if f.view, err = s.pin(c, v); err != nil {
		return nil, err
	}
	analyser, err := s.models.at(c, f.view.At)
	if err != nil {
		return nil, err
	}
	profile, err := profileOf(c, analyser, owner, f.view.At)
	if err != nil {
		return nil, err
	}
	f.interests, f.habits = profile.Interests(), len(profile.Habits())
	dismissed := rated(owner, db.RatingDismiss, f.view.At)
	recent := f.view.from(owner).And(storyID+` NOT IN (SELECT r.story_id `+dismissed.SQL+`)`, dismissed.Args...).
		Then(db.OrderLatest.SQL()+db.Limit, count)
	articles, err := analyser.analyse(c, f.view.At, recent)
	if err != nil || len(articles) == 0 {
		return f, err
	}
	among := couldBeAmong(articles)
	likes, err := likesAmong(c, owner, f.view.At, among)
	if err != nil {
		return nil, err
	}
	opens, err := opensAmong(c, owner, f.view.At, among)
	if err != nil {
		return nil, err
	}
	candidates := make([]score.Candidate, len(articles))
	for i, a := range articles {
		candidates[i] = score.Candidate{
			Vector: a.vector, Source: a.source, Importance: a.importance,
			Age: f.view.At.Time().Sub(a.listed.Time()), OfficeLikes: likes.office[a.story],
			PassedOver: opens.since(a.arrived), Known: likes.own[a.story] || opens.stories[a.story],
		}
	}
	if subjects > 0 && profile.IsNewcomer() {
		f.subjects = score.Subjects(candidates, subjects)
	}
	placed := profile.Rank(candidates)
	f.ids, f.reasons = make([]db.ArticleID, len(placed)), make([]score.Reason, len(placed))
	for i, place := range placed {
		f.ids[i], f.reasons[i] = articles[place.Index].id, place.Reason
	}
	return f, nil
}

// couldBeAmong is a condition that holds if story_id is the story of one of some articles. The latest articles lie
// close together, and a range is the sooner read. One source's lie far apart, and are looked up one by one.
func couldBeAmong(articles []*analysed) db.Clause {
	const lookUpCost = 8 // in stories of a range
	stories := make(db.Numbers[db.ArticleID], len(articles))
	for i, a := range articles {
		stories[i] = a.story
	}
	first, last := slices.Min(stories), slices.Max(stories)
	if int(last-first) > lookUpCost*len(stories) {
		return db.Where(`story_id`+db.Among, stories)
	}
	return db.Where(`story_id BETWEEN ? AND ?`, first, last)
}

type storyLikes struct {
	own    map[db.ArticleID]bool
	office map[db.ArticleID]int
}

func likesAmong(c db.Conn, owner access.Actor, at db.Instant, stories db.Clause) (storyLikes, error) {
	own := inForce(at).And(`person_id = ?`, owner.ID).AndClause(stories)
	office := inForce(at).And(`since > ? AND person_id <> ?`, db.At(at.Time().Add(-officeMemory)), owner.ID)
	liked, err := db.One[struct{ Own, Office db.Numbers[db.ArticleID] }](c, `SELECT
		(SELECT group_concat(story_id) FROM ratings INDEXED BY ratings_by_story
			WHERE rating = 'like' AND `+own.SQL+`) AS own,
		(SELECT group_concat(story_id) FROM ratings WHERE rating = 'like' AND `+office.SQL+`) AS office`,
		slices.Concat(own.Args, office.Args)...)
	likes := storyLikes{make(map[db.ArticleID]bool, len(liked.Own)), map[db.ArticleID]int{}}
	for _, story := range liked.Own {
		likes.own[story] = true
	}
	for _, story := range liked.Office {
		likes.office[story]++
	}
	return likes, err
}

func profileOf(c db.Conn, analyser *analyser, owner access.Actor, at db.Instant) (*score.Profile, error) {
	var taste score.Taste
	var err error
	if taste.Liked, err = ratedVectors(c, analyser, owner, db.RatingLike, at); err != nil {
		return nil, err
	}
	if taste.Dismissed, err = ratedVectors(c, analyser, owner, db.RatingDismiss, at); err != nil {
		return nil, err
	}
	if taste.Opened, err = analyser.vectors(c, at, unratedOpens(owner, at)); err != nil {
		return nil, err
	}
	words, err := interestsAt(c, owner, at)
	taste.Words, taste.Ignored = words.Typed, words.Struck
	return analyser.model.Profile(taste), err
}

// ratedVectors gives the articles that had a rating of the owner's at an instant, the latest rated first.
func ratedVectors(
	c db.Conn, analyser *analyser, owner access.Actor, rating db.Rating, at db.Instant,
) ([]*score.Vector, error) {
	const from = `FROM ratings r CROSS JOIN articles a ON a.id = r.article_id WHERE r.person_id = ? AND r.rating = ?`
	held := db.Where(from, owner.ID, string(rating)).AndClause(inForce(at))
	return analyser.vectors(c, at, held.Then(db.OrderRated.SQL()+db.Limit, score.MaxRatings))
}

// vectors is analyse for articles of which only the text matters.
func (an *analyser) vectors(c db.Conn, at db.Instant, from db.Clause) ([]*score.Vector, error) {
	articles, err := an.analyse(c, at, from)
	if err != nil {
		return nil, err
	}
	vectors := make([]*score.Vector, len(articles))
	for i, a := range articles {
		vectors[i] = a.vector
	}
	return vectors, nil
}
