// Package handlers faces outward: requests, timers, files and other servers.
package handlers

import (
	"context"
	"net/http"
	"net/netip"
	"time"

	"tasuki/db/stores"
	"tasuki/handlers/auth"
	"tasuki/handlers/jobs"
	"tasuki/handlers/live"
	"tasuki/handlers/outbound"
	"tasuki/handlers/outbound/analyst"
	"tasuki/handlers/outbound/mail"
	"tasuki/handlers/outbound/rss"
	"tasuki/handlers/respond"
	"tasuki/handlers/web/sheets"
)

// Config is what whoever runs Tasuki decides when it starts.
type Config struct {
	Auth auth.Config
	// AllowNet are the private networks that outbound requests may reach.
	AllowNet []netip.Prefix
	// Analyst is used if it has a BaseURL.
	Analyst analyst.Client
	// KeepBackups is how many daily backups are kept. Zero makes none.
	KeepBackups int
}

// App is the whole server.
type App struct {
	http.Handler
	// Routes are the patterns that it answers, the API's included.
	Routes []string
	// Scheduler runs the jobs, and knows which are failing.
	Scheduler jobs.Scheduler

	config   Config
	stores   *stores.Stores
	hub      *live.Hub
	site     *respond.Site
	auth     *auth.Auth
	feeds    *rss.Fetcher
	courier  *jobs.Courier
	chats    *jobs.Chats
	uploads  *sheets.Uploads
	fetch    *jobs.Fetch
	midnight *jobs.Midnight
}

// New makes the App. The stores must publish their signals to the hub.
func New(ctx context.Context, config Config, s *stores.Stores, hub *live.Hub) (*App, error) {
	dir, err := s.Org.Directory(ctx)
	if err != nil {
		return nil, err
	}
	guard := outbound.New(config.AllowNet)
	feeds := rss.NewFetcher(guard.Client())
	config.Analyst.HTTP = guard.Client()
	app := &App{
		config: config, stores: s, hub: hub, site: respond.NewSite(s, dir.Office.CookieKey),
		auth: auth.New(config.Auth, s.Org, guard.Client()), fetch: jobs.NewFetch(s.News, feeds),
		feeds: feeds, uploads: sheets.NewUploads(s.Folder()),
		courier: &jobs.Courier{Stores: s, Sender: mail.Sender{Guard: guard}}, chats: jobs.NewChats(s, guard.Client()),
	}
	app.midnight = &jobs.Midnight{Stores: s}
	app.Scheduler.Clock = s.Clock
	app.Handler = app.router()
	return app, nil
}

// Jobs are the background jobs. The heavy ones start late, so that a start is not slowed by them.
func (app *App) Jobs() []jobs.Job {
	const second, minute, hour = time.Second, time.Minute, time.Hour
	s := app.stores
	list := []jobs.Job{
		{Name: "relay", Every: second / 5, RunOnce: s.RelaySignals},
		{Name: "fetch", Every: second, RunOnce: app.fetch.Start},
		{Name: "analyse", After: second / 10, Every: 5 * second, RunOnce: s.News.ReadAhead},
		{Name: "warm search", After: second / 10, Every: 24 * hour, RunOnce: s.Search.WarmUp},
		{Name: "mail", Every: 2 * second, RunOnce: app.courier.RunOnce},
		{Name: "chat", Every: second / 2, RunOnce: app.chats.Start, Wait: app.chats.Wait},
		{Name: "clock", Every: minute, RunOnce: s.WatchClock},
		{Name: "midnight", Every: minute, RunOnce: app.midnight.RunOnce},
		{Name: "hand over", Every: minute, RunOnce: s.Handover.Resume},
		{Name: "absences", Dated: true, Every: minute, RunOnce: s.Handover.FollowAbsences},
		{Name: "recur", Dated: true, Every: minute, RunOnce: s.Routines.Recur},
		{Name: "resume", Dated: true, Every: minute, RunOnce: s.Tasks.ResumeHeld},
		{Name: "digest", Dated: true, After: second, Every: minute, RunOnce: app.sendDigests},
		{Name: "sweep imports", Dated: true, After: minute, Every: minute, RunOnce: s.Imports.Sweep},
		{Name: "sweep uploads", Dated: true, After: 5 * minute, Every: hour, RunOnce: app.uploads.Sweep},
		{Name: "sweep files", Dated: true, After: 5 * minute, Every: 24 * hour, RunOnce: s.Tasks.SweepFiles},
		{Name: "sweep news", Dated: true, After: 5 * minute, Every: 24 * hour, RunOnce: s.News.Sweep},
		{Name: "sweep notices", Dated: true, After: 5 * minute, Every: 24 * hour, RunOnce: s.Activity.Sweep},
		{Name: "sweep tokens", Dated: true, After: 5 * minute, Every: 24 * hour, RunOnce: s.Org.Sweep},
		{Name: "sweep submissions", Dated: true, After: 5 * minute, Every: 24 * hour, RunOnce: s.SweepSubmissions},
	}
	if app.config.KeepBackups > 0 {
		list = append(list, jobs.Job{Name: "backup", After: 10 * minute, Every: hour, RunOnce: app.backUp})
	}
	if app.config.Analyst.BaseURL != "" {
		analysis := &jobs.Analysis{News: s.News, Analyst: app.config.Analyst}
		list = append(list, jobs.Job{Name: "analyst", After: second, Every: 15 * second, RunOnce: analysis.RunOnce})
	}
	return list
}

func (app *App) sendDigests(ctx context.Context, now time.Time) error {
	return jobs.Digests(ctx, app.stores, now)
}

func (app *App) backUp(ctx context.Context, now time.Time) error {
	dir, err := app.stores.Org.Directory(ctx)
	if err != nil {
		return err
	}
	return app.stores.Backups.Daily(ctx, dir.Today(now), app.config.KeepBackups)
}

// Work runs the background jobs until the context ends and they have stopped.
func (app *App) Work(ctx context.Context) {
	app.Scheduler.Run(ctx, app.stores.Now, app.Jobs())
	_ = app.fetch.Wait() // a fetch that was cut short is made again at the next start
}
