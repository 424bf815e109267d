package desk

import (
	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/lists"
	"tasuki/db/news"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// Home answers with a person's own day: their agenda, digest and notices.
type Home struct {
	Lists    *lists.Store
	Activity *activity.Store
	News     *news.Store
	// Concerns gives what an admin should see to.
	Concerns func(*respond.Exchange) ([]string, error)
}

const topStories = 5

// Start leads to the reader's start page.
func Start(x *respond.Exchange) error {
	if !x.By.SignedIn() {
		return x.Redirect("/login")
	}
	return x.Redirect(link.Start(x.Directory, x.Person))
}

// Home shows the reader's agenda and the day's news.
func (h *Home) Home(x *respond.Exchange) error {
	agenda, err := h.Lists.Agenda(x.Context(), x.By)
	if err != nil {
		return err
	}
	var top []news.Entry
	var clippings []news.Clippings
	if !x.Fragment {
		if top, err = h.News.Top(x.Context(), x.By, topStories); err != nil {
			return err
		}
		if clippings, err = h.News.RecentClippings(x.Context(), x.By); err != nil {
			return err
		}
	}
	var concerns []string
	if x.By.Admin {
		if concerns, err = h.Concerns(x); err != nil {
			return err
		}
	}
	return x.Page(deskpage.Home(x.View, agenda, top, clippings, concerns))
}

// Pile shows all of one of the home page's lists.
func (h *Home) Pile(x *respond.Exchange) error {
	pile, err := db.OneOf(lists.Piles, x.R.PathValue("pile"))
	if err != nil {
		return db.ErrNotFound
	}
	rows, page, err := h.Lists.Pile(x.Context(), x.By, pile, x.PageNumber())
	if err != nil {
		return err
	}
	return x.Page(deskpage.Pile(x.View, pile, rows, page))
}

// Asked shows all that the reader has asked for.
func (h *Home) Asked(x *respond.Exchange) error {
	stage, err := db.OneOf(lists.Stages, x.Field("stage"))
	if err != nil {
		return err
	}
	rows, page, err := h.Lists.Asked(x.Context(), x.Directory, x.By, stage, x.PageNumber())
	if err != nil {
		return err
	}
	return x.Page(deskpage.Asked(x.View, stage, rows, page))
}

// Digest shows the morning's reminders as they stand now.
func (h *Home) Digest(x *respond.Exchange) error {
	digest, err := h.Lists.Digest(x.Context(), x.Directory, x.By, x.Today)
	if err != nil {
		return err
	}
	warnIfUnmarked(h.Activity.MarkDigestRead(x.Context(), x.By))
	return x.Page(deskpage.Digest(x.View, digest))
}
