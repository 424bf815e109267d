package feed

import (
	"strings"

	"tasuki/db"
	"tasuki/handlers/respond"
	"tasuki/views/feedpage"
	"tasuki/views/link"
)

const interestsPage = "/feed/interests"

// Interests shows what the ranking knows of the reader.
func (h *Reader) Interests(x *respond.Exchange) error {
	interests, err := h.News.Interests(x.Context(), x.By)
	if err != nil {
		return err
	}
	return x.Page(feedpage.Interests(x.View, interests))
}

// AddInterests makes the handler that adds typed words, or the one that strikes out a learnt one.
func (h *Reader) AddInterests(struck bool) respond.Handler {
	return func(x *respond.Exchange) error {
		if err := h.News.AddInterests(x.Context(), x.By, x.Field("words"), struck); err != nil {
			return err
		}
		return x.Redirect(interestsPage)
	}
}

// ChooseSubjects makes interests of the subjects that a newcomer ticked, and ranks afresh by them.
func (h *Reader) ChooseSubjects(x *respond.Exchange) error {
	ticked := x.R.PostForm["subjects"]
	if len(ticked) == 0 {
		return db.Invalid("subjects.none")
	}
	if err := h.News.AddInterests(x.Context(), x.By, strings.Join(ticked, "\n"), false); err != nil {
		return err
	}
	return x.Done(link.FeedForYou, "subjects.chosen")
}

// RemoveInterest forgets a typed or a struck word.
func (h *Reader) RemoveInterest(x *respond.Exchange) error {
	if err := h.News.RemoveInterest(x.Context(), x.By, x.Field("words")); err != nil {
		return err
	}
	return x.Redirect(interestsPage)
}

// Sources lists the sources for a reader.
func (h *Reader) Sources(x *respond.Exchange) error {
	sources, err := h.News.Sources(x.Context(), x.By)
	if err != nil {
		return err
	}
	return x.Page(feedpage.Sources(x.View, sources))
}

// Mute hides a source from the reader, or shows it again.
func (h *Reader) Mute(x *respond.Exchange) error {
	read := x.Read()
	muted := read.Switch("muted")
	if read.Err != nil {
		return read.Err
	}
	if err := h.News.Mute(x.Context(), x.By, respond.ID[db.SourceID](x, "id"), muted); err != nil {
		return err
	}
	return x.Redirect("/feed/sources")
}
