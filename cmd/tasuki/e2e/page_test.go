package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tasuki/db/dbtest"
	"tasuki/handlers/apptest/drive"
)

// page is one tab. Its methods name a target as a CSS selector, or as "selector|text that it holds",
// and wait until that is shown.
type page struct {
	t            *testing.T
	ctx          context.Context
	base         string
	touch        bool
	interactions int // clicks, drops and fields filled

	mu       sync.Mutex
	expected []string // the paths whose requests may fail
}

// A device sets a tab up before its first page.
type device func(*page)

func phone(p *page) {
	p.touch = true
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func withoutScripts(p *page) {
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// preloading runs a script before each page's own.
func preloading(script string) device {
	return func(p *page) {
		call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
}

// focused keeps the keyboard in a window, whichever other journey opens one.
func focused(p *page) {
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
}

// newPage opens a window that shares no cookies or storage with any other.
func newPage(t *testing.T, base string, devices ...device) *page {
	t.Helper()
	return attach(browser, t, base, chromedp.WithNewBrowserContext(), append(devices, focused))
}

// newTab opens a tab in front of the others in the same browser, which are then hidden.
func (p *page) newTab(devices ...device) *page {
	p.t.Helper()
	return attach(p.ctx, p.t, p.base, chromedp.WithNewWindow(false), devices)
}

// attach also fails the test on any console error, uncaught exception or violation of the content policy.
func attach(parent context.Context, t *testing.T, base string, where chromedp.ContextOption, devices []device) *page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, where)
	p := &page{t: t, ctx: ctx, base: base}
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) && !p.expects(message) {
				t.Errorf("the console says %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
	})
	for _, setUp := range devices {
		setUp(p)
	}
	return p
}

const anyPath = "*"

// expectFailure allows the browser's own line about a request that is refused or cut.
func (p *page) expectFailure(paths ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = append(p.expected, paths...)
}

func (p *page) expects(message chromedp.ConsoleMessage) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	path, _, _ := strings.Cut(strings.TrimPrefix(message.URL, p.base), "?")
	return message.Source == "network" && (slices.Contains(p.expected, path) || slices.Contains(p.expected, anyPath))
}

func run[T any](p *page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	dbtest.Get(run(p, chromedp.Steps(actions...))).Must(p.t)
}

func call[P, R any](p *page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return dbtest.Get(run(p, func(ctx context.Context, tab *chromedp.Target) (R, error) {
		return cdp.Call(ctx, tab, command, params)
	})).Must(p.t)
}

// finder finds nothing on a page that a link or a form is leading away from. The next page may have the same
// targets, and a click on this one's would be lost.
const finder = `
navigation.onnavigate = (event) => { window.leaving = !event.destination.sameDocument; };
navigation.onnavigateerror = onpageshow = () => { window.leaving = false; };
const find = (target) => {
	if (window.leaving) throw new Error("the page is being left");
	const [css, text = ""] = target.split("|");
	const fits = (element) => element.checkVisibility() && element.textContent.includes(text);
	return [...document.querySelectorAll(css)].find(fits);
};`

// ask calls a JavaScript function, which may use find, with one argument.
func ask[T any](p *page, function, argument string) (T, error) {
	quoted, _ := json.Marshal(argument) // a string always can be
	script := fmt.Sprintf("{ %s (%s)(%s) }", finder, function, quoted)
	return run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// until asks again and again, through any change of page, until the answer will do.
func until[T any](p *page, willDo func(T) bool, wanted, function, argument string) (answer T) {
	p.t.Helper()
	var err error
	if !drive.Eventually(patience, func() bool {
		answer, err = ask[T](p, function, argument)
		return err == nil && willDo(answer)
	}) {
		shown, _ := ask[string](p, `() => location.href + "\n" + document.body.innerText.replace(/\s+/g, " ")`, "")
		p.t.Fatalf("%s: got %v (error: %v), want %s, at %s", argument, answer, err, wanted, shown)
	}
	return answer
}

func (p *page) await(want, function, argument string) {
	p.t.Helper()
	until(p, func(got string) bool { return got == want }, want, function, argument)
}

func (p *page) open(path string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.base + path))
}

func (p *page) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
}

// travel goes back or forward in the history.
func (p *page) travel(by int64) {
	p.t.Helper()
	history := dbtest.Get(run(p, chromedp.NavigationEntries())).Must(p.t)
	entry := history.Entries[history.CurrentIndex+by]
	call(p, cdppage.NavigateToHistoryEntry, cdppage.NavigateToHistoryEntryParams{EntryID: entry.ID})
}

const presence = `(target) => document.readyState !== "complete" ? "loading" : find(target) ? "shown" : "absent"`

func (p *page) see(targets ...string) {
	p.t.Helper()
	for _, target := range targets {
		p.await("shown", presence, target)
	}
}

func (p *page) seeNo(target string) {
	p.t.Helper()
	p.await("absent", presence, target)
}

func (p *page) seeValue(target, value string) {
	p.t.Helper()
	p.await(value, `(target) => find(target).value`, target)
}

func (p *page) seeAddress(address string) {
	p.t.Helper()
	p.await(address, `() => decodeURI(location.pathname + location.search)`, "the address")
}
