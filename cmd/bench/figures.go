package main

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/handlers/apptest/drive"
)

const kilobyte = 1_000

// measureFootprint comes first, while the server has done nothing else.
func (o *office) measureFootprint() {
	mix := []operation{board, ranking, get("/tasks/$task", "$title"), get("/home", aTask),
		get("/search?q=会議", aMatch)}
	o.recordFigure("memory, idle", 48, "MiB", func() float64 {
		for _, op := range mix {
			o.do(op)
		}
		o.process().settle()
		return o.process().mebibytes(resident)
	})
	o.recordFigure("memory, peak under 16 connections", 80, "MiB", func() float64 {
		var requests []request
		for _, op := range slices.Repeat(mix, 100) {
			requests = append(requests, o.prepare(op))
		}
		inParallel(requests, connections)
		return o.process().mebibytes(peakResident)
	})
	o.recordFigure("board page", 150, "KB", func() float64 { return float64(len(o.do(board).Body)) / kilobyte })
	o.recordFigure("all CSS and JS, compressed", 70, "KB", func() (size float64) {
		for _, name := range o.assets() {
			asset := o.clients[visitor].With("Accept-Encoding", "gzip").Get("/static/" + name)
			check(asset.Expect(http.StatusOK))
			size += float64(len(asset.Body)) / kilobyte
		}
		return size
	})
	o.recordFigure("start to first answer", 100, "ms", func() float64 {
		defer o.start()
		defer o.stop()
		waits := make([]time.Duration, 5)
		for i := range waits {
			o.stop()
			start := time.Now()
			o.serve()
			check(drive.NewClient(o.server.URL).Get("/login").Expect(http.StatusOK))
			waits[i] = time.Since(start)
		}
		return milliseconds(percentile(waits, 50))
	})
	o.recordFigure("first article search, once warmed up from the disk", 300, "ms", func() float64 {
		o.stop()
		o.forgetPages()
		o.start()
		start := time.Now()
		o.do(get("/search?in=articles&q=クラウド", aMatch))
		return milliseconds(time.Since(start))
	})
}

// forgetPages has the system drop the database from its memory, as it does when the machine restarts.
// Another process must do it: closing the file here would release the locks that this one's stores hold on it.
func (o *office) forgetPages() {
	file := filepath.Join(o.data(), db.FileName)
	check(exec.Command("sync", file).Run())
	check(exec.Command("dd", "if="+file, "iflag=nocache", "count=0").Run())
}

// assets names the styles and scripts that the board page leads to.
func (o *office) assets() []string {
	names := o.do(board).Find(`/static/([^"]*\.(?:css|js))"`)
	expect(len(names) >= 2, "the board names the assets %v", names)
	return names
}
