package rss

import (
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"tasuki/db"
	"tasuki/db/news/item"
	"tasuki/handlers/outbound/outboundtest"
)

func channel(items ...string) string {
	return `<rss version="2.0"><channel><title>お知らせ</title><link>https://news.example/top/</link><item>` +
		strings.Join(items, "</item><item>") + `</item></channel></rss>`
}

func element(name, text string) string {
	return "<" + name + ">" + html.EscapeString(text) + "</" + name + ">"
}

func firstItem(t *testing.T, document, contentType string) item.Item {
	t.Helper()
	feed, err := Parse([]byte(document), contentType, nil)
	if err != nil || len(feed.Items) == 0 {
		t.Fatalf("%d items in %q: %v", len(feed.Items), document, err)
	}
	return feed.Items[0]
}

func encode(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTitlesLoseMarkupAndKeepText(t *testing.T) {
	for _, title := range []string{
		"", "a < b", "a<b", "<T> を使う", "AT&T", "<br> と <p> の違い", "<div></div> 入門", "?a&copy=2", "全角　空白",
	} {
		if got := firstItem(t, channel(element("title", title)), "").Title; got != title {
			t.Errorf("%q became %q", title, got)
		}
	}
	for title, want := range map[string]string{
		"新しい<b>Slack</b>の List<T>":      "新しいSlackの List<T>",
		"AT&amp;T &#8216;5G&#8217;":     "AT&T ‘5G’",
		"\n  一行目<br>二行目\n":              "一行目 二行目",
		"<ruby>襷<rt>たすき</rt></ruby>を渡す": "襷を渡す",
	} {
		if got := firstItem(t, channel(element("title", title)), "").Title; got != want {
			t.Errorf("%q became %q, want %q", title, got, want)
		}
	}
}

func TestSummariesAreShortPlainText(t *testing.T) {
	markup := `<style>p{}</style><p>1 < 2 &amp; <a href="/x">続き</a></p><script>alert(1)</script><p>次</p>`
	if got := firstItem(t, channel(element("description", markup)), "").Summary; got != "1 < 2 & 続き 次" {
		t.Errorf("got %q", got)
	}
	document := `{"version":"https://jsonfeed.org/version/1.1","items":[{"id":1,"summary":"<img src=a>","content_text":"` +
		strings.Repeat("長", 999) + `"}]}`
	got := firstItem(t, document, "").Summary
	if utf8.RuneCountInString(got) != MaxSummary || !strings.HasSuffix(got, "長…") {
		t.Errorf("got %q", got)
	}
}

func TestLinksAreAbsoluteWebAddressesOrEmpty(t *testing.T) {
	for content, want := range map[string]string{
		"<link> https://a.example/記事?utm_source=x#c </link>":      "https://a.example/記事?utm_source=x#c",
		"<link>../a.html</link>":                                  "https://news.example/a.html",
		"<link>//b.example/a</link>":                              "https://b.example/a",
		"<link>javascript:alert(1)</link>":                        "",
		"<link/><guid>item_1</guid>":                              "",
		"<guid>https://a.example/1</guid>":                        "https://a.example/1",
		`<guid isPermaLink="false">https://a.example/?p=1</guid>`: "",
	} {
		if got := firstItem(t, channel(content), "").Link; got != want {
			t.Errorf("%s gave %q, want %q", content, got, want)
		}
	}
	base := &url.URL{Scheme: "https", User: url.UserPassword("me", "secret"), Host: "feeds.example", RawQuery: "key=k"}
	feed, err := Parse([]byte(channel("<link>#b</link>", "<link>/a</link>")), "", base)
	if err != nil || len(feed.Items) != 2 || feed.Items[0].Link != "https://feeds.example#b" ||
		feed.Items[1].Link != "https://feeds.example/a" {
		t.Errorf("got %+v, %v", feed, err)
	}
}

func TestTimesAreJapanTimeUnlessTheyNameAZone(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2027-01-15T03:00:00Z": {
			"2027-01-15 12:00", "2027-01-15T12:00:00.000", "2027/1/15 12:00:00", "２０２７年１月１５日（金） １２時００分",
			"Fri, 15 Jan 2027 12:00:00 JST", "Fri, 15 Jan 2027 12:00:00 +0900 (JST)", "Fri, 15 Jan 27 12:00 GMT+9",
			"金, 15 1月 2027 12:00:00 +0900", "Fri Jan 15 12:00:00 JST 2027", "January 15th, 2027 12:00 pm",
			"2027年1月15日 午後0:00", "2027-01-15T03:00:00Z", "2027-01-15T08:30:00+05:30", "2027-01-14T19:00:00-08:00",
			"Thu, 14 Jan 2027 22:00:00 EST", "15 January 2027 03:00:00 GMT", "15-Jan-2027 3:00 AM UTC",
		},
		"2027-01-14T15:00:00Z": {"2027/1/15", "2027年1月15日", "2027.01.15", "20270115", "Fri, 15 Jan 2027"},
		"": {
			"", "昨日", "01/02/2027", "2027-02-30", "2027-13-01", "0001-01-01T00:00:00Z", "Thu, 01 Jan 1970 09:00:00 +0900",
		},
	} {
		for _, spelling := range spellings {
			if got := stamp(firstItem(t, channel(element("pubDate", spelling)), "").Published); got != want {
				t.Errorf("%q gave %q, want %q", spelling, got, want)
			}
		}
	}
}

