package rss

import (
	"bytes"
	"cmp"
	"context"
	"mime"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"tasuki/db/news"
)

// maxCandidates is how many of a page's feed links are tried.
const maxCandidates = 4

var feedTypes = []string{
	"application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json",
	"application/xml", "text/xml", "application/json",
}

// Discover finds the feed at an address as a person typed it: the address itself, or else the first working feed
// that its page names. An address without a scheme is tried over http if https does not answer.
func (f *Fetcher) Discover(ctx context.Context, address string) (source news.Source, feed Feed, err error) {
	start, schemeGuessed, err := parseTyped(address)
	if err != nil {
		return news.Source{}, Feed{}, err
	}
	first, err := f.download(ctx, Request{URL: start.String()})
	if first.status == 0 && schemeGuessed {
		start.Scheme = "http"
		if plain, plainErr := f.download(ctx, Request{URL: start.String()}); plain.status != 0 {
			first, err = plain, plainErr
		}
	}
	if err != nil {
		return news.Source{}, Feed{}, err
	}
	feed, err = first.feed()
	if err == nil {
		return feed.source(cmp.Or(first.movedTo, start.String()), first.address.String()), feed, nil
	}
	for i, link := range feedLinks(first) {
		result, linkErr := f.Fetch(ctx, Request{URL: link})
		if linkErr == nil {
			return result.Feed.source(cmp.Or(result.MovedTo, link), result.ServedFrom), result.Feed, nil
		}
		if i == 0 {
			err = linkErr // the main feed's trouble says more than "this page is no feed"
		}
	}
	return news.Source{}, Feed{}, err
}

func (f Feed) source(address, servedFrom string) news.Source {
	return news.Source{URL: address, ServedFrom: servedFrom, Title: f.Title, SiteURL: f.SiteURL}
}

// feedLinks lists the feeds that a page names with <link rel="alternate">.
func feedLinks(site page) []string {
	var links []string
	base := site.address
	tokens := html.NewTokenizer(bytes.NewReader(site.body))
	for len(links) < maxCandidates && tokens.Next() != html.ErrorToken {
		tag := tokens.Token()
		link := webLink(attribute(tag, "href"), base)
		switch {
		case link == "":
		case tag.DataAtom == atom.Base:
			base, _ = url.Parse(link)
		case tag.DataAtom == atom.Link && namesFeed(tag) && !slices.Contains(links, link):
			links = append(links, link)
		}
	}
	return links
}

func namesFeed(link html.Token) bool {
	mediaType, _, _ := mime.ParseMediaType(attribute(link, "type"))
	relations := strings.Fields(strings.ToLower(attribute(link, "rel")))
	return slices.Contains(relations, "alternate") && slices.Contains(feedTypes, mediaType)
}

func attribute(tag html.Token, name string) string {
	for _, attr := range tag.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}
