package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tasuki/db/dbtest"
	"tasuki/db/dbtest/samples"
)

const requests = `件名,依頼内容,依頼日,依頼部署,依頼者,担当者,状況,希望納期,対応予定日,完了日,優先度,区分
①髙﨑さんの名刺,"100枚, ""至急""
裏は英語",2026/12/1,営業部,佐藤,鈴木,対応中,2027/1/15,2027/1/12,,高,備品
=1+1,-,2026/12/2,,鈴木 一郎,,完了,,,2026/12/3,,
0012,@予定表,2026/12/3,営業部,佐藤,,保留,R9.2.1,,,,
`

func atDesk(args ...string) []string { return append(args, "--dept", "GA", "--as", "clerk") }

func (t terminal) export(name string) string {
	t.Helper()
	path := t.path(name)
	t.run(atDesk("export", path)...)
	return path
}

func TestADryRunReportsRowsAndASecondImportAddsNothing(t *testing.T) {
	t.Parallel()
	term := newOffice(t)
	sheet := term.write("依頼.csv", "件名,状況,希望納期,対応予定日\n名刺,対応中,2027/1/15,2027/1/12\n鍵,未完了,至急,\n")
	lines := strings.Split(term.run(atDesk("import", sheet, "--dry-run", "--json")...), "\n")
	dbtest.Equal(t, lines[0], `{"title":"名刺","status":"doing","wanted_by":"2027-01-15","due":"2027-01-12","warnings":[]}`)
	term.contains(lines[1], `{"title":"鍵","status":"todo","wanted_by":null,"due":null,"warnings":["`, "至急")
	term.contains(term.run(atDesk("import", sheet)...), "Line 3: ", "Imported: 2. Already there: 0.")
	term.contains(term.run(atDesk("import", sheet, "--dry-run")...), "Would import: 0. Already there: 2.")
	term.contains(term.run(atDesk("import", sheet)...), "Imported: 0. Already there: 2.")
}

func TestTheSampleRequestSheetsAreReadAsExpected(t *testing.T) {
	t.Parallel()
	type line struct {
		Title, Status string
		WantedBy      *string `json:"wanted_by"`
	}
	term := newOffice(t)
	want := jsonLines[line](term, string(samples.Read(t, "sheets/requests-expected.jsonl")))
	for _, name := range []string{"requests-utf8.csv", "requests-cp932.csv"} {
		printed, aside, err := term.try(atDesk("import", samples.Path(t, "sheets/"+name), "--dry-run", "--json")...)
		dbtest.OK(t, err)
		term.contains(aside, "Line 11: Left out", "Line 12: Left out")
		dbtest.Equal(t, jsonLines[line](term, printed), want)
	}
}

func TestALaterCopyUpdatesAndRowsLeftOutAreNamedOnStderr(t *testing.T) {
	t.Parallel()
	term := newOffice(t)
	term.run(atDesk("import", term.write("1.csv", "No,件名,状況\n1,名刺,未着手\n2,鍵,未着手\n"))...)
	later := term.write("2.csv", "No,件名,状況\n1,名刺,完了\n2,鍵,未着手\n3,試し,\n,合計,\n")
	printed, aside, err := term.try(atDesk("import", later, "--leave-out", "4", "--json", "--dry-run")...)
	dbtest.OK(t, err)
	dbtest.Equal(t, strings.Count(printed, "\n"), 2)
	term.contains(aside, "Line 4: Left out, as asked", "Line 5: Left out as a total")
	printed, _, err = term.try(atDesk("import", later)...)
	dbtest.OK(t, err)
	term.contains(printed, "Updated: 1.", "Imported: 1. Already there: 2.")
}

func TestCellsWithNoHeadingsAreAskedAboutAndCanBeNamed(t *testing.T) {
	t.Parallel()
	term := newOffice(t)
	cells := term.write("cells.tsv", "名刺\t完了\n鍵\t対応中\n")
	term.fails("--column A=title", atDesk("import", cells)...)
	term.fails("no column “Z”", atDesk("import", cells, "--column", "Z=title")...)
	printed := term.run(atDesk("import", cells, "--header=0", "--column=A=title", "--column=B=status", "--json")...)
	term.contains(printed, `"名刺","status":"done"`, `"鍵","status":"doing"`)
}

// roundTrip moves an office to another folder by sheets, with the tasks' sheet passed through an editor.
// It gives both folders' tasks as CSV.
func roundTrip(t *testing.T, ending string, edit func(path string) string) (before, after string) {
	t.Helper()
	term, other := newOffice(t), newTerminal(t)
	term.run(atDesk("import", term.write("依頼.csv", requests))...)
	for _, kind := range []string{"dept", "user"} {
		roster := term.path(kind + ending)
		term.run(kind, "export", roster)
		other.run(kind, "import", roster)
	}
	other.run(atDesk("import", edit(term.export("tasks"+ending)))...)
	before = term.read(term.export("tasks.csv"))
	term.contains(before, "①髙﨑さんの名刺", "=1+1", ",0012,", "佐藤 花子")
	return before, other.read(other.export("tasks.csv"))
}

