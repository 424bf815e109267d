package rss

import (
	"compress/gzip"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"

	"tasuki/db"
	"tasuki/handlers/outbound/outboundtest"
)

const lastModified = "Fri, 15 Jan 2027 03:00:00 GMT"

// publisher serves a feed at /feed and the given pages. A path such as /301/302/feed answers each status in turn.
func publisher(t *testing.T, pages map[string]string) (*Fetcher, string) {
	t.Helper()
	feed := encode(t, japanese.ShiftJIS, channel("<title>新着</title><link>/a</link>"))
	address := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		first, rest, _ := strings.Cut(r.URL.Path[1:], "/")
		status, _ := strconv.Atoi(first)
		switch {
		case status != 0:
			w.Header().Set("Location", "/"+rest)
			w.Header().Set("Retry-After", r.URL.RawQuery)
			w.WriteHeader(status)
		case first != "feed":
			_, _ = io.WriteString(w, pages[r.URL.Path])
		case r.Header.Get("If-None-Match") == `"v1"` && r.Header.Get("If-Modified-Since") == lastModified:
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("Content-Type", "application/rss+xml; charset=Shift_JIS")
			w.Header().Set("ETag", `"v1"`)
			w.Header().Set("Last-Modified", lastModified)
			_, _ = io.WriteString(w, feed)
		}
	})
	return NewFetcher(outboundtest.Guard(t).Client()), address
}

func TestAnUnchangedFeedIsNotSentAgain(t *testing.T) {
	fetcher, site := publisher(t, nil)
	first, err := fetcher.Fetch(t.Context(), Request{URL: site + "/feed"})
	if err != nil || first.NotModified || first.Feed.Items[0].Title != "新着" || first.Feed.Items[0].Link != site+"/a" {
		t.Fatalf("got %+v, %v", first, err)
	}
	second, err := fetcher.Fetch(t.Context(), Request{site + "/feed", first.ETag, first.LastModified})
	if err != nil || !second.NotModified || second.ETag != `"v1"` || second.LastModified != lastModified {
		t.Fatalf("got %+v, %v", second, err)
	}
}

func TestOnlyPermanentRedirectsToAFeedMoveIt(t *testing.T) {
	fetcher, site := publisher(t, nil)
	for path, want := range map[string]string{
		"/feed": "", "/301/308/feed": site + "/feed", "/301/302/feed": "", "/307/301/feed": "", "/301/parked": "",
	} {
		result, err := fetcher.Fetch(t.Context(), Request{URL: site + path})
		if result.MovedTo != want || (err == nil) != strings.HasSuffix(path, "/feed") {
			t.Errorf("%s moved to %q, want %q: %v", path, result.MovedTo, want, err)
		}
	}
}

func TestRefusalsSayWhetherAndWhenToComeBack(t *testing.T) {
	fetcher, site := publisher(t, nil)
	for path, want := range map[string]struct {
		key  db.MessageKey
		gone bool
		wait time.Duration
	}{
		"/403":     {key: "outbound.denied"},
		"/404":     {key: "outbound.not_found"},
		"/410":     {key: "outbound.gone", gone: true},
		"/429?120": {key: "outbound.busy", wait: 2 * time.Minute},
		"/503?60":  {key: "outbound.server_error", wait: time.Minute},
	} {
		result, err := fetcher.Fetch(t.Context(), Request{URL: site + path})
		outboundtest.WantRefusal(t, err, want.key)
		if result.Gone != want.gone || result.RetryAfter != want.wait {
			t.Errorf("%s gave %+v", path, result)
		}
	}
}

func TestAnEndlessSourceIsCutOff(t *testing.T) {
	for _, compressed := range []bool{false, true} {
		address := outboundtest.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
			body := io.Writer(w)
			if compressed {
				w.Header().Set("Content-Encoding", "gzip")
				body, _ = gzip.NewWriterLevel(w, gzip.BestSpeed)
			}
			for chunk := make([]byte, 1<<16); ; {
				if _, err := body.Write(chunk); err != nil {
					return
				}
			}
		})
		_, err := NewFetcher(outboundtest.Guard(t).Client()).Fetch(t.Context(), Request{URL: address})
		outboundtest.WantRefusal(t, err, "outbound.too_large")
	}
}

func TestAHangingSourceIsCutOff(t *testing.T) {
	address := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/midway" {
			_ = http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	})
	fetcher := NewFetcher(outboundtest.Guard(t).Client())
	fetcher.Timeout = 100 * time.Millisecond
	for _, path := range []string{"/silent", "/midway"} {
		_, err := fetcher.Fetch(t.Context(), Request{URL: address + path})
		outboundtest.WantRefusal(t, err, "outbound.timeout")
	}
}

func TestAFeedIsFoundFromWhatPeopleType(t *testing.T) {
	fetcher, site := publisher(t, map[string]string{
		"/": `<!doctype html><link rel=alternate hreflang=en href=/feed/en>
			<link rel=alternate type=application/atom+xml href=/404>
			<LINK REL="Alternate feed" TYPE="application/rss+xml; charset=utf-8" HREF="301/feed">`,
		"/blog/post": `<base href="/"><link rel=alternate type=application/rss+xml href=feed>`,
		"/broken":    `<link rel=alternate type=application/rss+xml href=/404>`,
		"/plain":     `<title>フィードなし</title>`,
	})
	host := strings.TrimPrefix(site, "http://")
	for _, typed := range []string{
		site + "/feed", site, "　" + host + " ", "feed://" + host + "/feed", site + "/302/blog/post",
	} {
		source, feed, err := fetcher.Discover(t.Context(), typed)
		if err != nil || source.URL != site+"/feed" || feed.Title != "お知らせ" {
			t.Errorf("%q gave %q, %q, %v", typed, source.URL, feed.Title, err)
		}
	}
	for path, key := range map[string]db.MessageKey{"/plain": "outbound.not_a_feed", "/broken": "outbound.not_found"} {
		_, _, err := fetcher.Discover(t.Context(), site+path)
		outboundtest.WantRefusal(t, err, key)
	}
}

func TestTypedAddressesAreNormalised(t *testing.T) {
	for typed, want := range map[string]string{
		" News.Example/RSS#top\n":         "https://news.example/RSS",
		"ｈｔｔｐ：／／ｎｅｗｓ．ｅｘａｍｐｌｅ／":            "http://news.example/",
		"feed:http://news.example/a b":    "http://news.example/a%20b",
		"news.example:8080/?q=襷 x&a=%20b": "https://news.example:8080/?q=%E8%A5%B7%20x&a=%20b",
		"":                                "",
		"nonsense:":                       "",
		"two words":                       "",
		"ftp://news.example/":             "",
		"javascript:alert(1)":             "",
		"taro@office.example":             "",
	} {
		if got, err := NormaliseAddress(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}
