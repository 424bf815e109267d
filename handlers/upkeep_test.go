package handlers_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/news"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/handlers"
	"tasuki/handlers/apptest"
	"tasuki/handlers/outbound/analyst"
	"tasuki/handlers/outbound/outboundtest"
	"tasuki/views/i18n"
)

const oneDay = 24 * time.Hour

// A runningOffice has a weekly task, a source that has one more article at each fetch, and daily backups.
type runningOffice struct {
	*apptest.Site
	*testing.T
}

func newRunningOffice(t *testing.T) runningOffice {
	t.Parallel()
	o := runningOffice{apptest.Serve(t, New(t), handlers.Config{KeepBackups: 2}), t}
	var fetches atomic.Int64
	o.Source(t, outboundtest.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(feedOf("/daily", int(fetches.Add(1)))))
	}), false)
	o.addWeekly("点検")
	o.runAt(Start.Add(time.Minute))
	return o
}

func (o runningOffice) addWeekly(title string) {
	weekly := routines.Recurrence{Cadence: db.CadenceWeekly, Day: int(time.Wednesday)}
	weekly.Pattern = forms.Pattern{Department: GA, Title: title}
	OK(o, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), weekly))
}

// runAt gives every job a turn, as the scheduler would.
func (o runningOffice) runAt(now time.Time) {
	o.SetTime(now)
	for _, job := range o.App.Jobs() {
		if job.Name != "fetch" { // it would not wait for its workers
			o.App.Scheduler.Attempt(o.Ctx, job, o.Now())
		}
	}
	fetchNow(o.T, o.Site)
}

func (o runningOffice) dues(title string) []workday.Date {
	return Get(db.All[workday.Date](o.DB.Read(o.Ctx), `SELECT t.due FROM tasks t WHERE t.title = ?`, title)).Must(o)
}

// concerns is what Home tells a person of the installation.
func (o runningOffice) concerns(person db.PersonID) string {
	return strings.Join(o.Browser(o.T, person).Get("/home").Find(`(?s)id="concerns"(.*?)</section>`), "")
}

func TestAYearAheadDestroysNothingAndAllCarriesOnOnceItIsCorrected(t *testing.T) {
	o := newRunningOffice(t)
	request, clerk := o.Ask(t, Seller, GA, "名刺", "wanted_by", "2027/1/13"), o.Browser(t, Clerk)
	OK(t, o.Tasks.Attach(o.Ctx, o.As(Seller), request, tasks.Attachment{Name: "a.txt"}, strings.NewReader("a")))
	OK(t, o.Tasks.SetRemoved(o.Ctx, o.As(Seller), request, 1, true))
	held := func() (counts []int) {
		for _, table := range []string{"tasks", "attachments", "notices", "tokens", "digests"} {
			counts = append(counts, count(t, o.Site, table))
		}
		return counts
	}
	before := held()

	o.runAt(Start.AddDate(1, 0, 1))
	Equal(t, held(), before)
	Equal(t, strings.Contains(o.concerns(Admin), "日付"), true)
	stranger := o.Browser(t, Seller)
	o.Do(t, Seller, request, tasks.Nudge)
	o.addWeekly("清掃")
	OK(t, o.News.Rate(o.Ctx, o.As(Clerk), 2, db.RatingLike))
	OK(t, o.News.AddInterests(o.Ctx, o.As(Clerk), "半導体", false))
	for _, muted := range []bool{true, false, true} {
		OK(t, o.News.Mute(o.Ctx, o.As(Seller), 1, muted))
	}

	o.runAt(Start.Add(oneDay))
	o.runAt(Start.Add(8 * oneDay))
	Equal(t, o.App.Scheduler.Troubles(), nil)
	Equal(t, o.concerns(Admin), "")
	Equal(t, o.dues("点検"), []workday.Date{20270113, 20270120})
	Equal(t, o.dues("清掃"), o.dues("点検"))
	Equal(t, digestDays(t, o.Site), []workday.Date{20270112, 20270113, 20270120})
	backups := Get(filepath.Glob(filepath.Join(o.Backups.DailyFolder, "*"))).Must(t)
	Equal(t, len(backups) == 2 && strings.HasSuffix(backups[1], "2027-01-20.zip"), true)
	o.Do(t, Seller, request, tasks.Nudge)

	Equal(t, clerk.Get("/feed/latest").Values("data-article"), []string{"4", "3", "2", "1"})
	Equal(t, clerk.Get("/feed/liked").Values("data-article"), []string{"2"})
	Equal(t, stranger.Get("/feed/latest").Values("data-article"), nil)
	Equal(t, Get(o.News.Interests(o.Ctx, o.As(Clerk))).Must(t).Typed, []string{"半導体"})
	o.Pass(30 * oneDay)
	OK(t, stranger.Get("/home").Expect(http.StatusSeeOther))
}

func TestMailThatFailedWhileTheClockWasAheadArrivesAfterwards(t *testing.T) {
	o := newRunningOffice(t)
	mail := withMail(t, o.Site)
	mail.Stop()
	o.Do(t, Clerk, o.Ask(t, Seller, GA, "前から"), tasks.SendBack)
	o.SetTime(Start.AddDate(1, 0, 0))
	o.Do(t, Clerk, o.Ask(t, Seller, GA, "そのとき"), tasks.SendBack)
	o.runAt(o.Now())
	queued := count(t, o.Site, "outbox")
	mail.Restart()
	o.runAt(Start.Add(time.Hour))
	o.runAt(Start.Add(2 * time.Hour))
	Equal(t, [2]int{len(mail.Messages()), count(t, o.Site, "outbox")}, [2]int{queued, 0})
}

