package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news"
	"tasuki/db/news/item"
	"tasuki/handlers/jobs"
	"tasuki/handlers/outbound"
	"tasuki/handlers/outbound/rss"
)

type sourceCommand struct {
	networkFlags

	Add     sourceAddCommand     `cmd:"" help:"Add a source by its feed's or its site's address."`
	Fetch   sourceFetchCommand   `cmd:"" help:"Fetch and analyse all sources now."`
	Import  sourceImportCommand  `cmd:"" help:"Add the sources of an OPML file, without fetching them."`
	List    sourceListCommand    `cmd:"" help:"Print one source a line."`
	Preview sourcePreviewCommand `cmd:"" help:"Print a feed's items as lines of JSON. Stores nothing."`
}

func (c *sourceCommand) fetcher() *rss.Fetcher {
	return rss.NewFetcher(outbound.New(c.AllowNet).Client())
}

func (sh *shell) addSources(sources ...news.Source) error {
	s, err := sh.open(db.Options{})
	if err != nil {
		return err
	}
	added, err := s.News.AddSources(sh, access.Operator, sources...)
	if err == nil {
		sh.say("source.were_added", db.Decimal(added), db.Decimal(len(sources)-added))
	}
	return err
}

type sourceAddCommand struct {
	URL    string `arg:""`
	Public bool   `help:"Show it to visitors who are not signed in."`
}

func (c *sourceAddCommand) Run(sh *shell, source *sourceCommand) error {
	found, _, err := source.fetcher().Discover(sh, c.URL)
	if err != nil {
		return err
	}
	found.Public = c.Public
	return sh.addSources(found)
}

type sourceImportCommand struct {
	File *os.File `arg:""`
}

func (c *sourceImportCommand) Run(sh *shell) error {
	defer c.File.Close()
	list, err := rss.ReadOPML(c.File)
	if err != nil {
		return err
	}
	for _, entry := range list.LeftOut {
		fmt.Fprintln(os.Stderr, sh.Say(entry))
	}
	return sh.addSources(list.Sources...)
}

type sourceListCommand struct{}

func (sourceListCommand) Run(sh *shell) error {
	s, err := sh.open(db.Options{})
	if err != nil {
		return err
	}
	sources, err := s.News.Sources(sh, access.Operator)
	for _, source := range sources {
		state := ""
		if source.Failures > 0 {
			state = sh.Say(source.Failure.Data)
		} else if source.Paused {
			state = sh.T("source.is_paused")
		}
		fmt.Println(strings.TrimSpace(source.URL + "\t" + source.Title + "\t" + state))
	}
	return err
}

type sourceFetchCommand struct{ analystFlags }

func (c *sourceFetchCommand) Run(sh *shell, source *sourceCommand) error {
	s, _, err := sh.office()
	if err != nil {
		return err
	}
	if err := s.News.FetchSoon(sh, access.Operator); err != nil {
		return err
	}
	var mu sync.Mutex
	var failures []string
	fetch := jobs.NewFetch(s.News, source.fetcher())
	fetch.Report = func(source news.Label, added int, err error) {
		mu.Lock()
		defer mu.Unlock()
		outcome := sh.T("feed.arrivals", db.Decimal(added))
		if err != nil {
			outcome = sh.explain(err)
			failures = append(failures, source.Host+": "+outcome)
		}
		fmt.Println(source.Host + "\t" + outcome + "\t" + source.Title)
	}
	if err := errors.Join(fetch.RunOnce(sh, s.Now()), s.News.Analyse(sh, s.Now())); err != nil {
		return err
	}
	if c.AnalystURL != "" {
		analysis := jobs.Analysis{News: s.News, Analyst: c.client()}
		analysis.Analyst.HTTP = outbound.New(source.AllowNet).Client()
		if err := analysis.RunOnce(sh, s.Now()); err != nil {
			return err
		}
	}
	if len(failures) > 0 {
		return db.Invalid("error.sources_failed", db.Decimal(len(failures)), failures[0])
	}
	return nil
}

type sourcePreviewCommand struct {
	Feed string   `arg:"" name:"file-or-url"`
	Base *url.URL `placeholder:"URL" help:"The address against which a file's relative links are read."`
}

func (c *sourcePreviewCommand) Run(sh *shell, source *sourceCommand) error {
	feed, err := c.read(sh, source)
	if err != nil {
		return err
	}
	type line struct {
		Title     string     `json:"title"`
		Link      string     `json:"link"`
		Published *time.Time `json:"published"`
	}
	return printJSON(feed.Items, func(it item.Item) line {
		if it.Published.IsZero() {
			return line{it.Title, it.Link, nil}
		}
		return line{it.Title, it.Link, new(it.Published.UTC().Truncate(time.Second))}
	})
}

// read fetches only what has a scheme, so that a mistyped file name is never sent out as an address.
func (c *sourcePreviewCommand) read(sh *shell, source *sourceCommand) (rss.Feed, error) {
	if strings.Contains(c.Feed, "://") {
		_, feed, err := source.fetcher().Discover(sh, c.Feed)
		return feed, err
	}
	file, err := os.Open(c.Feed)
	if err != nil {
		return rss.Feed{}, err
	}
	defer file.Close()
	body, err := outbound.ReadAll(file, rss.MaxBytes)
	if err != nil {
		return rss.Feed{}, err
	}
	return rss.Parse(body, "", c.Base)
}
