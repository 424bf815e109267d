package admin

import (
	"slices"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/outbound/rss"
	"tasuki/handlers/respond"
	"tasuki/views/adminpage"
	"tasuki/views/ui"
)

// Sources answers for the sources of the news.
type Sources struct {
	News  *news.Store
	Feeds *rss.Fetcher
}

const sourcesPage = "/admin/sources"

// AdminSources lists the sources and, given an address, previews the feed that is found there.
func (h *Sources) AdminSources(x *respond.Exchange) error {
	sources, err := h.News.Sources(x.Context(), x.By)
	if err != nil {
		return err
	}
	var preview *adminpage.SourcePreview
	if typed := x.URL.Query().Get("url"); typed != "" {
		found, feed, err := h.Feeds.Discover(x.Context(), typed)
		if err != nil {
			cause, _ := x.WithStatus(respond.Status(err)).Explain(err)
			x.Toast = ui.Toast{Text: cause, Problem: true}
		} else {
			preview = &adminpage.SourcePreview{Source: found, Items: feed.Items}
		}
	}
	return x.Page(adminpage.AdminSources(x.View, sources, preview))
}

// AddSource adds a preset, or a feed that has been previewed.
func (h *Sources) AddSource(x *respond.Exchange) error {
	address, err := rss.NormaliseAddress(x.Field("url"))
	if err != nil {
		return err
	}
	read := x.Read()
	source := news.Source{
		URL: address, ServedFrom: x.Field("served_from"), Title: x.Field("title"), Public: read.Switch("public"),
	}
	if read.Err != nil {
		return read.Err
	}
	return h.addSources(x, rss.OPML{Sources: []news.Source{source}})
}

func (h *Sources) addSources(x *respond.Exchange, list rss.OPML) error {
	added, err := h.News.AddSources(x.Context(), x.By, list.Sources...)
	if err != nil {
		return err
	}
	counts := []string{db.Decimal(added), db.Decimal(len(list.Sources) - added)}
	if len(list.LeftOut) > 0 {
		return x.Instead(adminpage.SourcesLeftOut(x.View, x.T("source.were_added", counts...), list.LeftOut))
	}
	return x.Done(sourcesPage, "source.were_added", counts...)
}

// ImportSources adds the sources of an OPML file.
func (h *Sources) ImportSources(x *respond.Exchange) error {
	var list *rss.OPML
	err := x.Parts(func(part respond.Part) error {
		if part.FormName() != "file" {
			return nil
		}
		read, err := rss.ReadOPML(part)
		list = &read
		return err
	})
	if err != nil {
		return err
	}
	if list == nil {
		return respond.ErrNoFile
	}
	return h.addSources(x, *list)
}

// ExportSources writes the sources as OPML.
func (h *Sources) ExportSources(x *respond.Exchange) error {
	sources, err := h.News.Sources(x.Context(), x.By)
	if err != nil {
		return err
	}
	x.Download("tasuki-sources.opml", "text/x-opml; charset=utf-8")
	return rss.WriteOPML(x.W, sources)
}

// FetchSources has every source fetched now.
func (h *Sources) FetchSources(x *respond.Exchange) error {
	if err := h.News.FetchSoon(x.Context(), x.By); err != nil {
		return err
	}
	return x.Done(sourcesPage, "source.fetching")
}

// source is the one that the path names.
func (h *Sources) source(x *respond.Exchange) (*news.Source, error) {
	sources, err := h.News.Sources(x.Context(), x.By)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(sources, func(s news.Source) bool { return s.ID == respond.ID[db.SourceID](x, "id") })
	if i < 0 {
		return nil, db.ErrNotFound
	}
	return &sources[i], nil
}

// AdminSource shows one source's form.
func (h *Sources) AdminSource(x *respond.Exchange) error {
	source, err := h.source(x)
	if err != nil {
		return err
	}
	return x.Page(adminpage.AdminSource(x.View, source))
}

// SaveSource renames, moves, pauses or publishes a source.
func (h *Sources) SaveSource(x *respond.Exchange) error {
	read := x.Read()
	source := news.Source{
		ID: respond.ID[db.SourceID](x, "id"), Version: read.Number("version"),
		Title: x.Field("title"), Public: read.Switch("public"), Paused: read.Switch("paused"),
	}
	if read.Err != nil {
		return read.Err
	}
	if x.R.Form.Has("url") {
		address, err := rss.NormaliseAddress(x.Field("url"))
		if err != nil {
			return err
		}
		source.URL = address
	}
	if err := h.News.SaveSource(x.Context(), x.By, source); err != nil {
		return err
	}
	return x.Saved(sourcesPage)
}

// RemoveSource removes a source.
func (h *Sources) RemoveSource(x *respond.Exchange) error {
	source, err := h.source(x)
	if err != nil {
		return err
	}
	if err := x.Confirm("source.confirm_remove", source.Title); err != nil {
		return err
	}
	if err := h.News.RemoveSource(x.Context(), x.By, source.ID); err != nil {
		return err
	}
	return x.Done(sourcesPage, "source.removed")
}
