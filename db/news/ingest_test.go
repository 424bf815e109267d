package news_test

import (
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/db/news/item"
)

func latest(t *testing.T, o *Office, by access.Actor, source db.SourceID) (titles []string) {
	for _, e := range Get(o.News.Latest(o.Ctx, by, news.View{Filter: news.Filter{Source: source}}, 1)).Must(t).Entries {
		for _, other := range e.Others.Data {
			e.Title += " + " + other.Title
		}
		titles = append(titles, e.Title)
	}
	return titles
}

func TestArticlesKeepTheirIdentityAcrossFetches(t *testing.T) {
	at := func(hoursAgo time.Duration) time.Time { return Start.Add(-hoursAgo * time.Hour) }
	var never time.Time
	it := func(guid, title, link string, published time.Time) item.Item {
		if link != "" {
			link = "https://a.example/" + link
		}
		return item.Item{GUID: guid, Title: title, Link: link, Published: published}
	}
	for name, c := range map[string]struct {
		first, second []item.Item
		want          []string
	}{
		"a corrected title": {[]item.Item{it("", "誤", "1", at(1))}, []item.Item{it("", "正", "1", at(1))}, []string{"正"}},
		"a link used again": {
			[]item.Item{it("g", "五月", "1", at(9))}, []item.Item{it("g", "六月", "1", at(1))}, []string{"六月", "五月"},
		},
		"links that differ after #": {
			[]item.Item{it("", "日記", "1#a", at(1))}, []item.Item{it("", "日記", "1#b", at(1))}, []string{"日記", "日記"},
		},
		"one GUID for all": {
			[]item.Item{it("g", "A", "a", at(1)), it("g", "B", "b", at(1))},
			[]item.Item{it("g", "C", "c", at(1)), it("g", "A", "a", at(1))}, []string{"C", "A", "B"},
		},
		"GUIDs that are positions": {
			[]item.Item{it("item_1", "A", "a", at(2))},
			[]item.Item{it("item_1", "B", "b", at(1)), it("item_2", "A", "a", at(2))}, []string{"B", "A"},
		},
		"one link and GUID under two titles": {
			[]item.Item{it("g", "A", "1", at(1))},
			[]item.Item{it("g", "B", "1", at(1)), it("g", "A", "1", at(1))}, []string{"B", "A"},
		},
		"tracking that changes": {
			[]item.Item{it("", "A", "1?utm_source=x", at(1))}, []item.Item{it("", "A", "1?rss", at(1))}, []string{"A"},
		},
		"a link that changes": {
			[]item.Item{it("g", "A", "r/1", at(1))}, []item.Item{it("g", "A", "r/2", at(1))}, []string{"A"},
		},
		"no link": {
			[]item.Item{it("", "A", "", at(2))},
			[]item.Item{it("", "B", "", at(1)), it("", "A", "", at(2))}, []string{"B", "A"},
		},
		"a weekly notice": {
			[]item.Item{it("w1", "週報", "1", at(170))}, []item.Item{it("w2", "週報", "1", at(2))}, []string{"週報", "週報"},
		},
		"a weekly notice beside last week's": {
			[]item.Item{it("w1", "週報", "", at(170))},
			[]item.Item{it("w2", "週報", "", at(2)), it("w1", "週報", "", at(170))}, []string{"週報", "週報"},
		},
		"two weeks' notices at once": {
			nil, []item.Item{it("w2", "週報", "1", at(2)), it("w1", "週報", "1", at(170))}, []string{"週報", "週報"},
		},
		"a restamped date":    {[]item.Item{it("g", "A", "1", at(9))}, []item.Item{it("g", "A", "1", at(1))}, []string{"A"}},
		"a GUID that changes": {[]item.Item{it("g", "A", "1", at(1))}, []item.Item{it("h", "A", "1", at(1))}, []string{"A"}},
		"positions and restamped dates": {
			[]item.Item{it("item_1", "A", "a", at(3)), it("item_2", "Z", "z", at(4))},
			[]item.Item{it("item_1", "B", "b", at(1)), it("item_2", "A", "a", at(1))}, []string{"B", "A", "Z"},
		},
		"a corrected headline, restamped": {
			[]item.Item{it("g", "売上高は100億円", "1", at(3))}, []item.Item{it("g", "売上高は110億円", "1", at(1))},
			[]string{"売上高は110億円"},
		},
		"a corrected headline, days later": {
			[]item.Item{it("g", "新工場を建設", "1", at(50))}, []item.Item{it("g", "【訂正】新工場を増設", "1", at(1))},
			[]string{"【訂正】新工場を増設"},
		},
		"a corrected headline, undated": {
			[]item.Item{it("g", "Acme opens a plnat", "1", never)}, []item.Item{it("g", "Acme opens a plant", "1", never)},
			[]string{"Acme opens a plant"},
		},
		"tomorrow's of a series": {
			[]item.Item{it("g", "11日の市況", "1", at(25))}, []item.Item{it("g", "12日の市況", "1", at(1))},
			[]string{"12日の市況", "11日の市況"},
		},
		"next season's of a series": {
			[]item.Item{it("g", "秋の休業案内", "1", at(2000))}, []item.Item{it("g", "冬の休業案内", "1", at(1))},
			[]string{"冬の休業案内", "秋の休業案内"},
		},
		"another notice, undated": {
			[]item.Item{it("g", "障害のお知らせ", "1", never)}, []item.Item{it("g", "休業のお知らせ", "1", never)},
			[]string{"休業のお知らせ", "障害のお知らせ"},
		},
		"undated links that differ after #": {
			[]item.Item{it("", "日記", "1#a", never)}, []item.Item{it("", "日記", "1#b", never)}, []string{"日記", "日記"},
		},
		"an undated namesake": {
			[]item.Item{it("", "日記", "1", never)},
			[]item.Item{it("", "日記", "2", never), it("", "日記", "1", never)}, []string{"日記", "日記"},
		},
		"next year's and none": {
			[]item.Item{it("", "来年", "1", at(-9000)), it("", "不明", "2", time.Time{})},
			[]item.Item{it("", "今", "3", Start.Add(time.Minute)), it("", "不明", "2", time.Time{})}, []string{"今", "来年", "不明"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := New(t)
			source := o.Source(t, "https://a.example/feed", false)
			o.Deliver(t, source, c.first...)
			o.Pass(time.Hour)
			o.Deliver(t, source, c.second...)
			Equal(t, o.Deliver(t, source, c.second...), 0)
			Equal(t, latest(t, o, o.As(Clerk), 0), c.want)
		})
	}
}

