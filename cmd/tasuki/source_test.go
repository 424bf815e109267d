package main

import (
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/dbtest/samples"
	"tasuki/handlers/outbound/outboundtest"
)

const feed = `<rss version="2.0"><channel><title>社内報</title>
<item><title>新年のご挨拶 &amp; 予定</title><link>/news/1</link><pubDate>2027-01-01 09:30</pubDate></item>
<item><title>日付のない記事</title><link>/news/2</link></item></channel></rss>`

func TestLoopbackIsReachedOnlyWithAllowNet(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	address := outboundtest.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = io.WriteString(w, feed)
	})
	term := newOffice(t)
	term.fails("--allow-net 127.0.0.1/32", "source", "add", address)
	term.fails("--allow-net 127.0.0.1/32", "source", "preview", address)
	dbtest.Equal(t, requests.Load(), 0)

	term.run("source", "add", address, "--allow-net", "127.0.0.1/32")
	term.contains(term.run("source", "list"), address, "社内報")
	term.fails("--allow-net", "source", "fetch")
	dbtest.Equal(t, requests.Load(), 1)
	term.with("TASUKI_ALLOW_NET=127.0.0.1/32").run("source", "fetch")
	dbtest.Equal(t, len(term.signIn(term.serve(), "seller").Get("/feed/latest").Values("data-article")), 2)
}

func TestFetchShowsOnlyASourcesHost(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) > 2 {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, feed)
	})
	host := strings.TrimPrefix(server, "http://")
	term := newOffice(t).with("TASUKI_ALLOW_NET=127.0.0.1/32")
	term.run("source", "add", "http://me:secret@"+host+"/secret?key=secret")
	for _, fails := range []bool{false, true} {
		printed, complaint, err := term.try("source", "fetch")
		dbtest.Equal(t, err != nil, fails)
		term.contains(printed, host+"\t", "社内報")
		dbtest.Equal(t, strings.Contains(printed+complaint, "secret"), false)
	}
}

func TestPreviewPrintsItemsAndStoresNothing(t *testing.T) {
	term := newTerminal(t)
	dbtest.Equal(t, term.run("source", "preview", term.write("feed.xml", feed), "--base", "https://intra.example/feed"),
		`{"title":"新年のご挨拶 & 予定","link":"https://intra.example/news/1","published":"2027-01-01T00:30:00Z"}`+"\n"+
			`{"title":"日付のない記事","link":"https://intra.example/news/2","published":null}`+"\n")
	_, err := os.Stat(term.data)
	dbtest.Equal(t, os.IsNotExist(err), true)
}

func TestPreviewReadsRealFeedsAlikeInEveryZone(t *testing.T) {
	t.Parallel()
	type line struct{ Title, Link, Published string }
	term := newTerminal(t)
	for _, row := range samples.Table(t, "feeds/expected.tsv") {
		args := []string{"source", "preview", samples.Path(t, "feeds/"+row["file"])}
		if row["base_url"] != "" {
			args = append(args, "--base", row["base_url"])
		}
		if row["format"] == "not-a-feed" || strings.Contains(row["note"], "a clear error is right too") {
			term.fails("tasuki: ", args...)
			continue
		}
		output := term.with("TZ=UTC").run(args...)
		dbtest.Equal(t, term.with("TZ=Asia/Tokyo").run(args...), output)
		lines := jsonLines[line](term, output)
		dbtest.Equal(t, db.Decimal(len(lines)), row["items"])
		dbtest.Equal(t, lines[0], line{row["first_title"], row["first_link"], row["first_published_utc"]})
	}
}

func TestRealOPMLFilesAreListedOnceHoweverOftenImported(t *testing.T) {
	t.Parallel()
	for _, row := range samples.Table(t, "opml/expected.tsv") {
		term := newTerminal(t)
		for range 2 {
			term.run("source", "import", samples.Path(t, "opml/"+row["file"]))
			dbtest.Equal(t, db.Decimal(strings.Count(term.run("source", "list"), "\n")), row["distinct_urls"])
		}
	}
}
