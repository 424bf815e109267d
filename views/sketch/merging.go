package sketch

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"slices"
)

// Originals is the field that tells what the sketch began as. It has a digest of each value, since the values
// themselves would double a long form.
const Originals = "was_sketch"

// The fields that make a form, in the builder's order.
var (
	formParts = []string{
		"title", "guidance", "naming", "body", "approval", "approval_from", "assignee", "lead_days", "confidential",
	}
	rowParts = map[List][]string{
		Questions: {"label", "kind", "unit", "choices", "hint", "required", "receiver", "when", "is"},
		Steps:     {"title", "department", "assignee", "from", "days", "direction", "shows", "when", "is"},
	}
)

func digest(value string) string {
	if value == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:6])
}

func (r Row) names() (names []string) {
	for _, part := range rowParts[r.List] {
		names = append(names, r.Name(part))
	}
	return names
}

// digests has the lists as they are, and a digest of every other value that is not blank.
func (s Sketch) digests() url.Values {
	digests, names := url.Values{}, slices.Clone(formParts)
	for _, list := range lists {
		digests.Set(string(list), s[string(list)])
		for _, row := range s.Rows(list) {
			names = append(names, row.names()...)
		}
	}
	for _, name := range names {
		if s[name] != "" {
			digests.Set(name, digest(s[name]))
		}
	}
	return digests
}

// Change is something that a colleague has changed.
type Change struct {
	Kind ChangeKind
	// Row is the question or step that it is about, if any, and Part and Value the field that was Edited.
	Row         Row
	Part, Value string
}

// ChangeKind is what was done.
type ChangeKind int

// The kinds of change.
const (
	Edited ChangeKind = iota
	Added
	Dropped
	Reordered
)

type merge struct {
	mine, theirs Sketch
	originals    url.Values
	changes      []Change
}

// Merge takes in what a colleague has saved since the sketch began, and lists that. Where both have changed
// one field, the sketch keeps its own value. It is then a sketch of their version.
func (s Sketch) Merge(theirs Sketch) []Change {
	originals, _ := url.ParseQuery(s[Originals]) // what cannot be read counts as changed, and so is kept
	m := merge{mine: s, theirs: theirs, originals: originals}
	for _, part := range formParts {
		m.field(part, Change{Part: part})
	}
	for _, list := range lists {
		m.list(list)
	}
	s["version"], s[Originals] = theirs["version"], theirs[Originals]
	return m.changes
}

func (m *merge) changed(s Sketch, name string) bool { return digest(s[name]) != m.originals.Get(name) }

func (m *merge) field(name string, change Change) {
	if !m.changed(m.theirs, name) {
		return
	}
	change.Value = m.theirs[name]
	m.changes = append(m.changes, change)
	if !m.changed(m.mine, name) {
		m.mine[name] = m.theirs[name]
	}
}

func (m *merge) list(list List) {
	was := Sketch{string(list): m.originals.Get(string(list))}.keys(list)
	mine, theirs := m.mine.keys(list), m.theirs.keys(list)
	for _, row := range m.theirs.Rows(list) {
		if slices.Contains(mine, string(row.Key)) {
			for _, part := range rowParts[list] {
				m.field(row.Name(part), Change{Row: row, Part: part})
			}
			continue
		}
		m.changes = append(m.changes, Change{Kind: Added, Row: row})
		for _, name := range append(row.names(), Drawn(row.Name("label"))) {
			m.mine[name] = m.theirs[name]
		}
	}
	for _, row := range m.mine.Rows(list) {
		if !slices.Contains(was, string(row.Key)) || slices.Contains(theirs, string(row.Key)) {
			continue
		}
		m.changes = append(m.changes, Change{Kind: Dropped, Row: row})
		if !slices.ContainsFunc(row.names(), func(name string) bool { return m.changed(m.mine, name) }) {
			row.set("removed", On)
		}
	}
	if reordered(was, theirs) {
		m.changes = append(m.changes, Change{Kind: Reordered, Row: Row{List: list}})
	}
	if reordered(was, mine) {
		m.mine.setKeys(list, weave(mine, theirs))
	} else {
		m.mine.setKeys(list, weave(theirs, mine))
	}
}

// reordered reports whether the keys that two lists share are in different orders.
func reordered(a, b []string) bool {
	shared := func(keys, other []string) []string {
		return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(other, key) })
	}
	return !slices.Equal(shared(a, b), shared(b, a))
}

// weave adds to a list the keys that only another has, each after the one that it follows there.
func weave(keys, other []string) []string {
	at := -1
	for _, key := range other {
		if !slices.Contains(keys, key) {
			keys = slices.Insert(keys, at+1, key)
		}
		at = slices.Index(keys, key)
	}
	return keys
}
