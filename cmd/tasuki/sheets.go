package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/handover"
	"tasuki/handlers/roster"
	"tasuki/handlers/sheet"
)

// sheetFlags are what every import takes.
type sheetFlags struct {
	File     string   `arg:"" type:"existingfile" help:"An xlsx, CSV or TSV file."`
	Sheet    string   `placeholder:"NAME" help:"The worksheet, if not the one that Tasuki finds."`
	Header   *int     `placeholder:"ROW" help:"The row of headings, if not the one that Tasuki finds; 0 for none."`
	Column   []string `placeholder:"HEADING=FIELD" sep:"none" help:"What a column is, such as B=due or Notes=left_out."`
	LeaveOut string   `placeholder:"ROWS" help:"Rows not to import, such as 5,8-10."`
	DryRun   bool     `help:"Only report what would be imported."`
}

func (f sheetFlags) read(sh *shell, kind sheet.Kind) (*sheet.Sheet, error) {
	leftOut, err := sheet.ReadLines(f.LeaveOut)
	if err != nil {
		return nil, err
	}
	chosen := sheet.Choices{Sheet: f.Sheet, LeftOut: leftOut}
	if f.Header != nil {
		chosen.HeaderLine = cmp.Or(*f.Header, sheet.NoHeader)
	}
	file, err := os.Open(f.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return sheet.Read(sh, file, kind, chosen)
}

// mention says on stderr what was guessed about a sheet, and which of its rows were left out.
func (sh *shell) mention(table *sheet.Sheet, mapping sheet.Mapping) {
	for _, doubt := range table.Doubts(mapping) {
		fmt.Fprintln(os.Stderr, sh.Say(doubt))
	}
	for _, line := range table.Skipped {
		sh.aside(line, sh.T("cli.skipped"))
	}
	for _, line := range table.LeftOut() {
		sh.aside(line, sh.T("cli.left_out"))
	}
}

func (sh *shell) aside(line int, text string) {
	fmt.Fprintln(os.Stderr, sh.T("cli.line", db.Decimal(line), text))
}

func (sh *shell) warn(line int, warnings []db.Message) {
	for _, warning := range warnings {
		fmt.Println(sh.T("cli.line", db.Decimal(line), sh.Say(warning)))
	}
}

func (f sheetFlags) summary(sh *shell, added, rows int) string {
	key := db.MessageKey("cli.imported")
	if f.DryRun {
		key = "cli.would_import"
	}
	return sh.T(key, db.Decimal(added), db.Decimal(rows-added))
}

// writeSheet replaces a file only once all of the new one has been written.
func writeSheet(path string, write func(io.Writer, sheet.Format) error) error {
	format, err := sheet.FormatOf(path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".tasuki-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file, format), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

type rosterImport struct{ sheetFlags }

func (c *rosterImport) run(sh *shell, kind sheet.Kind) error {
	table, err := c.read(sh, kind)
	if err != nil {
		return err
	}
	mapping, err := table.Assign(kind, c.Column)
	if err != nil {
		return err
	}
	s, err := sh.open(db.Options{})
	if err != nil {
		return err
	}
	dir, err := s.Org.Directory(sh)
	if err != nil {
		return err
	}
	job := roster.Job{Kind: kind, Sheet: table, Mapping: mapping, Unseen: true, Consent: handover.Given}
	if c.DryRun {
		job.Consent = handover.Withheld
	}
	result, err := roster.Import(sh, s.Handover, dir, access.Operator, job)
	for _, row := range result.Rows {
		sh.warn(row.Line, row.Remarks)
	}
	if err == nil {
		sh.mention(table, mapping)
		fmt.Println(c.summary(sh, result.Applied(), len(result.Rows)))
	}
	return err
}

type rosterExport struct {
	File string `arg:"" help:"The file to write, ending in .xlsx or .csv."`
}

func (c *rosterExport) run(sh *shell, kind sheet.Kind) error {
	_, dir, err := sh.office()
	if err != nil {
		return err
	}
	return writeSheet(c.File, func(w io.Writer, format sheet.Format) error {
		return roster.Export(w, format, sh.Label, kind, dir)
	})
}
