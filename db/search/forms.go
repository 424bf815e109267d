package search

import (
	"context"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

const (
	recentForms = 6
	// recentRequests is how far back somebody's recent forms are looked for.
	recentRequests = 100
)

// FormTitle is a form as a list names it.
type FormTitle struct {
	ID         db.FormID
	Department db.DepartmentID `db:"department_id"`
	Title      string
}

// FoundForms are published forms: All in the order of their titles, and those of them that somebody has used, the
// latest first.
type FoundForms struct{ All, Recent []FormTitle }

// Forms finds the published forms that have every word in their title or their department's name.
func (s *Store) Forms(ctx context.Context, dir *org.Directory, by access.Actor, typed string) (FoundForms, error) {
	query, err := Parse(typed)
	if err != nil {
		return FoundForms{}, err
	}
	c := s.db.Read(ctx)
	all, err := db.All[FormTitle](c, `SELECT m.id, m.department_id, m.title FROM forms m WHERE NOT m.removed`+
		db.OrderForms.SQL())
	if err != nil {
		return FoundForms{}, err
	}
	if typed != "" {
		all = query.formsAmong(dir, all)
	}
	// Either sorts their IDs on the index alone, so that only the latest rows are read.
	latest := tasks.Either(db.Where(`t.creator_id = ?`, by.ID)).And(`t.form_id IS NOT NULL AND t.recipient IS NULL`).
		Then(db.OrderTasksNewest.SQL()+db.Limit, recentRequests)
	used, err := db.All[db.FormID](c, `SELECT t.form_id FROM tasks t WHERE `+latest.SQL, latest.Args...)
	return FoundForms{All: all, Recent: firstAmong(all, used)}, err
}

func (q Query) formsAmong(dir *org.Directory, all []FormTitle) []FormTitle {
	names := map[db.DepartmentID]string{}
	for _, department := range dir.OpenDepartments() {
		names[department.ID] = "\n" + fold.Text(department.Name)
	}
	return slices.DeleteFunc(all, func(form FormTitle) bool {
		return !q.matches(fold.Text(form.Title) + names[form.Department])
	})
}

// firstAmong picks the first few different forms of some IDs from a list.
func firstAmong(list []FormTitle, ids []db.FormID) (picked []FormTitle) {
	for _, id := range ids {
		i := slices.IndexFunc(list, func(form FormTitle) bool { return form.ID == id })
		if i >= 0 && len(picked) < recentForms && !slices.Contains(picked, list[i]) {
			picked = append(picked, list[i])
		}
	}
	return picked
}

func (q Query) matches(folded string) bool {
	has := func(word string) bool { return strings.Contains(folded, word) }
	lacks := func(word string) bool { return !has(word) }
	return !slices.ContainsFunc(q.Words, lacks) && !slices.ContainsFunc(q.Excluded, has)
}
