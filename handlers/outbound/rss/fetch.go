package rss

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"time"

	"tasuki/handlers/outbound"
)

const (
	// MaxBytes is the most that is read of a feed, a page or an OPML file, counted after decompression.
	MaxBytes = 5 << 20
	// DefaultTimeout is a new Fetcher's Timeout.
	DefaultTimeout = 20 * time.Second

	accept = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
)

// Fetcher downloads feeds. It is safe for concurrent use.
type Fetcher struct {
	// Timeout bounds one download, from connecting to the last byte, redirects included.
	Timeout time.Duration
	client  *http.Client
}

// NewFetcher makes a Fetcher with the default time limit.
func NewFetcher(client *http.Client) *Fetcher {
	return &Fetcher{Timeout: DefaultTimeout, client: client}
}

// Request names a feed, with the validators of its last Result so that an unchanged one is not sent again.
type Request struct {
	URL, ETag, LastModified string
}

// Result is what a source answered.
type Result struct {
	// Feed is empty if NotModified.
	Feed        Feed
	NotModified bool
	// ETag and LastModified go into the next Request.
	ETag, LastModified string
	// ServedFrom is the address that answered, after any redirects.
	ServedFrom string
	// MovedTo is the feed's new address, if it was redirected and every hop was permanent.
	MovedTo string
	// Gone comes with an error, when the publisher has withdrawn the feed for good.
	Gone bool
	// RetryAfter comes with an error, when the publisher asks for a pause. It is at most outbound.MaxRetryAfter.
	RetryAfter time.Duration
}

// Fetch downloads and reads a feed.
func (f *Fetcher) Fetch(ctx context.Context, request Request) (Result, error) {
	page, err := f.download(ctx, request)
	if err != nil {
		return Result{Gone: page.status == http.StatusGone, RetryAfter: outbound.RetryAfter(page.header)}, err
	}
	result := Result{
		ETag: page.header.Get("ETag"), LastModified: page.header.Get("Last-Modified"),
		ServedFrom: page.address.String(), MovedTo: page.movedTo,
	}
	if page.status == http.StatusNotModified {
		result.NotModified = true
		result.ETag = cmp.Or(result.ETag, request.ETag)
		result.LastModified = cmp.Or(result.LastModified, request.LastModified)
		return result, nil
	}
	if result.Feed, err = page.feed(); err != nil {
		return Result{}, err
	}
	return result, nil
}

// page is a server's last answer. Its status is zero if none came.
type page struct {
	status  int
	header  http.Header
	address *url.URL
	movedTo string
	body    []byte
}

func (p page) feed() (Feed, error) { return Parse(p.body, p.header.Get("Content-Type"), p.address) }

func (f *Fetcher) download(ctx context.Context, request Request) (page, error) {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	header := http.Header{"Accept": {accept}}
	if request.ETag != "" {
		header.Set("If-None-Match", request.ETag)
	}
	if request.LastModified != "" {
		header.Set("If-Modified-Since", request.LastModified)
	}
	response, err := outbound.Get(ctx, f.client, request.URL, header)
	if err != nil {
		return page{}, err
	}
	defer func() { _ = response.Body.Close() }()

	answer := page{status: response.StatusCode, header: response.Header, address: response.Request.URL}
	if movedForGood(response) && answer.address.String() != request.URL {
		answer.movedTo = answer.address.String()
	}
	switch answer.status {
	case http.StatusOK, http.StatusNonAuthoritativeInfo, http.StatusNotModified:
		answer.body, err = outbound.ReadAll(response.Body, MaxBytes)
	default:
		err = outbound.ExplainStatus(answer.status)
	}
	return answer, err
}

func movedForGood(response *http.Response) bool {
	for hop := response.Request.Response; hop != nil; hop = hop.Request.Response {
		if hop.StatusCode != http.StatusMovedPermanently && hop.StatusCode != http.StatusPermanentRedirect {
			return false
		}
	}
	return response.Request.Response != nil
}
