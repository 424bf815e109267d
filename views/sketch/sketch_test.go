package sketch_test

import (
	"net/url"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/views/sketch"
)

// send has the browser send a sketch back, with some fields changed.
func send(t *testing.T, s sketch.Sketch, changes ...string) sketch.Sketch {
	t.Helper()
	sent := url.Values{}
	for name, value := range s {
		sent.Set(name, value)
	}
	for _, row := range s.Rows(sketch.Questions) {
		sent.Set(sketch.Drawn(row.Name("choices")), row.Get("choices"))
		sent.Set(sketch.Drawn(row.Name("when")), row.Get("when"))
	}
	for _, row := range s.Rows(sketch.Steps) {
		sent[row.Name("shows")] = append([]string{""}, forms.SplitChoices(row.Get("shows"))...)
	}
	sent.Del(sketch.WishField)
	sent.Del(sketch.Insert("naming"))
	for i := 0; i < len(changes); i += 2 {
		sent.Set(changes[i], changes[i+1])
	}
	return Get(sketch.Read(sent)).Must(t)
}

func labels(s sketch.Sketch) (all []string) {
	for _, q := range s.Questions() {
		all = append(all, q.Label)
	}
	return all
}

func lettered(letters ...string) *forms.Form {
	form := &forms.Form{}
	for _, letter := range letters {
		form.Questions = append(form.Questions, forms.Question{Key: forms.Key(letter), Label: letter, Kind: db.KindLine})
	}
	return form
}

func TestAFormComesBackFromItsSketchUnchanged(t *testing.T) {
	dir := New(t).Dir()
	all := []forms.Form{Purchase(), NewHire()}
	for _, ready := range forms.ReadyForms {
		all = append(all, ready.Form(dir, GA, db.Japanese))
	}
	for _, form := range all {
		s := send(t, sketch.Of(dir, &form))
		back := Get(s.Form(dir, GA)).Must(t)
		if back.Approval != nil {
			back.Approval.From = Get(forms.ReadNumber(back.Approval.From, "")).Must(t)
		}
		Equal(t, back, form)
		Equal(t, len(s.Merge(sketch.Of(dir, &form))), 0)
	}
}

func TestTitlesFollowARenamedQuestion(t *testing.T) {
	dir := New(t).Dir()
	form := lettered("a", "b")
	form.Naming, form.Steps = "{a}と{b}", []forms.Step{{Key: "s", Title: "準備：{a}"}}
	s := send(t, sketch.Of(dir, form), "questions.a.label", "b", "questions.b.label", "a")
	Equal(t, []string{s["naming"], s["steps.s.title"]}, []string{"{b}と{a}", "準備：{b}"})
	for _, label := range []string{"", "a", " 氏名 "} { // blank, and then the other's, on the way
		s = send(t, s, "questions.a.label", label)
	}
	Equal(t, []string{s["naming"], s["steps.s.title"]}, []string{"{氏名}と{a}", "準備：{氏名}"})
	Equal(t, send(t, s, sketch.Insert("naming"), "b")["naming"], "{氏名}と{a}{a}")
}

func TestAConditionFollowsItsChoiceOnlyWhereThatIsClear(t *testing.T) {
	form := Purchase()
	s := sketch.Of(New(t).Dir(), &form)
	for choices, want := range map[string]string{
		"会社\r\nご自宅\r\n": "ご自宅", "本社\n在宅": "在宅", "自宅\n会社": "自宅", "会社\n支店\nご自宅": "自宅", "支店\n会社": "自宅", "会社": "自宅",
	} {
		Equal(t, send(t, s, "questions.to.choices", choices)["questions.address.is"], want)
	}
	Equal(t, send(t, s, "questions.address.when", "item")["questions.address.is"], "")
}

func TestRowsAreAddedMovedRemovedAndBroughtBack(t *testing.T) {
	s := sketch.OfQuestions(lettered("a", "b", "c").Questions)
	for _, step := range []struct {
		wish string
		want []string
	}{
		{"up questions a", []string{"a", "b", "c"}},
		{"down questions a", []string{"b", "a", "c"}},
		{"down questions c", []string{"b", "a", "c"}},
		{"remove questions a", []string{"b", "c"}},
		{"add questions b", []string{"b", "", "c"}},
		{"restore questions a", []string{"b", "", "a", "c"}},
		{"add questions ", []string{"b", "", "a", "c", ""}},
		{"remove title a", []string{"b", "", "a", "c", ""}},
	} {
		s = send(t, s, sketch.WishField, step.wish)
		Equal(t, labels(s), step.want)
	}
	for range db.MaxQuestions {
		s = send(t, s, sketch.WishField, "add questions ")
	}
	Equal(t, len(s.Questions()), db.MaxQuestions)
}

func TestAMergeKeepsWhatEachSideChanged(t *testing.T) {
	dir := New(t).Dir()
	mine := send(t, sketch.Of(dir, lettered("a", "b", "c", "d")),
		"title", "私", "questions.a.hint", "私", "questions.c.label", "C", sketch.WishField, "add questions a")
	theirs := lettered("d", "e", "a") // without b, nor the c that I have changed
	theirs.Version, theirs.Title, theirs.Guidance, theirs.Questions[2].Required = 2, "同僚", "同僚", true

	var kinds []sketch.ChangeKind
	for _, change := range mine.Merge(sketch.Of(dir, theirs)) {
		kinds = append(kinds, change.Kind)
	}
	Equal(t, kinds, []sketch.ChangeKind{
		sketch.Edited, sketch.Edited, sketch.Added, sketch.Edited, sketch.Dropped, sketch.Dropped, sketch.Reordered,
	})
	merged := Get(mine.Form(dir, GA)).Must(t)
	Equal(t, labels(mine), []string{"d", "e", "a", "", "C"})
	a := merged.Questions.Find("a")
	Equal(t, []any{merged.Version, merged.Title, merged.Guidance, a.Hint, a.Required}, []any{2, "私", "同僚", "私", true})
	Equal(t, len(mine.Merge(sketch.Of(dir, theirs))), 0)
}

func TestDaysAreReadInAnyWidthAndWithoutASign(t *testing.T) {
	dir, form := New(t).Dir(), NewHire()
	s := sketch.Of(dir, &form)
	Equal(t, Get(send(t, s, "steps.laptop.days", "１０").Form(dir, GA)).Must(t).Steps[2].Days, -10)
	_, err := send(t, s, "steps.laptop.days", "-3").Form(dir, GA)
	Equal(t, db.Refusals(err)[0].Field, forms.StepField(2))
}