func TestEncodingsAreReadWhereverTheyAreDeclared(t *testing.T) {
	const title = "①髙﨑の予定表"
	bare := channel(element("title", title))
	declaring := func(label string) string { return `<?xml version="1.0" encoding="` + label + `"?>` + bare }
	for name, c := range map[string]struct{ document, contentType string }{
		"Shift_JIS in the document": {encode(t, japanese.ShiftJIS, declaring("Shift_JIS")), ""},
		"Shift_JIS in the header":   {encode(t, japanese.ShiftJIS, bare), "text/xml; charset=Shift_JIS"},
		"EUC-JP in the header":      {encode(t, japanese.EUCJP, `<?xml version="1.0"?>`+bare), "text/xml; charset=euc-jp"},
		"EUC-JP in both":            {encode(t, japanese.EUCJP, declaring("EUC-JP")), "text/xml; charset=EUC-JP"},
		"against a server default":  {encode(t, japanese.EUCJP, "\n"+declaring("EUC-JP")), "text/xml; charset=UTF-8"},
		"UTF-16": {
			encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), declaring("UTF-16")), "",
		},
		"CP932 in the header":       {encode(t, japanese.ShiftJIS, bare), "text/xml; charset=CP932"},
		"CP932 in the document":     {encode(t, japanese.ShiftJIS, declaring("cp932")), "text/xml; charset=none"},
		"none":                      {bare, "text/xml; charset=none"},
		"after a warning":           {phpWarning + encode(t, japanese.EUCJP, declaring("EUC-JP")), "text/html"},
		"UTF-16 in name only":       {declaring("utf-16"), ""},
		"a mark over a declaration": {"\ufeff" + declaring("Shift_JIS"), ""},
		"one character cut in half": {channel(element("title", title) + element("description", "途中"[:4])), ""},
	} {
		if got := firstItem(t, c.document, c.contentType).Title; got != title {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

const phpWarning = "<br />\n<b>Warning</b>:  Undefined key in <b>/var/www/rss.php</b> on line <b>3</b><br />\n"

func TestOneFlawDoesNotCostTheWholeFeed(t *testing.T) {
	for document, want := range map[string]string{
		channel("<title>新&#x8;製&#8;品&#0;&#xFFFF;</title>", "<title>次</title>"):                     "新製品",
		channel("<title>1&#xB;2&#10;&#x3042;&#128512;</title>"):                                    "1 2 あ😀",
		phpWarning + channel("<title>新製品</title>") + phpWarning:                                    "新製品",
		"Notice: x in rss.php\n\n" + `<?xml version="1.0"?>` + channel("<title>新製品</title>"):       "新製品",
		phpWarning + `{"version":"https://jsonfeed.org/version/1","items":[{"title":"<rss> とは"}]}`: "<rss> とは",
	} {
		if got := firstItem(t, document, "").Title; got != want {
			t.Errorf("%s gave %q", document, got)
		}
	}
}

func TestWhatIsNoReadableFeedIsRefused(t *testing.T) {
	for document, key := range map[string]db.MessageKey{
		"":                                      "outbound.feed_empty",
		"<!doctype html><html></html>":          "outbound.not_a_feed",
		`{"message":"rate limit exceeded"}`:     "outbound.not_a_feed",
		`{"items":[null]}`:                      "outbound.feed_malformed",
		"<rss><channel><item><title>途中":         "outbound.feed_malformed_at",
		channel(make([]string, maxElements)...): "outbound.feed_too_complex",
		"<!doctype html><textarea>" + channel(): "outbound.not_a_feed",
		encode(t, japanese.ShiftJIS, channel(element("title", "文字コードの宣言がありません"))): "outbound.feed_encoding",
	} {
		_, err := Parse([]byte(document), "", nil)
		outboundtest.WantRefusal(t, err, key)
	}
}

func BenchmarkParseFiftyFeeds(b *testing.B) {
	items := make([]string, 100)
	for i := range items {
		link := fmt.Sprintf("https://news.example/articles/%d.html", i)
		items[i] = element("title", strings.Repeat("新しい記事", 5)) + element("link", link) + element("guid", link) +
			element("description", strings.Repeat("記事の要約をAIで。", 20)) + element("pubDate", "Fri, 15 Jan 2027 12:00:00 +0900")
	}
	document := []byte(channel(items...))
	for b.Loop() {
		for range 50 {
			if _, err := Parse(document, "", nil); err != nil {
				b.Fatal(err)
			}
		}
	}
}
