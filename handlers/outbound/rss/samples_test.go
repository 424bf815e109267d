package rss

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"tasuki/db/dbtest/samples"
	"tasuki/handlers/outbound/outboundtest"
)

func stamp(moment time.Time) string {
	if moment.IsZero() {
		return ""
	}
	return moment.Format(time.RFC3339)
}

func TestRealFeedsAreRead(t *testing.T) {
	for _, row := range samples.Table(t, "feeds/expected.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			var base *url.URL
			if row["base_url"] != "" {
				base, _ = url.Parse(row["base_url"])
			}
			feed, err := Parse(samples.Read(t, "feeds/"+row["file"]), "", base)
			switch {
			case row["format"] == "not-a-feed":
				outboundtest.WantRefusal(t, err, "outbound.not_a_feed")
				return
			case strings.Contains(row["note"], "a clear error is right too"):
				outboundtest.WantRefusal(t, err, "outbound.feed_encoding")
				feed, err = Parse(samples.Read(t, "feeds/"+row["file"]), "text/xml; charset="+row["encoding"], base)
			}
			if err != nil || strconv.Itoa(len(feed.Items)) != row["items"] {
				t.Fatalf("%d items, want %s: %v", len(feed.Items), row["items"], err)
			}
			first := feed.Items[0]
			got := [3]string{first.Title, first.Link, stamp(first.Published)}
			if want := [3]string{row["first_title"], row["first_link"], row["first_published_utc"]}; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			for i, entry := range feed.Items {
				if entry.Published.IsZero() != first.Published.IsZero() {
					t.Errorf("item %d has the time %q", i, stamp(entry.Published))
				}
			}
		})
	}
}

func TestRealOPMLFilesGiveTheirDistinctSources(t *testing.T) {
	for _, row := range samples.Table(t, "opml/expected.tsv") {
		list, err := ReadOPML(bytes.NewReader(samples.Read(t, "opml/"+row["file"])))
		if err != nil || strconv.Itoa(len(list.Sources)) != row["distinct_urls"] || list.LeftOut != nil {
			t.Errorf("%s: %d sources, want %s: %v", row["file"], len(list.Sources), row["distinct_urls"], err)
		}
	}
}
