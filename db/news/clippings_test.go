package news_test

import (
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/db/news/item"
)

// clipped spells a department's whole list as a member sees it: each title, its watch word and its lines.
func clipped(t *testing.T, o *Office, by db.PersonID, department db.DepartmentID) (list []string) {
	for after := (news.Bookmark{}); ; {
		page := Get(o.News.Clippings(o.Ctx, o.As(by), department, after)).Must(t)
		for _, c := range page.List {
			text := c.Title + " " + c.Word
			for _, share := range c.Shares {
				text += " " + share.Line
			}
			list = append(list, strings.Join(strings.Fields(text), " / "))
		}
		after = page.Next
		if after.ID == 0 {
			return list
		}
	}
}

// publish delivers articles in the order given, so that the first of an office has the ID 1.
func publish(t *testing.T, o *Office, source news.Source, titles ...string) {
	for _, title := range titles {
		o.Deliver(t, source, item.Item{Title: title, Link: "https://a.example/" + title})
	}
}

func TestWatchWordsClipRecentNewAndCorrectedArticles(t *testing.T) {
	o := New(t)
	source, lead := o.Source(t, "https://a.example/feed", false), o.As(GALead)
	publish(t, o, source, "昔のNEC")
	o.Pass(31 * 24 * time.Hour)
	publish(t, o, source, "ＮＥＣと髙島屋", "connect")
	OK(t, o.News.AddWatchWords(o.Ctx, lead, GA, "NEC、高島屋\r\n\nnec，NEC\n高島屋, NEC\nAcme, Inc."))
	Equal(t, Get(o.News.WatchWords(o.Ctx, o.As(Clerk), GA)).Must(t), []string{"NEC", "高島屋", "Acme, Inc."})

	publish(t, o, source, "necklace", "NECが増益")
	notice := item.Item{Title: "提携", Link: "https://a.example/9", Published: o.Now()}
	o.Deliver(t, source, notice)
	notice.Summary = "相手は髙島屋。"
	o.Deliver(t, source, notice)
	publish(t, o, o.Source(t, "https://b.example/feed", false), "NECが増益") // the same story
	Equal(t, clipped(t, o, Clerk, GA), []string{"提携 / 高島屋", "NECが増益 / NEC", "ＮＥＣと髙島屋 / NEC"})
	Equal(t, clipped(t, o, Seller, Sales), nil)
	_, err := o.News.Clippings(o.Ctx, o.As(Seller), GA, news.Bookmark{})
	Refused(t, err, "error.not_found")

	OK(t, o.News.RemoveWatchWord(o.Ctx, lead, GA, "NEC"))
	Equal(t, clipped(t, o, Clerk, GA), []string{"提携 / 高島屋", "ＮＥＣと髙島屋 / 高島屋"})
}

func TestAHundredWatchWordsAreTheMostAndPagesRepeatNothing(t *testing.T) {
	o := New(t)
	var words []string
	for i := range db.MaxWatchWords {
		words = append(words, "第"+db.Decimal(i+1)+"報")
	}
	add := func(text string) error { return o.News.AddWatchWords(o.Ctx, o.As(GALead), GA, text) }
	Refused(t, add(strings.Join(words, "\n")+"\n余分"), "error.too_many_watch_words")
	OK(t, add(strings.Join(words, "\n")))
	o.Deliver(t, o.Source(t, "https://a.example/feed", false), Items(1, 120)...) // all at one instant
	list := clipped(t, o, Clerk, GA)
	Equal(t, len(list), len(words))
	for i, word := range words {
		Equal(t, strings.HasSuffix(list[i], word), true)
	}
}

func TestAStoryIsListedOnceAtItsLatestShareAndASharerCanTakeItBack(t *testing.T) {
	o := New(t)
	publish(t, o, o.Source(t, "https://a.example/feed", false), "甲", "乙")
	OK(t, o.News.AddWatchWords(o.Ctx, o.As(GALead), GA, "甲\n乙"))
	share := func(by db.PersonID, line string) db.ClippingID {
		return Get(o.News.Share(o.Ctx, o.As(by), GA, 1, line)).Must(t)
	}
	first, second := share(Clerk, "A4*2箱"), share(Clerk2, "同感")
	Equal(t, share(Clerk, "A4*2箱"), first)
	Equal(t, clipped(t, o, GALead, GA), []string{"甲 / 甲 / 同感 / A4*2箱", "乙 / 乙"})

	remove := func(by db.PersonID, id db.ClippingID, removed bool) error {
		return o.News.SetShareRemoved(o.Ctx, o.As(by), id, removed)
	}
	Refused(t, remove(Clerk2, first, true), "error.forbidden")
	OK(t, remove(Clerk, first, true))
	OK(t, remove(GALead, second, true))
	Equal(t, clipped(t, o, GALead, GA), []string{"乙 / 乙", "甲 / 甲"})
	Refused(t, remove(GALead, first, false), "error.not_found") // only who removed it brings it back
	OK(t, remove(Clerk, first, false))
	Equal(t, clipped(t, o, GALead, GA)[0], "甲 / 甲 / A4*2箱")
}

func TestManyMatchesDoNotPushANewShareOffHome(t *testing.T) {
	o := New(t)
	source := o.Source(t, "https://a.example/feed", false)
	publish(t, o, source, "共有")
	Get(o.News.Share(o.Ctx, o.As(Clerk), GA, 1, "")).Must(t)
	OK(t, o.News.AddWatchWords(o.Ctx, o.As(GALead), GA, "報"))
	o.Deliver(t, source, Items(1, 9)...)
	for _, want := range []bool{true, false} {
		recent := Get(o.News.RecentClippings(o.Ctx, o.As(Clerk2))).Must(t)[0].List
		Equal(t, len(recent), 5)
		Equal(t, recent[0].Title == "共有", want)
		o.Pass(7 * 24 * time.Hour)
	}
}

func TestSharesOutliveTheirSharerSourceAndDepartment(t *testing.T) {
	o := New(t)
	source := o.Source(t, "https://a.example/feed", false)
	publish(t, o, source, "甲", "乙", "丙")
	OK(t, o.News.AddWatchWords(o.Ctx, o.As(GALead), GA, "乙\n丙"))
	OK(t, o.News.AddWatchWords(o.Ctx, o.As(SalesLead), Sales, "乙"))
	Get(o.News.Share(o.Ctx, o.As(Clerk), GA, 1, "参考に")).Must(t)
	OK(t, o.Deactivate(Clerk, 0))
	OK(t, o.CloseDepartment(GA, Sales))
	Equal(t, Get(o.News.WatchWords(o.Ctx, o.As(Clerk2), Sales)).Must(t), []string{"丙", "乙"})
	Equal(t, clipped(t, o, Clerk2, Sales), []string{"甲 / 参考に", "丙 / 丙", "乙 / 乙"})

	OK(t, o.News.RemoveSource(o.Ctx, o.As(Admin), source.ID))
	Equal(t, clipped(t, o, Seller, Sales), []string{"甲 / 参考に"})
	o.SetTime(Start.AddDate(2, 0, 0))
	OK(t, o.News.Sweep(o.Ctx, o.Now()))
	Equal(t, clipped(t, o, Seller, Sales), []string{"甲 / 参考に"})
}
