package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tasuki/db/dbtest"
)

const unreachable = problem + "|接続できませんでした"

func TestEveryFormOutlastsEveryInterruption(t *testing.T) {
	journey(t)
	for _, row := range formRows {
		t.Run(row.template, func(t *testing.T) {
			o := newOffice(t, "--allow-net", "127.0.0.0/8")
			wire := o.behindProxy()
			f := row.prepare(o)
			v := visit{o.browse(row.person, f.address), o, wire, row, f}
			v.expectFailure(anyPath)
			v.fillIn()
			v.leaveAndReturn()
			v.sendWithoutNetwork()
			v.sendSignedOut()
			v.meetColleague()
			v.sendTwice()
		})
	}
}

// A visit is one person's attempt to send one form.
type visit struct {
	*page
	office *office
	wire   *proxy
	row    formRow
	filledForm
}

func (v visit) field(name string) string { return v.form + ` [name="` + name + `"]` }

func (v visit) fillIn() {
	v.t.Helper()
	if v.opener != "" {
		v.click(v.opener)
	}
	for name, text := range v.typed {
		v.fill(v.field(name), text)
	}
	if v.file != "" {
		v.see(v.form)
		v.wire.refuseRequests() // an attachment sets off by itself
		v.pick(v.field("file"), v.file)
		v.seeInput()
		if v.sendsItself {
			v.see(unreachable)
		}
		v.wire.mend()
	}
}

func (v visit) seeInput() {
	v.t.Helper()
	for name, text := range v.typed {
		v.seeValue(v.field(name), text)
	}
	if v.file != "" {
		const held = `(css) => find(css).elements.file.files[0]?.name ?? find(css + " [data-outbox] span").textContent`
		v.await(filepath.Base(v.file), held, v.form)
	}
}

// leaveAndReturn reloads, and goes on and back. A file cannot be kept through that, so the browser asks first.
func (v visit) leaveAndReturn() {
	v.t.Helper()
	if v.file != "" {
		v.declineToLeave("location.reload()")
		v.declineToLeave(`location.assign("/help")`)
	} else {
		v.reload()
		v.seeInput()
		v.open("/help")
		v.travel(-1)
	}
	v.seeInput()
}

// declineToLeave runs a script that leaves the page, and answers the browser's question with no.
func (p *page) declineToLeave(script string) {
	p.t.Helper()
	leave := chromedp.Evaluate[chromedp.Void]("void setTimeout(() => " + script + ")")
	dbtest.Get(run(p, chromedp.WaitEvent(cdppage.JavascriptDialogOpening, nil, leave))).Must(p.t)
	call(p, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: false})
}

// submit double-clicks the form's button, with no toast left from before.
func (v visit) submit() {
	v.t.Helper()
	dbtest.Get(ask[bool](v.page, `(css) => !document.querySelector(css).replaceChildren()`, "#toasts")).Must(v.t)
	at := v.locate(v.form + " " + v.button)
	v.wire.delaying(func() {
		v.do(chromedp.MouseClickXY(at.X, at.Y))
		v.clickAgain(at)
	})
}

// seeRefusal waits until the form's request has ended in a toast.
func (v visit) seeRefusal(toast string) {
	v.t.Helper()
	v.see(toast)
	v.seeNo(".htmx-request:not([data-watch])")
	v.seeInput()
}

func (v visit) sendWithoutNetwork() {
	v.t.Helper()
	v.wire.refuseRequests()
	v.submit()
	v.seeRefusal(unreachable)
	v.wire.mend()
}

func (v visit) sendSignedOut() {
	v.t.Helper()
	call(v.page, network.ClearBrowserCookies, cdp.Empty{})
	v.submit()
	v.seeRefusal(problem + ` a[href="/login"]`)
	v.signIn(v.office.colleague(v.row.person).Client)
}

