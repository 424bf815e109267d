//go:build stress

package stress_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/demo"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/handlers"
	"tasuki/handlers/apptest/drive"
	"tasuki/handlers/live"
)

var duration = flag.Duration("duration", 5*time.Minute, "how long the load lasts")

// The server runs in this process, so that its goroutines can be counted. The clients' share is constant.
func TestSustainedLoadLeavesResourcesFlat(t *testing.T) {
	const connections, streams, readings = 16, 1000, 10
	data := t.TempDir()
	size := demo.Size{Departments: 8, People: 40, Tasks: 10_000, OpenEach: 200, Articles: 2_000, Sources: 5, Days: 365}
	dir := dbtest.Get(demo.Fill(t.Context(), data, size, 1, func(int) {})).Must(t)
	address, s := serveHere(t, data)
	var browsers []*drive.Client
	for _, person := range dir.People {
		browsers = append(browsers, dbtest.Get(drive.SignIn(address, person.Login, demo.Password)).Must(t))
	}
	var open, signals, requests atomic.Int64
	for i := range streams {
		who := i % len(browsers)
		stream := dbtest.Get(browsers[who].Listen("watch=" + string(db.KeyBoard(dir.People[who].Home)))).Must(t)
		open.Add(1)
		go func() {
			defer open.Add(-1)
			for range stream.Keys {
				signals.Add(1)
			}
		}()
	}

	ctx, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	for i := range connections {
		asking, receiving := dir.Departments[i%size.Departments], dir.Departments[(i+1)%size.Departments]
		asker := slices.IndexFunc(asking.Members, func(p *org.Person) bool { return p != asking.Leads[0] })
		team := newTeam(t, s, asking.Members[asker], asking.Leads[0], receiving.Leads[0])
		team.callAt(address)
		workers.Go(func() {
			for ctx.Err() == nil {
				made, err := visit(browsers[i], dir.Department(dir.People[i].Home), team)
				if requests.Add(int64(made)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	var taken []resources
	for i := 1; i <= readings; i++ {
		time.Sleep(*duration / readings)
		taken = append(taken, measure(t, data))
		elapsed := *duration / readings * time.Duration(i)
		t.Logf("%6s %7d requests %9d signals %+v", elapsed, requests.Load(), signals.Load(), taken[i-1])
	}
	stop()
	workers.Wait()

	dbtest.Equal(t, open.Load(), streams)
	if signals.Load() < streams {
		t.Error("the streams were silent")
	}
	warm, last := taken[2], taken[readings-1]
	memoryGrew := last.HeapMB > warm.HeapMB*5/4 || last.ResidentMB > warm.ResidentMB*5/4
	if memoryGrew || last.Goroutines > warm.Goroutines+4*connections || last.LogMB > max(2*warm.LogMB, 16) {
		t.Errorf("resources grew from %+v to %+v", warm, last)
	}
}

// visit is a round of one person's writes and pages, and of a team's paperwork. It counts the writes and pages.
func visit(c *drive.Client, home *org.Department, m *team) (requests int, err error) {
	r, err := work(c, home.Code, 2_000)
	board := "/boards/" + home.Code
	pages := []string{r.path, board, board + "/table", "/home", "/feed", "/notices", "/search?q=" + url.QueryEscape("会議")}
	for _, page := range pages {
		err = errors.Join(err, c.Get(page).Expect(http.StatusOK))
	}
	papers, paperErr := m.work()
	return r.writes() + papers.writes() + len(pages), errors.Join(err, paperErr, papers.verify(m))
}

// failing fails the test at any line of the log, where a background job's "database is locked" would show.
type failing struct{ *testing.T }

func (f failing) Write(line []byte) (int, error) {
	f.Errorf("logged: %s", line)
	return len(line), nil
}

func serveHere(t *testing.T, data string) (string, *stores.Stores) {
	log.SetOutput(failing{t})
	hub := live.NewHub()
	s := dbtest.Get(stores.Open(t.Context(), data, db.Options{Publish: hub.Publish})).Must(t)
	app := dbtest.Get(handlers.New(t.Context(), handlers.Config{}, s, hub)).Must(t)
	server := httptest.NewServer(app)
	var jobs sync.WaitGroup
	jobs.Go(func() { app.Work(t.Context()) })
	t.Cleanup(func() {
		hub.Close()
		server.Close()
		jobs.Wait()
		log.SetOutput(os.Stderr)
		dbtest.OK(t, s.Close())
	})
	return server.URL, s
}

// resources has the resident size beside Go's heap, because SQLite's memory is outside the heap.
type resources struct{ Goroutines, HeapMB, ResidentMB, LogMB int }

func measure(t *testing.T, data string) resources {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	var pages, resident int
	dbtest.Get(fmt.Sscan(string(dbtest.Get(os.ReadFile("/proc/self/statm")).Must(t)), &pages, &resident)).Must(t)
	wal := dbtest.Get(os.Stat(filepath.Join(data, db.FileName+"-wal"))).Must(t)
	return resources{
		Goroutines: runtime.NumGoroutine(),
		HeapMB:     int(memory.HeapAlloc >> 20),
		ResidentMB: resident * os.Getpagesize() >> 20,
		LogMB:      int(wal.Size() >> 20),
	}
}
