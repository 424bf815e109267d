package rss

import (
	"bytes"
	"cmp"
	"html"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tasuki/db"
)

var (
	declaration = regexp.MustCompile(`^<\?xml\s[^>]*?(encoding\s*=\s*["']([\w.:-]{1,40})["'])`)
	// opening finds where a document begins. A server's own warnings, such as PHP's, may come before it.
	opening = regexp.MustCompile(`(?im)<\?xml\s|<!--|<!doctype|<(?:\w+:)?(?:rss|feed|rdf|opml|html|head)[\s>]|^\s*\{\s*"`)
	// characterReference also matches what is none, which html.UnescapeString leaves alone.
	characterReference = regexp.MustCompile(`&#\w+;`)
	// vendorNames are Windows' and PHP's names for encodings that the web knows by others.
	vendorNames = map[string]string{"cp932": "sjis", "sjis-win": "sjis", "cp51932": "euc-jp", "eucjp-win": "euc-jp"}
)

// decode returns a document as UTF-8 that declares no other encoding. A byte-order mark decides first, then the
// document, then the HTTP header, which servers often set alike for all their files.
func decode(body []byte, contentType string) ([]byte, error) {
	if len(bytes.TrimSpace(body)) == 0 {
		return nil, db.Invalid("outbound.feed_empty")
	}
	_, header, _ := mime.ParseMediaType(contentType)
	name := cmp.Or(encodingNamed(declaredEncoding(body)), encodingNamed(header["charset"]), "utf-8")
	encoding, _ := charset.Lookup(name)
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), body)
	if err != nil || garbled(text) {
		return nil, db.Invalid("outbound.feed_encoding", strings.ToUpper(name))
	}
	text = fromOpening(text)
	if at := declaration.FindSubmatchIndex(text); at != nil {
		text = append(text[:at[2]], text[at[3]:]...) // or the XML parser would decode it again
	}
	return bytes.Map(allowedInXML, characterReference.ReplaceAllFunc(text, unlessForbidden)), nil
}

// encodingNamed gives a label's standard name. A label such as "none" names nothing.
func encodingNamed(label string) string {
	_, name := charset.Lookup(cmp.Or(vendorNames[strings.ToLower(label)], label))
	return name
}

func declaredEncoding(body []byte) string {
	match := declaration.FindSubmatch(fromOpening(body))
	// A declaration that can be read byte by byte is not UTF-16, whatever it says.
	if match == nil || strings.EqualFold(string(match[2]), "UTF-16") {
		return ""
	}
	return string(match[2])
}

func fromOpening(document []byte) []byte {
	if at := opening.FindIndex(document); at != nil {
		return document[at[0]:]
	}
	return document
}

// allowedInXML drops a character that XML forbids, for one of which the parser would refuse the whole document.
func allowedInXML(r rune) rune {
	switch {
	case r == '\v', r == '\f': // Word's line ends, which keep the figures on either side apart
		return ' '
	case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == 0xFFFE, r == 0xFFFF:
		return -1
	}
	return r
}

// unlessForbidden does the same for a reference such as &#x8;.
func unlessForbidden(reference []byte) []byte {
	character := html.UnescapeString(string(reference))
	allowed := strings.Map(allowedInXML, character)
	switch {
	case character == string(utf8.RuneError): // it refers to no character
		return nil
	case allowed != character:
		return []byte(allowed)
	}
	return reference
}

// garbled tells text in the wrong encoding from text with a few summaries cut in the middle of a character.
func garbled(text []byte) bool {
	const fewStrays = 8
	lost := bytes.Count(text, []byte(string(utf8.RuneError)))
	if lost <= fewStrays {
		return false
	}
	beyondASCII := 0
	for _, b := range text {
		if b >= utf8.RuneSelf && utf8.RuneStart(b) {
			beyondASCII++
		}
	}
	return lost*4 > beyondASCII
}
