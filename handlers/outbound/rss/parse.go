// Package rss fetches and reads news feeds (RSS, Atom and JSON Feed) and lists of them (OPML).
// Its failures are *db.Error values that an admin can act on.
package rss

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/mmcdole/gofeed"
	gorss "github.com/mmcdole/gofeed/rss"

	"tasuki/db"
	"tasuki/db/news/item"
	"tasuki/handlers/outbound"
)

const (
	// MaxSummary is the length in characters at which a summary is cut.
	MaxSummary = 400
	// maxElements bounds the parser's memory, which grows with the number of elements and not with their size.
	maxElements = 200_000
)

// Feed is a source's document.
type Feed struct {
	Title, SiteURL string
	// Items are in document order, duplicates included.
	Items []item.Item
}

// Parse reads a feed. contentType is the HTTP header, if there was one. Relative links are resolved against base,
// or, where that is nil, against the site that the feed names.
func Parse(body []byte, contentType string, base *url.URL) (Feed, error) {
	text, err := decode(body, contentType)
	if err != nil {
		return Feed{}, err
	}
	parsed, err := parseDocument(text)
	if err != nil {
		return Feed{}, err
	}
	feed := Feed{Title: titleText(parsed.Title), SiteURL: webLink(parsed.Link, base)}
	if base == nil {
		base, _ = url.Parse(feed.SiteURL)
	}
	feed.Items = make([]item.Item, len(parsed.Items))
	for i, entry := range parsed.Items {
		feed.Items[i] = item.Item{
			GUID:      outbound.Line(entry.GUID, db.MaxAddress),
			Title:     titleText(entry.Title),
			Link:      cmp.Or(webLink(entry.Link, base), permalink(parsed, i)),
			Summary:   summaryText(entry.Description, entry.Content),
			Published: firstTime(entry.Published, entry.Updated),
		}
	}
	return feed, nil
}

func parseDocument(text []byte) (feed *gofeed.Feed, err error) {
	if bytes.Count(text, []byte("<"))+bytes.Count(text, []byte("{")) > maxElements {
		return nil, db.TooLarge("outbound.feed_too_complex")
	}
	// gofeed panics on a null among a JSON feed's items, and no source may bring the server down.
	defer func() {
		if recover() != nil {
			feed, err = nil, db.Invalid("outbound.feed_malformed")
		}
	}()
	parser := gofeed.NewParser()
	parser.KeepOriginalFeed = true
	parser.RSSTranslator = &gofeed.DefaultRSSTranslator{DisableContentImageScan: true}
	feed, err = parser.Parse(bytes.NewReader(text))
	switch {
	case errors.Is(err, gofeed.ErrFeedTypeNotDetected):
		return nil, db.Invalid("outbound.not_a_feed")
	case err != nil:
		return nil, malformed(err)
	case feed.FeedType == "json" && !strings.Contains(feed.FeedVersion, "jsonfeed.org"):
		return nil, db.Invalid("outbound.not_a_feed") // gofeed takes any JSON object for a feed
	}
	return feed, nil
}

func malformed(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return db.Invalid("outbound.feed_malformed_at", strconv.Itoa(syntax.Line))
	}
	return db.Invalid("outbound.feed_malformed")
}

// permalink is the GUID of an RSS item where that is also the article's address.
func permalink(feed *gofeed.Feed, index int) string {
	original, ok := feed.OriginalFeed().(*gorss.Feed)
	if !ok {
		return ""
	}
	guid := original.Items[index].GUID
	if guid == nil || strings.EqualFold(guid.IsPermalink, "false") {
		return ""
	}
	return webLink(guid.Value, nil)
}
