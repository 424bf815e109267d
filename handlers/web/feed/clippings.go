package feed

import (
	"cmp"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/respond"
	"tasuki/views/feedpage"
	"tasuki/views/link"
)

// departmentOf is the department that a request names, or else the reader's own.
func departmentOf(x *respond.Exchange) (db.DepartmentID, error) {
	read := x.Read()
	named := read.Department("department")
	if read.Err != nil {
		return 0, db.ErrNotFound
	}
	return cmp.Or(named, x.Person.Home), nil
}

// Clippings shows a department's list and its watch words.
func (h *Reader) Clippings(x *respond.Exchange) error {
	department, err := departmentOf(x)
	if err != nil {
		return err
	}
	after := news.Bookmark{At: link.Read[db.Instant](x.Field("at")), ID: link.Read[db.ClippingID](x.Field("after"))}
	clippings, err := h.News.Clippings(x.Context(), x.By, department, after)
	if err != nil {
		return err
	}
	words, err := h.News.WatchWords(x.Context(), x.By, department)
	if err != nil {
		return err
	}
	return x.Page(feedpage.Clippings(x.View, clippings, after, words))
}

// RecentClippings answers with the live tiles of the reader's departments.
func (h *Reader) RecentClippings(x *respond.Exchange) error {
	recent, err := h.News.RecentClippings(x.Context(), x.By)
	if err != nil {
		return err
	}
	return x.Render(feedpage.RecentClippings(x.View, recent))
}

// ShareForm asks for a line to go with an article.
func (h *Reader) ShareForm(x *respond.Exchange) error {
	entry, err := h.entry(x, respond.ID[db.ArticleID](x, "id"))
	if err != nil {
		return err
	}
	return x.Page(feedpage.ShareForm(x.View, entry))
}

// Share puts an article on a department's list. A form in the side panel leaves the reader where they were.
func (h *Reader) Share(x *respond.Exchange) error {
	department, err := departmentOf(x)
	if err != nil {
		return err
	}
	id, err := h.News.Share(x.Context(), x.By, department, respond.ID[db.ArticleID](x, "id"), x.Field("line"))
	if err != nil {
		return err
	}
	x.Tell("clippings.shared", x.DepartmentName(department))
	x.Toast.Undo = link.Share(id) + "/remove"
	if x.Fragment && x.Field("stay") != "" {
		return x.Update()
	}
	return x.Redirect(link.Clippings(x.Department(department), news.Bookmark{}))
}

// SetShareRemoved makes the handler that takes a share off its list, or the one that undoes that.
func (h *Reader) SetShareRemoved(removed bool) respond.Handler {
	return func(x *respond.Exchange) error {
		id := respond.ID[db.ClippingID](x, "id")
		if err := h.News.SetShareRemoved(x.Context(), x.By, id, removed); err != nil {
			return err
		}
		x.Tell("clippings.restored")
		if removed {
			x.Tell("clippings.removed")
			x.Toast.Undo = link.Share(id) + "/restore"
		}
		if x.Fragment {
			return x.Update()
		}
		return x.Redirect(x.Back(link.FeedClippings))
	}
}

// AddWatchWords adds to a department's watch words.
func (h *Reader) AddWatchWords(x *respond.Exchange) error {
	return changeWatchWords(x, func(department db.DepartmentID) error {
		return h.News.AddWatchWords(x.Context(), x.By, department, x.Field("words"))
	})
}

// RemoveWatchWord takes one of them away.
func (h *Reader) RemoveWatchWord(x *respond.Exchange) error {
	return changeWatchWords(x, func(department db.DepartmentID) error {
		x.Tell("clippings.word_removed", db.Clip(x.Field("words"), db.MaxName))
		return h.News.RemoveWatchWord(x.Context(), x.By, department, x.Field("words"))
	})
}

func changeWatchWords(x *respond.Exchange, change func(db.DepartmentID) error) error {
	department, err := departmentOf(x)
	if err != nil {
		return err
	}
	if err := change(department); err != nil {
		return err
	}
	return x.Redirect(link.Clippings(x.Department(department), news.Bookmark{}))
}
