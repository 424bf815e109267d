package feed

import (
	"tasuki/db"
	"tasuki/handlers/respond"
	"tasuki/views/feedpage"
	"tasuki/views/link"
)

// Open notes that the reader opened an article.
func (h *Reader) Open(x *respond.Exchange) error {
	if err := h.News.Open(x.Context(), x.By, respond.ID[db.ArticleID](x, "id")); err != nil {
		return err
	}
	// A link's ping, like our script, is sent on the side, and nobody is there to be led to a page.
	if x.Fragment || x.R.Header.Get("Ping-To") != "" {
		return x.Render()
	}
	return x.Redirect(x.Back(link.FeedForYou))
}

// Opened shows the reader what they have opened.
func (h *Reader) Opened(x *respond.Exchange) error {
	history, err := h.News.History(x.Context(), x.By, link.FeedView(x.R.Form), x.PageNumber())
	if err != nil {
		return err
	}
	return x.Page(feedpage.Opened(x.View, &history))
}

// ForgetOpen forgets one opened article.
func (h *Reader) ForgetOpen(x *respond.Exchange) error {
	if err := h.News.ForgetOpen(x.Context(), x.By, respond.ID[db.ArticleID](x, "id")); err != nil {
		return err
	}
	return x.Done(x.Back(link.FeedOpened), "opened.forgotten")
}

// ForgetOpens forgets all that the reader has opened.
func (h *Reader) ForgetOpens(x *respond.Exchange) error {
	if err := x.Confirm("opened.confirm_forget"); err != nil {
		return err
	}
	if err := h.News.ForgetOpens(x.Context(), x.By); err != nil {
		return err
	}
	return x.Done(link.FeedOpened, "opened.forgotten")
}

// LearnFromOpens turns that on or off.
func (h *Reader) LearnFromOpens(x *respond.Exchange) error {
	read := x.Read()
	on := read.Switch("learn")
	if read.Err != nil {
		return read.Err
	}
	if err := h.News.LearnFromOpens(x.Context(), x.By, on); err != nil {
		return err
	}
	return x.Saved(link.FeedOpened)
}
