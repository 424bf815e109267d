package sketch

import (
	"slices"
	"strings"

	"tasuki/db/forms"
)

// Drawn names the hidden field that has another's value as it was last drawn, by which a renaming is known.
func Drawn(name string) string { return "drawn." + name }

// followLabels keeps the titles that name a question naming it. A label that is blank, or another's too,
// is not followed until it has been put right.
func (s Sketch) followLabels() {
	uses := map[string]int{}
	for _, row := range s.Current(Questions) {
		uses[row.Caption()]++
	}
	var pairs []string
	for _, row := range s.Current(Questions) {
		label, drawn := row.Caption(), Drawn(row.Name("label"))
		if label == "" || uses[label] > 1 {
			continue
		}
		if s[drawn] != "" {
			pairs = append(pairs, forms.Placeholder(s[drawn]), forms.Placeholder(label))
		}
		s[drawn] = label
	}
	renamed := strings.NewReplacer(pairs...)
	for _, title := range s.titles() {
		s[title] = renamed.Replace(s[title])
	}
}

// followChoices keeps the conditions that name a choice naming it. One that has turned to another question has
// yet to name a choice.
func (s Sketch) followChoices() {
	for _, row := range slices.Concat(s.Rows(Questions), s.Rows(Steps)) {
		drawn, wasDrawn := s[Drawn(row.Name("when"))]
		if wasDrawn && drawn != row.Get("when") {
			row.set("is", "")
		}
		choices := s.Row(Questions, row.Get("when")).Name("choices")
		row.set("is", renamedChoice(row.Get("is"), lines(s[Drawn(choices)]), lines(s[choices])))
	}
}

// renamedChoice takes a choice for renamed where a new one stands in its place, in a list that is as long as it was.
func renamedChoice(choice string, before, now []string) string {
	at := slices.Index(before, choice)
	if at < 0 || len(before) != len(now) || slices.Contains(now, choice) || slices.Contains(before, now[at]) {
		return choice
	}
	return now[at]
}

// Deciding lists the keys of the questions that conditions name.
func (s Sketch) Deciding() (keys []forms.Key) {
	for _, row := range slices.Concat(s.Rows(Questions), s.Rows(Steps)) {
		keys = append(keys, row.condition().Question)
	}
	return keys
}
