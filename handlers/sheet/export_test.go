package sheet_test

import (
	"errors"
	"flag"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"tasuki/db"
	"tasuki/db/ledger"
	"tasuki/db/lists"
	"tasuki/db/workday"
	"tasuki/handlers/sheet"
)

type translator = func(db.MessageKey) string

func translatorFor(t failer, language db.Language) translator {
	texts := map[db.MessageKey]string{}
	_, err := toml.DecodeFile("../../views/i18n/locales/sheet."+string(language)+".toml", &texts)
	must(t, err)
	names := strings.Split(map[db.Language]string{
		db.Japanese: "受付待ち,未着手,対応中,保留,差し戻し,完了,却下,取り下げ,至急,高,通常,低",
		db.English:  "Inbox,To do,In progress,On hold,Sent back,Done,Declined,Withdrawn,Urgent,High,Normal,Low",
	}[language], ",")
	for _, status := range db.Statuses[len(db.UnsentStatuses):] {
		texts[db.MessageKey("status."+status)], names = names[0], names[1:]
	}
	for i, priority := range db.Priorities {
		texts[db.MessageKey("priority."+priority)] = names[i]
	}
	return func(key db.MessageKey) string { return texts[key] }
}

func inEveryForm(t *testing.T, test func(*testing.T, sheet.Format, translator)) {
	for _, format := range []sheet.Format{sheet.XLSX, sheet.CSV} {
		for _, language := range db.Languages {
			t.Run(string(format)+"/"+string(language), func(t *testing.T) { test(t, format, translatorFor(t, language)) })
		}
	}
}

func export(t failer, format sheet.Format, translate translator, entries []ledger.Entry) string {
	var file strings.Builder
	must(t, sheet.WriteTasks(&file, format, translate, office{}, lists.Export{Entries: yielding(entries)}))
	return file.String()
}

