package e2e

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"tasuki/db"
)

// A hand holds a card, with the mouse or with a finger.
type hand struct {
	*page
	at point
}

func (h *hand) act(mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType) {
	h.t.Helper()
	if !h.touch {
		h.do(chromedp.MouseEvent(mouse, h.at.X, h.at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		return
	}
	fingers := []*input.TouchPoint{}
	if touch != input.DispatchTouchEventTypeTouchEnd {
		fingers = append(fingers, &input.TouchPoint{X: h.at.X, Y: h.at.Y})
	}
	call(h.page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: touch, TouchPoints: fingers})
}

func (h *hand) moveTo(at point) {
	h.t.Helper()
	h.at = at
	h.act(input.DispatchMouseEventTypeMouseMoved, input.DispatchTouchEventTypeTouchMove)
}

// lift presses on a card until it comes loose, which takes a finger a long press.
func (p *page) lift(title string) *hand {
	p.t.Helper()
	// Sortable ignores a press on a card until its own timer for that card's last movement has run out.
	p.await("still", `(target) => find(target).closest("li").animated ? "moving" : "still"`, card(title))
	h := &hand{p, p.locate(card(title))}
	h.act(input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart)
	p.see(".sortable-chosen")
	for range 2 {
		h.moveTo(point{h.at.X + 20, h.at.Y})
	}
	p.see(".sortable-ghost")
	return h
}

// over carries the card to the lower edge of a target, until the gap for it opens there.
func (h *hand) over(target, gap string) *hand {
	h.t.Helper()
	until(h.page, func(at point) bool {
		if at != (point{}) {
			h.moveTo(at)
		}
		return at == point{}
	}, "a gap", `(target) => {
		const element = find(target), box = element.getBoundingClientRect();
		return `+gap+`?.matches(".sortable-ghost") ? {} : { X: box.x + box.width / 2, Y: box.bottom - 8 };
	}`, target)
	return h
}

func (h *hand) below(title string) *hand {
	h.t.Helper()
	return h.over(card(title), "element.nextElementSibling")
}

func (h *hand) into(status db.Status) *hand {
	h.t.Helper()
	return h.over(column(status), `element.querySelector(".sortable-ghost")`)
}

func (h *hand) drop() {
	h.t.Helper()
	h.interactions++
	h.act(input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventTypeTouchEnd)
}
