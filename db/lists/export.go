package lists

import (
	"context"
	"iter"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

const exportBatch = 500

// Export is the tasks that pass a filter, the oldest first.
type Export struct {
	// Form is nil unless the filter has one. Columns are those of its ledger.
	Form    *forms.Form
	Columns forms.Questions
	Entries iter.Seq2[ledger.Entry, error]
}

// Export reads its tasks in short batches, so that a slow download holds no connection.
func (s *Store) Export(ctx context.Context, dir *org.Directory, by access.Actor, f Filter) (Export, error) {
	l, err := s.listing(s.db.Read(ctx), dir, by, f)
	if err != nil {
		return Export{}, err
	}
	from := l.from(byStatus, f.Statuses...)
	ids, err := db.All[db.TaskID](l.Conn, `SELECT t.id`+from.SQL, from.Args...)
	slices.Sort(ids)
	export := Export{Form: l.form, Entries: entries(l.Conn, dir, by, ids)}
	if l.form != nil && err == nil {
		export.Columns, err = ColumnsOn(l.Conn, l.form, ids)
	}
	return export, err
}

func entries(c db.Conn, dir *org.Directory, by access.Actor, ids []db.TaskID) iter.Seq2[ledger.Entry, error] {
	return func(yield func(ledger.Entry, error) bool) {
		for batch := range slices.Chunk(ids, exportBatch) {
			read, err := tasks.WholeOn(c, by, batch)
			if err != nil {
				yield(ledger.Entry{}, err)
				return
			}
			for i := range read {
				if !yield(entryOf(&read[i], dir), nil) {
					return
				}
			}
		}
	}
}

func entryOf(t *tasks.Task, dir *org.Directory) ledger.Entry {
	return ledger.Entry{
		Number: t.Number, Title: t.Title, Body: t.Body, Status: t.Status, Priority: t.Priority,
		Labels: t.Labels.List(), Confidential: t.Confidential,
		From: t.Asker, To: t.Department, Requester: t.Creator, Assignee: t.Assignee,
		AskedOn: dir.DateOf(t.ReceivedAt), WantedBy: t.WantedBy, Due: t.Due, CompletedOn: dir.DateOf(t.CompletedAt),
		Answers: t.Answers, Approver: t.Approver, ApprovedOn: dir.DateOf(t.ApprovedAt),
	}
}