// meetColleague has somebody else make a change. If it is to what the form edits, the first save shows it.
func (v visit) meetColleague() {
	v.t.Helper()
	v.meanwhile()
	if v.conflicts {
		v.submit()
		v.see(".conflict|" + v.theirs)
	} else if v.theirs != "" {
		v.see("body|" + v.theirs)
	}
	v.seeInput()
	v.seeStoredTimes(0)
}

// sendTwice loses the answer to a sending that arrives, and then sends again.
func (v visit) sendTwice() {
	v.t.Helper()
	v.wire.loseAnswers(everything)
	v.submit()
	v.seeRefusal(unreachable)
	v.seeStoredTimes(1)

	isReload := func(r *http.Request) bool { return r.Method == http.MethodGet && r.Header.Get("HX-Request") != "" }
	v.wire.loseAnswers(isReload)
	v.submit()
	v.await("", `() => Object.keys(localStorage).join()`, "what is kept")
	v.seeNo(".htmx-request:not([data-watch]), [data-outbox] li")
	v.seeNo(problem)
	v.seeStoredTimes(1)
	if v.conflicts && !strings.Contains(v.result(), v.theirs) {
		v.t.Error("the colleague's change was overwritten:", v.theirs)
	}
}

func (v visit) result() string { return v.office.colleague(v.row.person).Get(v.storedAt).Body }

func (v visit) seeStoredTimes(times int) {
	v.t.Helper()
	if v.storedAt != "" {
		dbtest.Equal(v.t, len(regexp.MustCompile(v.storedAs).FindAllString(v.result(), -1)), times)
	}
}

var (
	templateStart = regexp.MustCompile(`(?m)^templ (\w+)\(`)
	formStart     = regexp.MustCompile(`(?m)^(\t+)(<form\b|@(ui\.)?(Form|Action|Entry|\w*Sheet\w*)\()`)
	filledIn      = regexp.MustCompile(`(Entry|Sheet\w*|Input|TextArea|DateField)\(|<textarea|<input`)
)

// countForms counts a template's forms that are filled in: each Entry and Sheet, and any other that has a field.
func countForms(template string) (count int) {
	for _, at := range formStart.FindAllStringSubmatchIndex(template, -1) {
		indent, form := template[at[2]:at[3]], template[at[0]:]
		form, _, _ = strings.Cut(form, "\n"+indent+"}\n")
		form, _, _ = strings.Cut(form, "</form>")
		if firstLine, _, _ := strings.Cut(form, "\n"); strings.HasSuffix(firstLine, ")") {
			form = firstLine // it has no children
		}
		if filledIn.MatchString(form) {
			count++
		}
	}
	return count
}

// formsInTemplates names each form by its package and template, with a number from a template's second on.
func formsInTemplates(t *testing.T) (names []string) {
	t.Helper()
	for _, path := range dbtest.Get(filepath.Glob("../../../views/*page/*.templ")).Must(t) {
		source := string(dbtest.Get(os.ReadFile(path)).Must(t))
		bodies := templateStart.Split(source, -1)[1:]
		for i, start := range templateStart.FindAllStringSubmatch(source, -1) {
			name := filepath.Base(filepath.Dir(path)) + "." + start[1]
			for n := range countForms(bodies[i]) {
				names = append(names, strings.TrimSuffix(fmt.Sprint(name, "/", n+1), "/1"))
			}
		}
	}
	return names
}

func TestEveryFormHasARow(t *testing.T) {
	var listed []string
	for _, row := range formRows {
		listed = append(listed, row.template)
	}
	for _, templates := range formsWithoutRows {
		listed = append(listed, templates...)
	}
	found := formsInTemplates(t)
	for _, name := range found {
		if !slices.Contains(listed, name) {
			t.Error(name, "needs a row in formRows, or a reason in formsWithoutRows")
		}
	}
	for _, name := range listed {
		if !slices.Contains(found, name) {
			t.Error(name, "is listed, but is no form")
		}
	}
}
