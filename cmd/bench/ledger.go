package main

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/demo"
	"tasuki/db/forms"
	"tasuki/db/imports"
	"tasuki/db/ledger"
	"tasuki/db/lists"
	"tasuki/handlers/sheet"
	"tasuki/views/i18n"
)

const ledgerLimit = 10 * time.Millisecond

// ledgerShape is a form of the home department with some requests, and its ten questions some times over.
func ledgerShape(name string, rows, repeats int, limit time.Duration) shape {
	const table = "/boards/$home/table?form=$ledger"
	page := func(query string) operation { return get(table+query, "<tfoot>").within(limit) }
	return shape{name, func(o *office) { o.addLedger(rows, repeats) }, []operation{
		page(""), page("").from(htmx), page("&page=1000000"), page("&sort=title&page=50"),
		page("&sort=-answer.amount"), page("&sort=answer.amount&page=50"), page("&sort=answer.item&page=50"),
		page("&is.account=備品"), page("&is.item=用紙"), page("&from.amount=1000&sort=-answer.cost&page=50"),
		ask("/forms/$ledger/ledger", `"totals"`).within(limit),
	}}
}

// ledgerRoutes are the ways to a ledger from its form, and its sheets.
func ledgerRoutes() []operation {
	const sheets = "/boards/$home/import"
	made := func(o *office, v values) {
		if o.values["ledger"] == "" {
			o.addLedger(lists.TablePage, 1)
			o.keep()
		}
		v["ledger"] = o.values["ledger"]
	}
	all := []operation{
		redirect("/forms/$ledger/ledger", "/table?form=").after(made), ask("/forms/$ledger/ledger", `"totals"`).after(made),
		post(sheets+"/$upload?form=$ledger", "", "/table?form=").
			after(made, writeLedgerSheet, sent(upload(sheets, "ledger.xlsx", sheets+"/"))).
			bulky().named("import a ledger of 5,000 rows"),
	}
	for _, format := range []string{"csv", "xlsx"} {
		all = append(all, get("/forms/$ledger/ledger/export."+format, "$home-").after(made).bulky())
	}
	return all
}

func (o *office) addLedger(rows, repeats int) {
	design := demo.OrderForm(o.home.ID)
	questions := slices.Clone(design.Questions)
	for repeat := 1; repeat < repeats; repeat++ {
		for _, q := range questions {
			q.Key, q.Label = q.Key+"-"+keyOf(repeat), q.Label+db.Decimal(repeat)
			design.Questions = append(design.Questions, q)
		}
	}
	form := must(o.Forms.Form(ctx, must(o.Forms.Save(ctx, o.me.Actor, design))))
	for batch := range slices.Chunk(o.orders(&form, rows), sheetRows) {
		check(o.Imports.Seed(ctx, batch))
	}
	o.values["ledger"] = db.Decimal(form.ID)
}

func keyOf(number int) forms.Key { return forms.Key(db.Decimal(number)) }

// orders are finished requests that answer all of a form's questions. A repeated question has its original's answer.
func (o *office) orders(form *forms.Form, count int) []imports.Sample {
	samples := o.pastTasks(count)
	for i := range samples {
		demo.Order(&samples[i].Entry, form, o.random)
		for _, q := range form.Questions {
			original, _, _ := strings.Cut(string(q.Key), "-")
			samples[i].Answers[q.Key] = samples[i].Answers[forms.Key(original)]
		}
	}
	return samples
}

func writeLedgerSheet(o *office, _ values) {
	form := must(o.Forms.Form(ctx, db.ReadID[db.FormID](o.values["ledger"])))
	o.writeSheet("ledger", sheet.XLSX, lists.Export{Form: &form, Columns: form.Questions}, o.orders(&form, sheetRows))
}

// writeSheet puts some samples into the office's folder, as an export.
func (o *office) writeSheet(name string, format sheet.Format, export lists.Export, samples []imports.Sample) {
	export.Entries = func(yield func(ledger.Entry, error) bool) {
		for _, sample := range samples {
			if !yield(sample.Entry, nil) {
				return
			}
		}
	}
	var file bytes.Buffer
	check(sheet.WriteTasks(&file, format, i18n.For(db.Japanese).Label, o.directory(), export))
	o.write(name+"."+string(format), file.String())
}
