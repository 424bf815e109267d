package search

import (
	"context"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// Store searches.
type Store struct {
	db  *db.DB
	org *org.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store { return &Store{d, office} }

// TaskFilter narrows a search for tasks. Zero values do not narrow.
type TaskFilter struct {
	Department   db.DepartmentID // owns it, or asked for it
	Open, Closed bool
	Mine         bool // created by, or assigned to, the actor
}

// TaskHit is a task that was found.
type TaskHit struct {
	tasks.Card
	Headline, Snippet []Piece
}

var taskIsOpen = db.LacksStatus(db.ClosedStatuses...)

// Tasks gives a page of the tasks that match, among all that the actor may see.
func (s *Store) Tasks(
	ctx context.Context, by access.Actor, typed string, f TaskFilter, number int,
) ([]TaskHit, db.Page, error) {
	c, page := s.db.Read(ctx), db.PageOf(number, PageSize)
	q, matches, more, err := s.findTasks(ctx, by, typed, f)
	if err != nil {
		return nil, page, err
	}
	page.More = more
	page = page.Counted(len(matches))
	hits, err := readTasks(c, by, q, db.Slice(page, matches))
	return hits, page, err
}

// Place is how far a caller has read in the matches of a search. Zero asks for the start, and is
// given back when no more follow.
type Place int64

// TasksAfter gives the matching tasks that follow a place, and the place after them.
func (s *Store) TasksAfter(
	ctx context.Context, by access.Actor, typed string, after Place,
) (hits []TaskHit, next Place, err error) {
	c := s.db.Read(ctx)
	q, matches, _, err := s.findTasks(ctx, by, typed, TaskFilter{})
	if err != nil {
		return nil, 0, err
	}
	alreadyRead := func(m match) bool { return after != 0 && m >= match(after) }
	matches, more := db.Trim(slices.DeleteFunc(matches, alreadyRead), PageSize)
	if more {
		next = Place(matches[PageSize-1])
	}
	hits, err = readTasks(c, by, q, matches)
	return hits, next, err
}

func (s *Store) findTasks(
	ctx context.Context, by access.Actor, typed string, f TaskFilter,
) (q Query, matches []match, more bool, err error) {
	q, err = Parse(typed)
	if err != nil || len(q.Words) == 0 {
		return q, nil, false, err
	}
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return q, nil, false, err
	}
	c, all := s.db.Read(ctx), taskCorpus(by, f)
	if all.elsewhere, err = wordsElsewhere(c, dir, by, q); err != nil {
		return q, nil, false, err
	}
	all.leaveCopiesToCollections(by, q)
	matches, more, err = all.scan(c, q)
	if err != nil {
		return q, nil, false, err
	}
	// An exact number wins, and is found even after the task has been given another.
	id, err := tasks.FindOn(c, by.Listed(), typed)
	if errors.Is(err, db.ErrNotFound) {
		return q, matches, more, nil
	}
	others := slices.DeleteFunc(matches, func(m match) bool { return m.id() == int64(id) })
	return q, append([]match{match(id).in(isNumber)}, others...), more, err
}

// wordsElsewhere finds the words that are part of somebody's name, and so match what they asked for or hold,
// and those that are in an internal note which the actor reads.
func wordsElsewhere(c db.Conn, dir *org.Directory, by access.Actor, q Query) (map[string]db.Clause, error) {
	elsewhere := map[string]db.Clause{}
	for _, word := range slices.Concat(q.Words, q.Excluded) {
		var places []db.Clause
		if people := db.Numbers[db.PersonID](dir.Called(word)); len(people) > 0 {
			places = append(places, db.Where(`t.creator_id`+db.Among+` OR t.assignee_id`+db.Among, people, people))
		}
		noted, err := activity.NotedWith(c, by, word)
		if err != nil {
			return nil, err
		}
		if len(noted) > 0 {
			places = append(places, db.Where(`t.id`+db.Among, noted))
		}
		if len(places) > 0 {
			elsewhere[word] = db.Or(places...)
		}
	}
	return elsewhere, nil
}

// taskCorpus is all that the actor can see, narrowed by a filter.
func taskCorpus(by access.Actor, f TaskFilter) corpus {
	narrowed := by.Listed().
		AndIf(f.Department != 0, "? IN (t.department_id, t.asker_id)", f.Department).
		AndIf(f.Open, taskIsOpen).
		AndIf(f.Closed, "NOT "+taskIsOpen).
		AndIf(f.Mine, "(t.assignee_id = ? OR t.id IN (SELECT id FROM tasks WHERE creator_id = ?))", by.ID, by.ID)
	var parts []db.Clause
	for _, part := range by.Ranges() {
		parts = append(parts, db.Where(` FROM tasks t WHERE `).ThenClause(part).AndClause(narrowed))
	}
	return corpus{
		alias: "t", open: taskIsOpen, parts: parts, texts: "task_texts", notes: "x.folded_notes",
		titleSieve: "t.title_sieve",
	}
}

// leaveCopiesToCollections lets a collection that matches stand for other people's copies of it, which may be 2,000
// with the same words. They are still found by what is their own, such as an answer or their recipient's name.
func (k corpus) leaveCopiesToCollections(by access.Actor, q Query) {
	// Of "tasks t" it names only columns of the wide indexes, or the scan would read every row from the table.
	standsFor := db.Where(`NOT `+access.Numbered+` AND t.assignee_id <> ?`, by.ID).
		And(`t.id IN (SELECT c.id FROM tasks c WHERE c.recipient IS NOT NULL`).
		And(`c.parent_id IN (SELECT id FROM collections CROSS JOIN task_texts x USING (id) WHERE `).
		ThenClause(k.matching(q)).Then(`))`)
	for i, part := range k.parts {
		k.parts[i] = part.And(`NOT (`).ThenClause(standsFor).Then(`)`)
	}
}

func readTasks(c db.Conn, by access.Actor, q Query, matches []match) ([]TaskHit, error) {
	type found struct {
		tasks.Card
		Body, Notes string
	}
	visible := by.Visible()
	notes := db.Where(`concat_ws(char(10), ` + tasks.NotesOf + `, `).ThenClause(activity.NotesFor(by)).Then(`)`)
	// Comments are read only for the matches that were found in them.
	query := `SELECT ` + tasks.CardColumns + `, x.body || x.answer_text AS body,
		iif(wanted.value >> ? = ?, ` + notes.SQL + `, '') AS notes
		FROM json_each(?) wanted CROSS JOIN tasks t ON t.id = wanted.value & ? JOIN task_texts x ON x.id = t.id
		WHERE ` + visible.SQL + db.OrderAsGiven.SQL()
	args := slices.Concat(db.Args{tierShift, inNotes}, notes.Args,
		db.Args{db.Numbers[match](matches), idMask}, visible.Args)
	rows, err := db.All[found](c, query, args...)
	hits := make([]TaskHit, len(rows))
	for i, row := range rows {
		hits[i] = TaskHit{row.Card, q.Highlight(row.Title), q.snippet(row.Body, row.Notes)}
	}
	return hits, err
}
