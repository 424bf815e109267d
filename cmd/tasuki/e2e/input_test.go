package e2e

import (
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tasuki/db/dbtest"
)

type point struct{ X, Y float64 }

// locate scrolls to a target, and gives its middle once nothing moves, covers or disables it.
func (p *page) locate(target string) point {
	p.t.Helper()
	return until(p, func(at point) bool { return at != point{} }, "a point within reach", `(target) => {
		const element = find(target);
		const middle = () => {
			const box = element.getBoundingClientRect();
			return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
		};
		const under = ({ X, Y }) => document.elementFromPoint(X, Y);
		const reachable = (at) => element.contains(under(at));
		if (!reachable(middle())) element.scrollIntoView({ block: "center", inline: "center" });
		const settled = document.readyState === "complete" && document.getAnimations().length === 0;
		return settled && reachable(middle()) && !under(middle()).closest("[aria-disabled]") ? middle() : {};
	}`, target)
}

// click clicks or, on a phone, taps. If a colleague's change arrives just then and the page holds the click off, it
// clicks again, as the page asks a person to.
func (p *page) click(target string) {
	p.t.Helper()
	p.interactions++
	for {
		at := p.locate(target)
		dbtest.Get(ask[bool](p, watchForHoldingOff, "")).Must(p.t)
		if p.touch {
			p.do(chromedp.TapXY(at.X, at.Y))
		} else {
			p.do(chromedp.MouseClickXY(at.X, at.Y))
		}
		// An error means that the click has led to another page.
		heldOff, err := ask[bool](p, `() => window.heldOff === true`, "")
		if err != nil || !heldOff {
			return
		}
	}
}

// watchForHoldingOff notes whether the next click meets a control that aim.js is guarding.
const watchForHoldingOff = `() => {
	window.heldOff = false;
	const note = ({ target }) => { window.heldOff = target.closest("[aria-disabled]") !== null; };
	addEventListener("click", note, { capture: true, once: true });
	return true;
}`

// clickAgain is the second click of a double one.
func (p *page) clickAgain(at point) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func (p *page) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// command presses a shortcut of the browser's own, such as paste.
func (p *page) command(name string) {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kb.KeyDown, Commands: []string{name}})
}

// write enters text at the caret, as an IME does when its text is confirmed.
func (p *page) write(text string) {
	p.t.Helper()
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// compose leaves text in the IME, unconfirmed.
func (p *page) compose(text string) {
	p.t.Helper()
	end := int64(len([]rune(text)))
	call(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

func (p *page) seeFocus(target string) {
	p.t.Helper()
	const whatHasFocus = `(target) =>
		find(target) === document.activeElement ? "focused" : document.activeElement.cloneNode().outerHTML`
	p.await("focused", whatHasFocus, target)
}

// fill replaces a field's text.
func (p *page) fill(target, text string) {
	p.t.Helper()
	p.click(target)
	p.seeFocus(target)
	p.command("selectAll")
	p.write(text)
}

// choose picks an option with the arrow keys, since a select's list is no part of the page.
func (p *page) choose(target, label string) {
	p.t.Helper()
	p.interactions++
	p.see(target)
	index := dbtest.Get(ask[int](p, `(both) => {
		const [target, label] = both.split("|"), select = find(target);
		select.focus();
		return [...select.options].findIndex((option) => option.text === label);
	}`, target+"|"+label)).Must(p.t)
	if index < 0 {
		p.t.Fatal(target, "does not offer", label)
	}
	p.press(" " + kb.Home)
	for range index {
		p.press(kb.ArrowDown)
	}
	p.press(kb.Enter)
}

// tabTo presses Tab until a target has the focus.
func (p *page) tabTo(target string) {
	p.t.Helper()
	p.see(target)
	for range 60 {
		if dbtest.Get(ask[bool](p, `(target) => find(target) === document.activeElement`, target)).Must(p.t) {
			return
		}
		p.press(kb.Tab)
	}
	p.t.Fatal("Tab does not reach", target)
}

// pick answers the file dialog that a click opens.
func (p *page) pick(target string, paths ...string) {
	p.t.Helper()
	p.interactions++
	call(p, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true})
	at := p.locate(target)
	clickToOpen := chromedp.WaitEvent(cdppage.FileChooserOpened, nil, chromedp.MouseClickXY(at.X, at.Y))
	opened := dbtest.Get(run(p, clickToOpen)).Must(p.t)
	call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: paths, BackendNodeID: opened.BackendNodeID})
}

// dropFile drags a file in from the desktop.
func (p *page) dropFile(target, path string) {
	p.t.Helper()
	at := p.locate(target)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	steps := []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop,
	}
	for _, step := range steps {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: at.X, Y: at.Y, Data: data})
	}
}
