package rss

import (
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"tasuki/db"
	"tasuki/handlers/outbound"
)

var (
	feedScheme = regexp.MustCompile(`(?i)^feed:(//)?`)
	anyScheme  = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]*://`)
	// unescaped matches what a browser would escape in a query and net/url sends as it is.
	unescaped = regexp.MustCompile(`[^!-~]+`)
	// lineBreaks are dropped from links, as browsers drop them.
	lineBreaks = strings.NewReplacer("\n", "", "\r", "", "\t", "")
)

// NormaliseAddress turns a feed or site address as a person typed or pasted it into one that can be requested.
// Without a scheme, or with feed://, it becomes https.
func NormaliseAddress(typed string) (string, error) {
	address, _, err := parseTyped(typed)
	if err != nil {
		return "", err
	}
	return address.String(), nil
}

func parseTyped(typed string) (address *url.URL, schemeGuessed bool, err error) {
	text := strings.TrimSpace(typed)
	if !anyScheme.MatchString(text) {
		text = width.Fold.String(text) // it may have been typed with the IME on
	}
	text = feedScheme.ReplaceAllString(text, "")
	schemeGuessed = !anyScheme.MatchString(text)
	if schemeGuessed {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	address, err = url.Parse(text)
	if err != nil || !outbound.IsWeb(address) || len(text) > db.MaxAddress || schemeGuessed && isOtherText(address) {
		return nil, false, db.Invalid("outbound.bad_address")
	}
	address.Host = strings.ToLower(address.Host)
	address.RawQuery = unescaped.ReplaceAllStringFunc(address.RawQuery, url.PathEscape)
	address.Fragment = ""
	return address, schemeGuessed, nil
}

// isOtherText is true of what only looks like an address once it has been given a scheme: a mail address, or a word
// before a colon.
func isOtherText(address *url.URL) bool {
	return address.User != nil || strings.HasSuffix(address.Host, ":")
}

// webLink is a document's link as an absolute http or https address, or empty if it is none. base may be nil.
func webLink(link string, base *url.URL) string {
	link = lineBreaks.Replace(strings.TrimSpace(link))
	address, err := url.Parse(link)
	if err != nil || link == "" || len(link) > db.MaxAddress {
		return ""
	}
	if !address.IsAbs() && base != nil {
		// A source's password and key are not for its readers.
		bare := url.URL{Scheme: base.Scheme, Host: base.Host, Path: base.Path, RawPath: base.RawPath}
		address = bare.ResolveReference(address)
		link = address.String()
	}
	if !outbound.IsWeb(address) {
		return ""
	}
	return link
}
