package rss

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/outbound"
)

// OPML is what an OPML file lists, in order and from folders of any depth.
type OPML struct {
	// Sources are distinct.
	Sources []news.Source
	// LeftOut names each entry that is meant as a feed and has no web address.
	LeftOut []db.Message
}

// ReadOPML reads an OPML file of up to MaxBytes.
func ReadOPML(file io.Reader) (list OPML, err error) {
	body, err := outbound.ReadAll(file, MaxBytes)
	if err != nil {
		return OPML{}, err
	}
	text, err := decode(body, "")
	if err != nil {
		return OPML{}, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false // exporters leave & unescaped
	decoder.Entity = xml.HTMLEntity
	seen := map[string]bool{}
	isOPML := false
	for {
		token, err := decoder.Token()
		element, isElement := token.(xml.StartElement)
		isOPML = isOPML || strings.EqualFold(element.Name.Local, "opml")
		switch {
		case !isOPML && (isElement || err != nil):
			return OPML{}, db.Invalid("outbound.not_opml")
		case errors.Is(err, io.EOF):
			return list, nil
		case err != nil:
			return OPML{}, malformed(err)
		case strings.EqualFold(element.Name.Local, "outline"):
			list.add(element, seen)
		}
	}
}

func (list *OPML) add(outline xml.StartElement, seen map[string]bool) {
	attributes := map[string]string{}
	for _, attr := range outline.Attr {
		attributes[strings.ToLower(attr.Name.Local)] = attr.Value
	}
	line := func(name string) string { return outbound.Line(attributes[name], db.MaxHeadline) }
	title := news.WithHostsOnly(cmp.Or(line("title"), line("text")))
	address, err := NormaliseAddress(attributes["xmlurl"])
	switch {
	case err == nil && !seen[address]:
		seen[address] = true
		source := news.Source{Title: title, URL: address, SiteURL: webLink(attributes["htmlurl"], nil)}
		list.Sources = append(list.Sources, source)
	case err != nil && line("xmlurl") != "":
		name := cmp.Or(title, news.Source{URL: line("xmlurl")}.Label().Host) // a mistyped address may hold a key too
		list.LeftOut = append(list.LeftOut, db.Message{Key: "outbound.opml_bad_address", Args: []string{name}})
	case err != nil && !isFolder(attributes):
		list.LeftOut = append(list.LeftOut, db.Message{Key: "outbound.opml_no_address", Args: []string{title}})
	}
}

// isFolder is for an outline without a feed's address.
func isFolder(attributes map[string]string) bool {
	namesFeed := slices.Contains([]string{"rss", "atom"}, strings.ToLower(attributes["type"]))
	return !namesFeed && attributes["htmlurl"] == "" && attributes["url"] == ""
}

// WriteOPML writes sources as OPML 2.0.
func WriteOPML(file io.Writer, outlines []news.Source) error {
	type entry struct {
		Type    string `xml:"type,attr"`
		Text    string `xml:"text,attr"`
		Title   string `xml:"title,attr,omitempty"`
		URL     string `xml:"xmlUrl,attr"`
		SiteURL string `xml:"htmlUrl,attr,omitempty"`
	}
	document := struct {
		XMLName xml.Name `xml:"opml"`
		Version string   `xml:"version,attr"`
		Title   string   `xml:"head>title"`
		Entries []entry  `xml:"body>outline"`
	}{Version: "2.0", Title: "Tasuki"}
	for _, o := range outlines {
		document.Entries = append(document.Entries, entry{"rss", cmp.Or(o.Title, o.URL), o.Title, o.URL, o.SiteURL})
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, xml.Header+string(text)+"\n")
	return err
}
