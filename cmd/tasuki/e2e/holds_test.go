package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/views/link"
)

func TestAHeldTaskLeavesHomeAndComesBackOnItsDay(t *testing.T) {
	journey(t)
	// The binary goes by the real clock, so this office is served in the test's process, under the test's.
	site := apptest.New(t)
	site.SetTime(time.Now())
	o := &office{site.Office, t, site.URL, site.URL}
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "モニターの購入")
	o.Do(t, dbtest.Clerk, id, tasks.Accept)
	const line = ".lines li|モニターの購入"
	home, p := o.browse(dbtest.Clerk, "/home"), o.browse(dbtest.Clerk, link.Task(id))
	home.see(line)

	p.click(otherSteps)
	p.fill(".reply [name=until]", o.Dir().Today(o.Now()).AddDays(3).String())
	p.fill(".reply [name=reason]", "入荷待ちです")
	p.press(kb.Enter)
	p.see(taskIs(db.StatusWaiting), ".standing|入荷待ちです")
	p.seeNo(".other-steps[open]")
	home.seeNo(line)

	o.Pass(2 * 24 * time.Hour)
	site.RunJob(t, "resume")
	home.reload()
	home.seeNo(line)
	o.Pass(24 * time.Hour)
	site.RunJob(t, "resume")
	home.see(line)
	p.see(".events|保留の期日になりました")
}
