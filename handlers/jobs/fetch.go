package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/outbound/rss"
)

// FetchesAtOnce is how many sources are fetched at the same time.
const FetchesAtOnce = 16

// Fetch brings in the articles of the sources that are due.
type Fetch struct {
	// Report, if set, hears how each source fared. It may be called from several goroutines.
	Report func(source news.Label, added int, err error)

	news    *news.Store
	fetcher *rss.Fetcher
	slots   chan struct{}
	workers sync.WaitGroup
	failure chan error // holds an error from the store; a source's own failure is recorded on the source
}

// NewFetch makes a Fetch.
func NewFetch(store *news.Store, fetcher *rss.Fetcher) *Fetch {
	return &Fetch{news: store, fetcher: fetcher, slots: make(chan struct{}, FetchesAtOnce), failure: make(chan error, 1)}
}

// RunOnce fetches all that are due, and waits for them.
func (f *Fetch) RunOnce(ctx context.Context, now time.Time) error {
	return errors.Join(f.Start(ctx, now), f.Wait())
}

// Start sets the free workers on the sources that are due and does not wait, so that one which
// hangs delays no source that falls due later. It returns what an earlier worker failed to store.
func (f *Fetch) Start(ctx context.Context, now time.Time) error {
	for {
		select {
		case f.slots <- struct{}{}:
		default:
			return f.takeFailure()
		}
		source, err := f.news.Claim(ctx, now)
		if err != nil {
			<-f.slots
			return errors.Join(unlessNoneDue(err), f.takeFailure())
		}
		f.workers.Go(func() {
			defer func() { <-f.slots }()
			f.work(ctx, now, source)
		})
	}
}

// Wait waits for the fetches that have been started.
func (f *Fetch) Wait() error {
	f.workers.Wait()
	return f.takeFailure()
}

func (f *Fetch) takeFailure() error {
	select {
	case err := <-f.failure:
		return err
	default:
		return nil
	}
}

func unlessNoneDue(err error) error {
	if errors.Is(err, db.ErrNotFound) {
		return nil
	}
	return err
}

// fetchWhileDue fetches a source, and then one due source after another until none is left.
func (f *Fetch) fetchWhileDue(ctx context.Context, now time.Time, source news.Source) error {
	for {
		if err := f.fetch(ctx, source); err != nil {
			return err
		}
		next, err := f.news.Claim(ctx, now)
		if err != nil {
			return err
		}
		source = next
	}
}

// work is one worker. It leaves its failure for takeFailure, unless another is waiting there already.
func (f *Fetch) work(ctx context.Context, now time.Time, source news.Source) {
	if err := unlessNoneDue(f.fetchWhileDue(ctx, now, source)); err != nil {
		select {
		case f.failure <- err:
		default:
		}
	}
}

func (f *Fetch) fetch(ctx context.Context, source news.Source) error {
	result, err := f.fetcher.Fetch(ctx, rss.Request{URL: source.URL, ETag: source.ETag, LastModified: source.LastModified})
	if refusal, ok := errors.AsType[*db.Error](err); ok {
		f.report(source, 0, err)
		failure := news.Failure{Cause: refusal.Message, RetryAfter: result.RetryAfter, Gone: result.Gone}
		return f.news.RecordFailure(ctx, source, failure)
	}
	if err != nil {
		return err
	}
	added, err := f.news.Ingest(ctx, source, news.Fetched{
		Title: result.Feed.Title, SiteURL: result.Feed.SiteURL, Items: result.Feed.Items,
		ETag: result.ETag, LastModified: result.LastModified, ServedFrom: result.ServedFrom, MovedTo: result.MovedTo,
	})
	f.report(source, added, err)
	return err
}

func (f *Fetch) report(source news.Source, added int, err error) {
	if f.Report != nil {
		f.Report(source.Label(), added, err)
	}
}
