package sketch

import (
	"net/url"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
)

// WishField is sent by whatever wants the sketch drawn again, and not saved. Its value is a wish.
const WishField = "wish"

// The wishes. Those that are about a row are spelt by Row.Wish.
const (
	Draw    = "draw"
	Preview = "preview" // leaves the fields as they are, since one is being typed in
	Add     = "add"     // below the row, or else at the end
	Remove  = "remove"
	Restore = "restore"
	Up      = "up"
	Down    = "down"
)

// Wish is the value of a button that does something to the row.
func (r Row) Wish(verb string) string { return verb + " " + string(r.List) + " " + string(r.Key) }

// Focus is the entry that names the field, or the wish of the button, that is to have the focus.
const Focus = "focus"

// maxRows leaves room for removed rows, and for a colleague's.
const maxRows = 4 * db.MaxQuestions

// Read takes a sketch from the fields that were sent. It follows what has been renamed, and grants the wish.
func Read(sent url.Values) (Sketch, error) {
	s := Sketch{}
	for name, values := range sent {
		s[name] = strings.ReplaceAll(values[len(values)-1], "\r\n", "\n")
	}
	for _, list := range lists {
		if len(s.keys(list)) > maxRows {
			return nil, db.ErrTooLarge
		}
	}
	s["confidential"] = onIf(s["confidential"] == On)
	for _, row := range s.Rows(Questions) {
		row.set("required", onIf(row.Get("required") == On))
		row.set("receiver", onIf(row.Get("receiver") == On))
	}
	for _, row := range s.Rows(Steps) {
		row.set("shows", joinTicked(sent[row.Name("shows")]))
	}
	s.followLabels()
	s.followChoices()
	s.insertAnswers()
	s.grant(s[WishField])
	return s, nil
}

// Insert names the choice of a question whose answer is to be added to a title's field.
func Insert(title string) string { return "insert." + title }

// titles names the fields that can have answers in them.
func (s Sketch) titles() []string {
	names := []string{"naming"}
	for _, step := range s.Rows(Steps) {
		names = append(names, step.Name("title"))
	}
	return names
}

func (s Sketch) insertAnswers() {
	for _, title := range s.titles() {
		if label := s.Row(Questions, s[Insert(title)]).Caption(); label != "" {
			s[title] += forms.Placeholder(label)
		}
	}
}

// Limit is the most rows that the list can have.
func (l List) Limit() int {
	if l == Steps {
		return db.MaxSteps
	}
	return db.MaxQuestions
}

func (s Sketch) grant(wish string) {
	verb, about, _ := strings.Cut(wish, " ")
	name, key, _ := strings.Cut(about, " ")
	list := List(name)
	row, keys := s.Row(list, key), s.keys(list)
	at := slices.Index(keys, key)
	s[Focus] = ""
	switch {
	case !slices.Contains(lists, list):
	case verb == Add && len(s.Current(list)) < list.Limit():
		s.addBelow(list, at)
	case at < 0:
	case verb == Remove:
		row.set("removed", On)
		s[Focus] = row.Wish(Restore)
	case verb == Restore:
		row.set("removed", "")
		s[Focus] = row.Wish(Up)
	case verb == Up, verb == Down:
		other := at + 1
		if verb == Up {
			other = at - 1
		}
		if 0 <= other && other < len(keys) {
			keys[at], keys[other] = keys[other], keys[at]
		}
		s.setKeys(list, keys)
		s[Focus] = wish
	}
}

func (s Sketch) addBelow(list List, at int) {
	keys, row := s.keys(list), s.Row(list, string(forms.NewKey()))
	if at < 0 {
		at = len(keys) - 1
	}
	s.setKeys(list, slices.Insert(keys, at+1, string(row.Key)))
	if list == Steps {
		row.set("days", "0")
		s[Focus] = row.Name("title")
		return
	}
	row.set("kind", string(db.KindLine))
	s[Focus] = row.Name("label")
}
