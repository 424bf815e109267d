package rss

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"tasuki/db"
	"tasuki/handlers/outbound"
)

// RSS does not say whether a text is HTML, so it counts as HTML only where it shows markup. A title has to show
// formatting that it closes again, which leaves "<T> を使う" and "<br> と <p> の違い" as they were published.
var (
	titleMarkup = regexp.MustCompile(`(?i)</(?:a|b|i|u|s|p|em|strong|span|font|code|cite|mark|small|sub|sup|ruby)>` +
		`|\S<br ?/?>\S`)
	summaryMarkup = regexp.MustCompile(`(?i)<(?:/[a-z][\w:-]*>|!--|(?:br|hr|img|p|li)[\s/>])`)
	// entity demands the semicolon, or "?a=1&copy=2" would lose its parameter.
	entity = regexp.MustCompile(`&#?\w+;`)
)

func titleText(title string) string { return plainText(title, titleMarkup, db.MaxHeadline) }

// summaryText is the first candidate that holds any text.
func summaryText(candidates ...string) string {
	for _, candidate := range candidates {
		if text := plainText(candidate, summaryMarkup, MaxSummary); text != "" {
			return text
		}
	}
	return ""
}

func plainText(text string, markup *regexp.Regexp, limit int) string {
	if markup.MatchString(text) {
		return outbound.Line(stripTags(text), limit)
	}
	return outbound.Line(entity.ReplaceAllStringFunc(text, html.UnescapeString), limit)
}

func stripTags(markup string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	hidden := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken && !hidden {
			text.Write(tokens.Text())
		}
		hidden = false
		if kind != html.StartTagToken && kind != html.EndTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		raw := string(tokens.Raw())
		name, hasAttributes := tokens.TagName()
		switch atom.Lookup(name) {
		case atom.Script, atom.Style, atom.Iframe, atom.Noscript, atom.Rt, atom.Rp:
			hidden = kind == html.StartTagToken
		case atom.Br, atom.Hr, atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Td, atom.Th, atom.Pre,
			atom.Blockquote, atom.Figcaption, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			text.WriteByte(' ')
		case 0:
			if kind == html.StartTagToken && !hasAttributes && !bytes.ContainsAny(name, ":-") {
				text.WriteString(raw) // an unknown tag is text, such as the <T> of List<T>
			}
		default:
		}
	}
	return text.String()
}
