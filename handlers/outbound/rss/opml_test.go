package rss

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/outbound/outboundtest"
)

func TestOPMLGivesEachSourceOnceAndNamesWhatItLeavesOut(t *testing.T) {
	document := encode(t, japanese.ShiftJIS, `<?xml version="1.0" encoding="Shift_JIS"?><opml><body>
		<outline text="業界"><outline text="国内">
			<outline text="R&D 速報" XMLURL="https://a.example/rss?x=1&y=2" htmlurl="https://a.example/"/>
		</outline></outline>
		<outline title="再掲" xmlUrl=" https://A.example/rss?x=1&amp;y=2 "/>
		<outline title="手元" xmlUrl="file:///feed.xml"/>
		<outline xmlUrl="htps://c.example/rss?key=secret"/>
		<outline text="ftp://me:secret@d.example/rss" xmlUrl="ftp://me:secret@d.example/rss"/>
		<outline title="題&#x8;`+"\x1b"+`" text="別名" xmlUrl="feed://b.example/atom" htmlUrl="javascript:void(0)"/>
		<outline text="空" type="rss"/>
	</body></opml>`)
	var want OPML
	want.LeftOut = []db.Message{
		{Key: "outbound.opml_bad_address", Args: []string{"手元"}},
		{Key: "outbound.opml_bad_address", Args: []string{"c.example"}},
		{Key: "outbound.opml_bad_address", Args: []string{"d.example"}},
		{Key: "outbound.opml_no_address", Args: []string{"空"}},
	}
	want.Sources = []news.Source{
		{Title: "R&D 速報", URL: "https://a.example/rss?x=1&y=2", SiteURL: "https://a.example/"},
		{Title: "題", URL: "https://b.example/atom", SiteURL: ""},
	}
	if got, err := ReadOPML(strings.NewReader(document)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWrittenOPMLReadsBack(t *testing.T) {
	for _, want := range [][]news.Source{
		nil,
		{{Title: `"<R&D>" 速報`, URL: "https://a.example/?a=1&b=2", SiteURL: "https://a.example/"}},
	} {
		var file bytes.Buffer
		if err := WriteOPML(&file, want); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadOPML(&file); err != nil || !reflect.DeepEqual(got.Sources, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestWhatIsNoWholeOPMLFileIsRefused(t *testing.T) {
	for document, key := range map[string]db.MessageKey{
		"":        "outbound.feed_empty",
		channel(): "outbound.not_opml",
		`<opml><body><outline xmlUrl="https://a.example/"/>`: "outbound.feed_malformed_at",
		strings.Repeat(" ", MaxBytes+1):                      "outbound.too_large",
	} {
		_, err := ReadOPML(strings.NewReader(document))
		outboundtest.WantRefusal(t, err, key)
	}
}