func TestAnItemThatChangesAtEveryFetchIsStoredOnce(t *testing.T) {
	for name, itemAt := range map[string]func(session string, now time.Time) item.Item{
		"its link":          func(session string, _ time.Time) item.Item { return item.Item{GUID: "g", Link: session} },
		"its link and GUID": func(session string, _ time.Time) item.Item { return item.Item{GUID: session, Link: session} },
		"its link, no GUID": func(session string, _ time.Time) item.Item { return item.Item{Link: session} },
		"its date":          func(_ string, now time.Time) item.Item { return item.Item{GUID: "g", Published: now} },
		"its date, no GUID": func(_ string, now time.Time) item.Item { return item.Item{Published: now} },
	} {
		t.Run(name, func(t *testing.T) {
			o := New(t)
			source := o.Source(t, "https://a.example/feed", false)
			for fetch := range 4 {
				it := itemAt("https://a.example/1?session="+db.Decimal(fetch), o.Now())
				it.Title = "お知らせ"
				o.Deliver(t, source, it)
				o.Pass(24 * time.Hour)
			}
			Equal(t, latest(t, o, o.As(Clerk), 0), []string{"お知らせ"})
		})
	}
}

func TestAnUndatedTitleThatReturnsAfterLeavingTheFeedIsNew(t *testing.T) {
	o := New(t)
	source := o.Source(t, "https://a.example/feed", false)
	for i, title := range []string{"保守のお知らせ", "新製品", "保守のお知らせ"} {
		Equal(t, o.Deliver(t, source, item.Item{Title: title, Link: "https://a.example/" + db.Decimal(i)}), 1)
	}
}

func TestAWeeklyNoticeOutlivesTheRetentionOfItsFirstIssue(t *testing.T) {
	o := New(t)
	source := o.Source(t, "https://a.example/feed", false)
	first := item.Item{GUID: "1", Title: "週報", Link: "https://a.example/weekly", Published: Start}
	o.Deliver(t, source, first)
	o.SetTime(Start.AddDate(2, 0, 0))
	OK(t, o.News.Sweep(o.Ctx, o.Now()))
	next := item.Item{GUID: "2", Title: first.Title, Link: first.Link, Published: o.Now()}
	Equal(t, o.Deliver(t, source, next, first), 1)
}