func TestAnExportImportsIntoAnotherFolderAsEqualTasks(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{".csv", ".xlsx"} {
		before, after := roundTrip(t, ending, func(path string) string { return path })
		dbtest.Equal(t, after, before)
	}
}

// convert has LibreOffice save a file in a format, and gives the new one.
func convert(t *testing.T, format, path string, options ...string) string {
	t.Helper()
	if _, err := exec.LookPath("soffice"); err != nil {
		t.Skip("LibreOffice is not installed")
	}
	folder := t.TempDir()
	args := slices.Concat([]string{
		"2m", "soffice", "-env:UserInstallation=file://" + folder, "--headless", "--convert-to", format, "--outdir", folder,
	}, options, []string{path})
	// timeout also ends the processes that soffice starts.
	if output, err := exec.Command("timeout", args...).CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	return filepath.Join(folder, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"."+format)
}

func TestAnExportSurvivesBeingSavedByLibreOffice(t *testing.T) {
	t.Parallel()
	before, after := roundTrip(t, ".xlsx", func(path string) string { return convert(t, "xlsx", path) })
	dbtest.Equal(t, after, before)

	// Without its dialog, LibreOffice 7.4 ignores the BOM. The filter says commas, quotes and UTF-8.
	before, after = roundTrip(t, ".csv", func(path string) string {
		return convert(t, "xlsx", path, "--infilter=CSV:44,34,76")
	})
	dbtest.Equal(t, after, strings.Replace(before, ",0012,", ",12,", 1)) // CSV has no way to say that digits are text
}

const purchases = "品名,社員番号,数量,金額（円）,区分\n=トナー,0012,2,\"12,000\",消耗品\n返品,0345,1.5,▲500,消耗品\n" +
	"建物,0012,1,\"123,456,789,012,345\",備品\n合計,,4.5,\"123,456,789,023,845\",\n"

func newLedger(t *testing.T) terminal {
	t.Helper()
	term := newOffice(t)
	_, _, err := term.try(atDesk("import", term.write("old.csv", purchases), "--new-form", "購入")...)
	dbtest.OK(t, err)
	return term
}

func TestALedgerImportsBackUnchanged(t *testing.T) {
	t.Parallel()
	term := newLedger(t)
	term.fails("1 購入", atDesk("export", term.path("a.csv"), "--form", "名刺")...)
	text := term.path("a.csv")
	for _, path := range []string{term.path("a.xlsx"), text} {
		term.run(atDesk("export", path, "--form", "購入")...)
		printed, aside, err := term.try(atDesk("import", path, "--form", "1")...)
		dbtest.OK(t, err)
		dbtest.Equal(t, printed, "Imported: 0. Already there: 3.\n")
		dbtest.Equal(t, strings.Contains(aside, "Line"), false)
	}
	term.contains(term.read(text), ",返品,0345,1.5,-500,消耗品,")
}

func TestLibreOfficeSumsALedgersAmountsAndNothingElse(t *testing.T) {
	t.Parallel()
	term := newLedger(t)
	path := term.path("ledger.xlsx")
	term.run(atDesk("export", path, "--form", "購入")...)
	book := dbtest.Get(excelize.OpenFile(path)).Must(t)
	for cell, formula := range map[string]string{
		"A9": `TEXT(SUM(S2:S4),"0")`, "B9": "SUM(R2:R4)", "C9": "COUNT(A1:V4)",
	} {
		dbtest.OK(t, book.SetCellFormula("Sheet1", cell, formula))
		dbtest.OK(t, book.SetCellStyle("Sheet1", cell, cell, 0))
	}
	dbtest.OK(t, book.Save())
	term.contains(term.read(convert(t, "csv", path)), "\n123456789023845,4.5,6,")
}

func TestARosterGivenToTheCommandMakesNoDepartmentAndNoLeadByGuess(t *testing.T) {
	t.Parallel()
	term := newOffice(t)
	const headings = "ログインID,氏名,所属,役職\n"
	term.fails("営業都", "user", "import", term.write("a.csv", headings+"hara,原 健,営業都,\n"))
	_, _, err := term.try("user", "import", term.write("b.csv", headings+"hara,原 健,SALES,部長\n"))
	dbtest.OK(t, err)
	people := term.path("people.csv")
	term.run("user", "export", people)
	term.contains(term.read(people), "hara,原 健,,,営業部,,,,\r\n")
}
