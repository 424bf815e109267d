package sheet

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"tasuki/db/forms"
)

// fingerprints counts the rows of one sheet by content, so that identical rows are told apart by their order.
type fingerprints map[[sha256.Size]byte]uint64

// next identifies a row by its values alone, whatever their columns and however its dates are spelt.
// Fingerprints are stored: if this changes, a sheet that was imported before is no longer recognised.
func (seen fingerprints) next(r row) int64 {
	var values []string
	for _, text := range r.filled() {
		values = append(values, plain(text))
	}
	content := digest(values)
	seen[content]++
	return short(sha256.Sum256(binary.BigEndian.AppendUint64(content[:], seen[content])))
}

// reading identifies what a row's values are taken to mean. It is stored too.
func (r record) reading(answers forms.Answers) int64 {
	values := make([]string, len(r))
	for i, c := range r {
		values[i] = string(c.field) + "=" + c.text
	}
	for key, answer := range answers {
		values = append(values, string(key)+":"+answer) // a cell can become readable when its form is edited
	}
	return short(digest(values))
}

func plain(text string) string {
	text = unmark(strings.TrimSpace(text))
	if date := fullDate(text); date != 0 {
		text = date.String()
	}
	return strings.ToLower(text) // a spreadsheet program saves true as TRUE
}

func digest(values []string) [sha256.Size]byte {
	slices.Sort(values)
	return sha256.Sum256([]byte(strings.Join(values, "\x00")))
}

func short(sum [sha256.Size]byte) int64 { return max(1, int64(binary.BigEndian.Uint64(sum[:])>>1)) }