func TestAnEntryHasNoFutureDateNoEchoAndItsWholeTitle(t *testing.T) {
	o := New(t)
	long := strings.Repeat("長", 450)
	o.Deliver(t, o.Source(t, "https://a.example/feed", false),
		item.Item{Title: "新製品 X を発表", Summary: "新製品Ｘを発表。", Published: Start.AddDate(1, 0, 0)},
		item.Item{Title: long, Summary: long[:3*399] + "…"},
		item.Item{Title: "新製品", Summary: "新製品を発表"})
	entries := Get(o.News.Latest(o.Ctx, o.As(Clerk), news.View{}, 1)).Must(t).Entries
	Equal(t, entries[0].Published.Time().Sub(Start) < time.Second, true)
	Equal(t, entries[1].Title, long)
	Equal(t, []string{entries[0].Summary, entries[1].Summary, entries[2].Summary}, []string{"", "", "新製品を発表"})
}

func TestSearchLeavesOutAMutedSourceUnlessItIsAskedFor(t *testing.T) {
	o := New(t)
	source := o.Source(t, "https://a.example/feed", false)
	o.Deliver(t, source, Items(1, 1)...)
	OK(t, o.News.Mute(o.Ctx, o.As(Clerk), source.ID, true))
	found := func(by db.PersonID, within db.SourceID) int {
		hits, _, err := o.Search.Articles(o.Ctx, o.As(by), "半導体", within, 1)
		OK(t, err)
		return len(hits)
	}
	Equal(t, []int{found(Clerk, 0), found(Clerk, source.ID), found(Seller, 0)}, []int{0, 1, 1})
}

func TestOneStoryIsOneEntryAndEachSourceKeepsItsText(t *testing.T) {
	o := New(t)
	private, public := o.Source(t, "https://a.example/feed", false), o.Source(t, "https://b.example/feed", true)
	const headline = "アオバ電機、次世代の蓄電池を北九州の新工場で量産へ"
	o.Deliver(t, private, item.Item{Title: "社内向けの題", Link: "https://c.example/1?rss"},
		item.Item{Title: headline, Link: "https://a.example/2"},
		item.Item{Title: "Tasuki v1.2 がリリースされ、検索が高速になりました", Link: "https://a.example/3"})
	o.Deliver(t, public, item.Item{Title: "公開の題", Link: "https://c.example/1?utm_medium=feed&ref=rss"},
		item.Item{Title: headline + " - B新聞", Link: "https://b.example/2"},
		item.Item{Title: "Tasuki v1.3 がリリースされ、検索が高速になりました", Link: "https://b.example/3"})

	all := latest(t, o, o.As(Clerk), 0)
	Equal(t, all[1:3], []string{"社内向けの題 + 公開の題", headline + " + " + headline + " - B新聞"})
	Equal(t, len(all), 4)
	Equal(t, latest(t, o, o.As(Clerk), public.ID)[0], "公開の題 + 社内向けの題")
	Equal(t, latest(t, o, access.Actor{}, 0)[:2], []string{"公開の題", headline + " - B新聞"})
	Equal(t, len(latest(t, o, access.Actor{}, private.ID)), 0)
	hits, _, err := o.Search.Articles(o.Ctx, o.As(Clerk), "蓄電", 0, 1)
	OK(t, err)
	Equal(t, len(hits), 1)

	OK(t, o.News.Mute(o.Ctx, o.As(Clerk), private.ID, true))
	Equal(t, len(latest(t, o, o.As(Clerk), 0)), 3)
	Equal(t, len(latest(t, o, o.As(Seller), 0)), 4)
}

func TestRetentionSparesWhatIsUsedAndNothingReturns(t *testing.T) {
	o := New(t)
	source, items := o.Source(t, "https://a.example/feed", false), Items(1, 5)
	o.Deliver(t, source, items...)
	OK(t, o.News.Rate(o.Ctx, o.As(Clerk), 1, db.RatingLike))
	o.AddFromArticle(t, Clerk, 2, "検討")
	for days, want := range []int{5, 2} {
		o.SetTime(Start.AddDate(0, 0, 364+2*days))
		OK(t, o.News.Sweep(o.Ctx, o.Now()))
		Equal(t, len(latest(t, o, o.As(Clerk), 0)), want)
	}
	items[1].Title += "（訂正）"
	Equal(t, o.Deliver(t, source, items...), 0)

	OK(t, o.News.RemoveSource(o.Ctx, o.As(Admin), source.ID))
	OK(t, o.News.Sweep(o.Ctx, o.Now()))
	Equal(t, len(latest(t, o, o.As(Clerk), 0)), 0)
	Equal(t, len(Get(o.News.Rated(o.Ctx, o.As(Clerk), db.RatingLike, news.View{}, 1)).Must(t).Entries), 1)
}
