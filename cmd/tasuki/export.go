package main

import (
	"io"

	"tasuki/db/lists"
	"tasuki/handlers/sheet"
	"tasuki/views/i18n"
)

type exportCommand struct {
	File string `arg:"" help:"The file to write, ending in .xlsx or .csv."`
	deskFlags
	Form string `placeholder:"TITLE" help:"Write the ledger of this form, with its answers. Its ID will do too."`
}

func (c *exportCommand) Run(sh *shell) error {
	d, err := c.open(sh)
	if err != nil {
		return err
	}
	filter := lists.Filter{Scope: lists.Scope{Department: d.department}}
	if filter.Form, err = d.form(sh, c.Form); err != nil {
		return err
	}
	export, err := d.Lists.Export(sh, d.dir, d.person.Actor, filter)
	if err != nil {
		return err
	}
	bar := progress(-1)
	defer bar.Clear()
	return writeSheet(c.File, func(w io.Writer, format sheet.Format) error {
		return sheet.WriteTasks(io.MultiWriter(w, bar), format, i18n.For(d.person.Language).Label, d.dir, export)
	})
}
