package handlers_test

import (
	"encoding/csv"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/dbtest/samples"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/handlers"
	"tasuki/handlers/apptest"
)

func digestDays(t *testing.T, s *apptest.Site) []workday.Date {
	return Get(db.All[workday.Date](s.DB.Read(s.Ctx), `SELECT day FROM digests`)).Must(t)
}

func TestDigestsComeOnceOnEachBusinessMorning(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mail := withMail(t, s)
	OK(t, s.Org.AddHolidays(s.Ctx, s.As(Admin), workday.New(2027, 2, 12), 0, "創立記念日"))
	s.Add(t, Clerk, "遅れている仕事", "assignee", "clerk", "due", "2027/2/1")
	s.Add(t, Clerk2, "先の仕事", "assignee", "clerk2", "due", "2027/6/1")
	// From Wednesday the 10th, over a public holiday, the company's and a weekend. It is down from the 16th to the 18th.
	for _, moment := range [][2]int{
		{10, 7}, {10, 8}, {10, 9}, {11, 9}, {12, 9}, {13, 9}, {14, 9}, {15, 8}, {15, 15}, {19, 11}, {19, 12},
	} {
		restarted := apptest.Serve(t, Open(t, s.DB.Dir), handlers.Config{})
		restarted.SetTime(time.Date(2027, 2, moment[0], moment[1], 0, 0, 0, Tokyo))
		restarted.RunJob(t, "digest")
		restarted.RunJob(t, "mail")
	}
	var sent []string
	for _, message := range mail.Messages() {
		sent = append(sent, message.To+" "+message.Subject)
		Equal(t, strings.Contains(message.Text, "遅れている仕事"), true)
		Equal(t, strings.Contains(message.Text, "http://tasuki.example/digest"), true)
	}
	const digest = "clerk@office.example [Tasuki] 朝のまとめ "
	Equal(t, sent, []string{digest + "2/10(水)", digest + "2/15(月)", digest + "2/19(金)"})
	Equal(t, Get(s.Activity.Unread(s.Ctx, s.As(Clerk))).Must(t), 1)
}

func TestDigestsSkipTheCabinetOfficesHolidays(t *testing.T) {
	t.Parallel()
	text := Get(japanese.ShiftJIS.NewDecoder().String(string(samples.Read(t, "holidays/syukujitsu.csv")))).Must(t)
	holidays := Get(csv.NewReader(strings.NewReader(text)).ReadAll()).Must(t)
	s := apptest.New(t)
	var want []workday.Date
	for day := workday.New(2027, 1, 1); day.Year() == 2027; day = day.AddDays(1) {
		morning := day.Start(Tokyo).Add(8 * time.Hour)
		holiday := slices.ContainsFunc(holidays, func(row []string) bool { return row[0] == morning.Format("2006/1/2") })
		if !holiday && day.Weekday() != time.Monday && day.Weekday() != time.Saturday {
			continue
		}
		if !holiday && day.Weekday() == time.Monday {
			want = append(want, day)
		}
		s.SetTime(morning)
		s.RunJob(t, "digest")
	}
	Equal(t, digestDays(t, s), want)
}

func TestARequestIsInTheDigestAfterTwoUnclaimedBusinessDays(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.SetTime(time.Date(2027, 1, 15, 17, 0, 0, 0, Tokyo)) // a Friday
	s.Ask(t, Seller, GA, "名刺")
	s.Add(t, Clerk, "明日まで", "due", "2027/1/20", "assignee", "clerk")
	for day, want := range map[int][3]int{18: {0, 0, 0}, 19: {0, 1, 1}, 21: {1, 0, 1}} {
		d := Get(s.Lists.Digest(s.Ctx, s.Dir(), s.As(Clerk), workday.New(2027, 1, day))).Must(t)
		Equal(t, [3]int{len(d.Overdue), len(d.DueSoon), len(d.Unclaimed)}, want)
	}
}

func TestMailQueuedWhileTheServerIsDownArrivesWhenItReturns(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mail, admin := withMail(t, s), s.Browser(t, Admin)
	id := s.Ask(t, Seller, GA, "名刺\r\nBcc: x@outside.example")
	s.RunJob(t, "mail")
	mail.Stop()
	s.Do(t, Clerk, id, tasks.SendBack)
	for range 4 {
		s.RunJob(t, "mail")
		s.Pass(18 * time.Hour)
	}
	Equal(t, len(admin.Get("/admin").Find(`class="failure">([^<]+)`)), 1)
	mail.Restart()
	s.RunJob(t, "mail")
	s.RunJob(t, "mail")

	Equal(t, len(mail.Messages()), 4)
	last := mail.Messages()[3]
	Equal(t, last.To+" "+last.Subject+last.Header.Get("Bcc"), "seller@office.example [GA-1] 名刺 Bcc: x@outside.example")
	Equal(t, last.Text, "鈴木 一郎 さんが差し戻しました\n件名: 名刺 Bcc: x@outside.example\n営業 → 総務\n\n"+
		"■ 鈴木 一郎 さんより\n情報が足りません\n\n▼ ご確認・ご対応はこちらから\nhttp://tasuki.example/tasks/1")
}

func TestAChatHearsOfRequestsInOrderAndAFailingOneDelaysNoOther(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	affairs, sales := withChat(t, s, GALead), withChat(t, s, SalesLead)
	affairs.answer(http.StatusServiceUnavailable)
	id := s.Ask(t, Seller, GA, "名刺")
	s.Do(t, Seller, id, tasks.Nudge)
	s.Do(t, Clerk, id, tasks.Finish)
	s.RunJob(t, "chat")
	Equal(t, [2]int{len(affairs.heard()), len(sales.heard())}, [2]int{0, 1})
	affairs.answer(http.StatusOK)
	s.Pass(time.Minute)
	runChats(t, s, 2*time.Second)
	Equal(t, len(affairs.heard()) == 2 && strings.Contains(affairs.heard()[1], "状況の確認"), true)
}

func TestTheTestButtonsSendAndSayWhatHappened(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mail, room, admin, lead := withMail(t, s), withChat(t, s, GALead), s.Browser(t, Admin), s.Browser(t, GALead)
	saved := admin.Post("/admin/settings", "version", "2", "test", "1",
		"time_zone", "Asia/Tokyo", "fiscal_month", "4", "retention_days", "365",
		"mail_host", "127.0.0.1", "mail_port", db.Decimal(mail.Port), "mail_security", "plain",
		"mail_from", "tasuki@office.example")
	Equal(t, strings.Contains(admin.Get(saved.Location()).Body, "テストを送信しました"), true)
	Equal(t, mail.Messages()[0].To, "admin@office.example")
	for i, want := range []string{"テストを送信しました", "テスト送信に失敗しました"} {
		saved = lead.Post("/boards/GA/settings", "version", db.Decimal(2+i), "test", "1",
			"service", "google_chat", "url", room.URL)
		Equal(t, strings.Contains(lead.Get(saved.Location()).Body, want), true)
		room.answer(http.StatusNotFound)
	}
	Equal(t, len(room.heard()), 1)
}

func TestADigestThatStopsShortSaysSo(t *testing.T) {
	s := apptest.New(t)
	saysSo := func() bool { return strings.Contains(s.Browser(t, Clerk).Get("/digest").Body, "載せきれない") }
	for range 100 {
		s.Add(t, Clerk, "棚卸し", "assignee", "clerk", "due", "2027/1/5")
	}
	Equal(t, saysSo(), false)
	s.Add(t, Clerk, "棚卸し", "assignee", "clerk", "due", "2027/1/5")
	Equal(t, saysSo(), true)
}