func TestMailThatWasQueuedInAnUnnoticedSpellAheadArrives(t *testing.T) {
	o := newRunningOffice(t)
	mail := withMail(t, o.Site)
	o.SetTime(Start.AddDate(1, 0, 0))
	o.Ask(t, Seller, GA, "名刺")
	o.runAt(Start.Add(time.Hour))
	o.runAt(Start.Add(2 * time.Hour))
	Equal(t, len(mail.Messages()), 3)
}

func TestAfterALongShutdownMissedTasksComeOnAnAdminsWordOrAfterAWeek(t *testing.T) {
	for name, settle := range map[string]func(runningOffice){
		"confirmed": func(o runningOffice) { o.Browser(o.T, Admin).Post("/admin/clock/confirm") },
		"waited":    func(o runningOffice) { o.Pass(db.DoubtLifetime + time.Minute) },
	} {
		t.Run(name, func(t *testing.T) {
			o := newRunningOffice(t)
			o.runAt(Start.Add(30 * oneDay))
			Equal(t, o.dues("点検"), nil)
			contains(t, o.Browser(t, Admin).Get("/admin"), http.StatusOK, "2027-01-12 から 2027-02-11")
			settle(o)
			o.runAt(o.Now())
			Equal(t, o.dues("点検")[:5], []workday.Date{20270113, 20270120, 20270127, 20270203, 20270210})
			Equal(t, o.concerns(Admin), "")
		})
	}
}

func TestRecurrencesCarryOnEvenIfTheWrongDateWasConfirmed(t *testing.T) {
	o := newRunningOffice(t)
	o.SetTime(Start.AddDate(1, 0, 0))
	OK(t, o.ConfirmDate(o.Ctx, o.As(Admin)))
	o.runAt(o.Now())
	flood := len(o.dues("点検"))
	o.runAt(Start.Add(oneDay))
	Equal(t, len(o.dues("点検")), flood+1)
}

func TestAClockThatFallsBehindForAWhileRepeatsNothing(t *testing.T) {
	o := newRunningOffice(t)
	for _, day := range []time.Duration{15, 29, -365, -364, 30} {
		o.runAt(Start.Add(day * oneDay))
	}
	Equal(t, o.dues("点検"), []workday.Date{20270113, 20270120, 20270127, 20270203, 20270210})
	Equal(t, o.concerns(Admin), "")
}

func TestTheStatusPageSaysWhatFailsAndHomeTellsOnlyTheAdmin(t *testing.T) {
	for name, c := range map[string]struct {
		spoil        func(runningOffice)
		home, status string
	}{
		"a backup": {func(o runningOffice) {
			o.Backups.DailyFolder = filepath.Join(o.Folder(), db.FileName, "away")
		}, "毎日のバックアップ", "not a directory"},
		"a source": {func(o runningOffice) {
			o.Source(o, outboundtest.Serve(o.T, http.NotFound)+"/退職願", false)
		}, "取得", "127.0.0.1:"},
		"mail": {func(o runningOffice) {
			withMail(o.T, o.Site).Stop()
			o.Ask(o, Seller, GA, "名刺")
		}, "メール", "メール → 佐藤 花子"},
		"an attachment": {func(o runningOffice) {
			file := tasks.Attachment{Name: "退職願.pdf"}
			OK(o, o.Tasks.Attach(o.Ctx, o.As(Clerk), o.Add(o, Clerk, "相談"), file, strings.NewReader("a")))
			OK(o, os.RemoveAll(filepath.Join(o.Folder(), tasks.AttachmentFolder)))
		}, "添付ファイル", "添付ファイルの ID：1<"},
	} {
		t.Run(name, func(t *testing.T) {
			o := newRunningOffice(t)
			Equal(t, o.concerns(Admin), "")
			c.spoil(o)
			o.runAt(Start.Add(oneDay))
			status := o.Browser(t, Admin).Get("/admin")
			contains(t, status, http.StatusOK, c.home, c.status)
			Equal(t, strings.Contains(status.Body, "退職願"), false)
			Equal(t, strings.Contains(o.concerns(Admin), c.home), true)
			Equal(t, o.concerns(GALead), "")
		})
	}
}

func TestPausingAFailingSourceEndsTheWarning(t *testing.T) {
	o := newRunningOffice(t)
	source := Get(o.News.Sources(o.Ctx, o.As(Admin))).Must(t)[0]
	OK(t, o.News.RecordFailure(o.Ctx, source, news.Failure{Cause: db.Say("error.internal")}))
	Equal(t, o.concerns(Admin) != "", true)
	source.Paused = true
	OK(t, o.News.SaveSource(o.Ctx, o.As(Admin), source))
	Equal(t, o.concerns(Admin), "")
}

func TestEveryJobHasANameThatAnAdminCanRead(t *testing.T) {
	config := handlers.Config{KeepBackups: 1, Analyst: analyst.Client{BaseURL: "http://127.0.0.1/v1"}}
	for _, job := range apptest.Serve(t, New(t), config).App.Jobs() {
		name := i18n.Name(i18n.For(db.Japanese), "job", strings.ReplaceAll(job.Name, " ", "_"))
		if strings.HasPrefix(name, "job.") {
			t.Error(name, "has no text")
		}
	}
}