func yielding(entries []ledger.Entry) iter.Seq2[ledger.Entry, error] {
	return func(yield func(ledger.Entry, error) bool) {
		for _, entry := range entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

var awkward = []string{
	"=1+1", "'=x", "'", "〃", "同上", "-", "なし", "0012", "_x000D_", "_x005F_",
	"@a", "＝", "\"", ";", "\t", " ", "<&>", "件名", "合計",
	"2027/1/15", "髙﨑", "😀", "TRUE",
}

func text(extra ...string) *rapid.Generator[string] {
	pieces := rapid.SliceOfN(rapid.SampledFrom(append(extra, awkward...)), 1, 3)
	return rapid.Map(pieces, func(pieces []string) string { return strings.Join(pieces, "") }).
		Filter(func(text string) bool { return strings.TrimSpace(text) != "" })
}

func anyEntry(t *rapid.T) ledger.Entry {
	date := rapid.SampledFrom([]workday.Date{0, 19991231, 20270102, 20280229})
	person := rapid.SampledFrom([]db.PersonID{0, 1, 4})
	entry := ledger.Entry{
		Number:       rapid.SampledFrom([]string{"", "GA-12", "007"}).Draw(t, "number"),
		Title:        strings.TrimSpace(text(",").Draw(t, "title")),
		Body:         rapid.OneOf(rapid.Just(""), text(",", "\n", "\n\n")).Draw(t, "body"),
		Status:       rapid.SampledFrom(db.Statuses[len(db.UnsentStatuses):]).Draw(t, "status"),
		Priority:     rapid.SampledFrom(db.Priorities).Draw(t, "priority"),
		Confidential: rapid.Bool().Draw(t, "confidential"),
		From:         rapid.SampledFrom([]db.DepartmentID{0, 2}).Draw(t, "from"),
		To:           rapid.SampledFrom([]db.DepartmentID{0, generalAffairs}).Draw(t, "to"),
		Requester:    person.Draw(t, "requester"),
		Assignee:     person.Draw(t, "assignee"),
		AskedOn:      date.Draw(t, "asked"),
		WantedBy:     date.Draw(t, "wanted"),
		Due:          date.Draw(t, "due"),
	}
	if entry.Status == db.StatusDone { // no other task has this date
		entry.CompletedOn = min(date.Draw(t, "completed"), today)
	}
	labels := rapid.SliceOfNDistinct(rapid.Map(text(), strings.TrimSpace), 0, 3, rapid.ID).Draw(t, "labels")
	entry.Labels = append(entry.Labels, labels...)
	return entry
}

func seedProperties(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		must(t, seed.Set("1"))
	}
}

func TestExportedTasksImportUnchanged(t *testing.T) {
	seedProperties(t)
	inEveryForm(t, func(t *testing.T, format sheet.Format, translate translator) {
		rapid.Check(t, func(t *rapid.T) {
			entries := rapid.SliceOfN(rapid.Custom(anyEntry), 0, 5).Draw(t, "entries")
			rows := tasksOf(t, export(t, format, translate, entries))
			equal(t, len(rows), len(entries))
			for i, row := range rows {
				row.Origin = ledger.Origin{}
				equal(t, row, sheet.TaskRow{Line: i + 2, Entry: entries[i]})
			}
		})
	})
}

func TestExportedPeopleAndDepartmentsImportUnchanged(t *testing.T) {
	staff := []sheet.PersonRow{
		{Line: 2, Login: "007", Name: "佐藤 花子", Reading: "さとう はなこ", Email: "h@example.com", Department: "総務部", Lead: true},
		{
			Line: 3, Login: "-x", Name: "=Bob",
			OtherDepartments: []string{"営業部", "経理・財務部"}, OtherLeads: []string{"営業部"}, Admin: true,
		},
	}
	units := []sheet.DepartmentRow{{Line: 2, Code: "GA", Name: "総務部"}, {Line: 3, Code: "01", Name: "+Lab"}}
	inEveryForm(t, func(t *testing.T, format sheet.Format, translate translator) {
		var file strings.Builder
		must(t, sheet.WritePeople(&file, format, translate, staff))
		s := read(t, file.String(), sheet.People)
		gotStaff, err := s.People(s.Proposed)
		must(t, err)
		equal(t, gotStaff, staff)

		file.Reset()
		must(t, sheet.WriteDepartments(&file, format, translate, units))
		s = read(t, file.String(), sheet.Departments)
		gotUnits, err := s.Departments(s.Proposed)
		must(t, err)
		equal(t, gotUnits, units)
	})
}

func TestEveryLabelIsRecognisedAsAHeading(t *testing.T) {
	for _, language := range db.Languages {
		translate := translatorFor(t, language)
		for _, kind := range []sheet.Kind{sheet.Tasks, sheet.People, sheet.Departments} {
			var headings []string
			for _, field := range kind.Fields() {
				headings = append(headings, translate(field.Label()))
			}
			equal(t, read(t, strings.Join(headings, ","), kind).Proposed, kind.Fields())
		}
	}
}

func TestCSVHasAByteOrderMarkAndNoFormulas(t *testing.T) {
	file := export(t, sheet.CSV, translatorFor(t, db.Japanese), []ledger.Entry{{Title: "=1+1", Body: "\t@SUM(A1)"}})
	if !strings.HasPrefix(file, "\uFEFF番号,") || !strings.Contains(file, "\r\n,'=1+1,'\t@SUM(A1),") {
		t.Errorf("got %q", file)
	}
}

func TestAnExportStopsAtTheFirstError(t *testing.T) {
	inEveryForm(t, func(t *testing.T, format sheet.Format, translate translator) {
		failing := func(yield func(ledger.Entry, error) bool) { yield(ledger.Entry{}, io.ErrClosedPipe) }
		err := sheet.WriteTasks(io.Discard, format, translate, office{}, lists.Export{Entries: failing})
		equal(t, errors.Is(err, io.ErrClosedPipe), true)
	})
}

func TestTheFormatFollowsTheExtension(t *testing.T) {
	format, err := sheet.FormatOf("依頼.2027.XLSX")
	must(t, err)
	equal(t, format, sheet.XLSX)
	_, err = sheet.FormatOf("依頼.xls")
	refused(t, err, "sheet.unknown_format", "依頼.xls")
}

func BenchmarkFiveThousandTasks(b *testing.B) {
	entries, translate := make([]ledger.Entry, 5000), translatorFor(b, db.Japanese)
	for i := range entries {
		entries[i] = ledger.Entry{
			Number: "GA-" + db.Decimal(i), Title: "名刺の発注 " + db.Decimal(i), Body: strings.Repeat("会議室を予約します。", 30),
			Status: db.StatusDoing, Priority: db.PriorityHigh, From: 2, Requester: 1, Assignee: 2,
			AskedOn: 20261201, Due: 20270115,
		}
	}
	for _, format := range []sheet.Format{sheet.XLSX, sheet.CSV} {
		file := export(b, format, translate, entries)
		b.Run("write "+string(format), func(b *testing.B) {
			for b.Loop() {
				export(b, format, translate, entries)
			}
		})
		b.Run("read "+string(format), func(b *testing.B) {
			for b.Loop() {
				tasksOf(b, file)
			}
		})
	}
}
