package e2e

import (
	"net/http"
	"regexp"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/views/link"
)

func TestTheOfficeReportPrintsOnOnePageAndOpensNoTask(t *testing.T) {
	o := newOffice(t)
	for i := range 26 {
		department := org.Department{Code: "D" + db.Decimal(i), Name: "第" + db.Decimal(i) + "事業部"}
		dbtest.Get(o.Org.SaveDepartment(o.Ctx, access.Operator, department)).Must(t)
	}
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注", "wanted_by", "2099/1/1")
	o.Do(t, dbtest.Clerk, id, tasks.Finish)
	o.Ask(t, dbtest.Seller, dbtest.GA, "相談", "confidential", "true")

	admin := o.browse(dbtest.Admin, link.Person(dbtest.Engineer))
	admin.click(".check|全社レポート")
	admin.click(mainButton)
	admin.see(".toast")

	director := o.browse(dbtest.Engineer, "/home")
	director.click(".side a|全社レポート")
	director.click(".switch a|四半期")
	director.see("h2|四半期", "tr|第25事業部", ".sum|100%")
	director.await("1", `(css) => find(css).textContent`, ".sum td")
	director.seeNo("main|名刺")
	director.seeNo(`main a:not([href^="/report?"])`)
	dbtest.OK(t, o.colleague(dbtest.Engineer).Get(link.Task(id)).Expect(http.StatusNotFound))

	a4 := cdppage.PrintToPDFParams{PaperWidth: 8.27, PaperHeight: 11.69}
	printed := call(director, cdppage.PrintToPDF, a4).Data
	dbtest.Equal(t, len(regexp.MustCompile(`/Type /Page\b`).FindAll(printed, -1)), 1)
}
