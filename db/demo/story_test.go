package demo

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/db/workday"
)

func storyAt(t *testing.T, now time.Time) *dbtest.Office {
	t.Helper()
	folder := t.TempDir()
	dbtest.Get(fillAt(t.Context(), now, folder, Sizes["small"], 1, func(int) {})).Must(t)
	o := dbtest.Open(t, folder)
	o.SetTime(now)
	return o
}

func count(t *testing.T, o *dbtest.Office, from string, args ...any) int {
	t.Helper()
	return dbtest.Get(db.One[int](o.DB.Read(o.Ctx), `SELECT count(*) FROM `+from, args...)).Must(t)
}

func TestTheStoryHoldsOnAnyDay(t *testing.T) {
	for name, now := range map[string]time.Time{
		"a Monday at three in the morning": time.Date(2027, time.June, 14, 3, 0, 0, 0, dbtest.Tokyo),
		"the New Year holidays":            time.Date(2028, time.January, 2, 12, 0, 0, 0, dbtest.Tokyo),
		"the end of Golden Week":           time.Date(2027, time.May, 6, 9, 0, 0, 0, dbtest.Tokyo),
		"the night of a leap day":          time.Date(2028, time.February, 29, 23, 59, 0, 0, dbtest.Tokyo),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := storyAt(t, now)
			dir := o.Dir()
			for _, at := range dbtest.Get(db.All[db.Instant](o.DB.Read(o.Ctx), `SELECT at FROM events`)).Must(t) {
				hour := at.Time().In(dir.Zone).Hour()
				if at.Time().After(now) || hour < 8 || hour > 18 || !dir.Calendar.IsBusinessDay(dir.DateOf(at)) {
					t.Errorf("something happens at %v", at.Time().In(dir.Zone))
				}
			}
			dbtest.Equal(t, count(t, o, `articles WHERE listed_at > ?`, db.At(now)), 0)
			for _, status := range []db.Status{
				db.StatusDraft, db.StatusApproval, db.StatusInbox, db.StatusTodo, db.StatusDoing, db.StatusWaiting,
				db.StatusReturned, db.StatusDone,
			} {
				dbtest.Equal(t, count(t, o, `tasks WHERE status = ?`, status) > 0, true)
			}
			// One task is late on purpose. A date that was read into the wrong year would add to it, or lie far ahead.
			today := dir.Today(now)
			dbtest.Equal(t, count(t, o, `tasks t WHERE sort_key IS NOT NULL AND `+db.Deadline+` < ?`, today), 1)
			dbtest.Equal(t, count(t, o, `tasks t WHERE `+db.Deadline+` > ?`, today.AddDays(45)), 0)
			dbtest.Equal(t, dbtest.Get(dir.PersonByLogin("ito")).Must(t).Away(), true)

			samples := dbtest.Get(o.Org.Samples(o.Ctx)).Must(t)
			dbtest.Equal(t, len(samples), len(db.SampleRoles))
			for _, sample := range samples {
				if len(dbtest.Get(o.Lists.Agenda(o.Ctx, o.As(sample.Person))).Must(t).MyTurn.Rows) == 0 {
					t.Errorf("%s has nothing to do", sample.Role)
				}
			}
		})
	}
}

func TestNoHeadlineRepeatsAndEachThatAReaderNamesExists(t *testing.T) {
	s := dbtest.Get(readScript(func(int) workday.Date { return workday.Of(dbtest.Start) })).Must(t)
	figures := regexp.MustCompile(`\d+`)
	var headlines, shapes []string
	for _, subject := range s.Subject {
		for _, story := range subject.Stories {
			headlines = append(headlines, story[0])
			shapes = append(shapes, figures.ReplaceAllString(story[0], ""))
		}
	}
	slices.Sort(shapes)
	dbtest.Equal(t, len(slices.Compact(shapes)), len(headlines))
	for _, r := range s.Reader {
		parts := slices.Concat(r.Likes, r.Dismisses)
		for part := range r.Shares {
			parts = append(parts, part)
		}
		for _, part := range parts {
			if !slices.ContainsFunc(headlines, func(headline string) bool { return strings.Contains(headline, part) }) {
				t.Errorf("%s names %q, which is in no headline", r.By, part)
			}
		}
	}
}

func TestLikingAFewArticlesBringsTheirSubjectForward(t *testing.T) {
	t.Parallel()
	o := storyAt(t, dbtest.Start)
	reader := dbtest.Get(o.Dir().PersonByLogin("watanabe")).Must(t).Actor
	onSubject := func() (n int) {
		for _, entry := range dbtest.Get(o.News.ForYou(o.Ctx, reader, "", news.View{}, 1)).Must(t).Entries {
			if strings.Contains(entry.Title+entry.Summary, "AI") {
				n++
			}
		}
		return n
	}
	before := onSubject()
	hits, _, err := o.Search.Articles(o.Ctx, reader, "生成AI", 0, 1)
	dbtest.OK(t, err)
	for _, hit := range hits[:3] {
		dbtest.OK(t, o.News.Rate(o.Ctx, reader, hit.ID, db.RatingLike))
	}
	o.Pass(time.Minute)
	if after := onSubject(); after < before+5 {
		t.Errorf("the first page had %d articles on AI, and has %d after three likes", before, after)
	}
}

func TestANewcomerIsOfferedTheSubjectsOfTheNews(t *testing.T) {
	t.Parallel()
	o := storyAt(t, dbtest.Start)
	reader := dbtest.Get(o.Dir().PersonByLogin("watanabe")).Must(t).Actor
	offered := dbtest.Get(o.News.ForYou(o.Ctx, reader, "", news.View{}, 1)).Must(t).Subjects
	for _, subject := range strings.Fields("AI オフィス 営業 クラウド 経理 防災 セキュリティー") {
		if !slices.Contains(offered, subject) {
			t.Errorf("%s is not among %q", subject, offered)
		}
	}
}
