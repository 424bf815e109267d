package roster

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/handlers/sheet"
)

func importPeople(
	ctx context.Context, office *handover.Store, dir *org.Directory, by access.Actor, job Job,
) (r Result, err error) {
	read, err := job.Sheet.People(job.Mapping)
	if err != nil {
		return r, err
	}
	has := func(field sheet.Field) bool { return slices.Contains(job.Mapping, field) }
	roster := org.Roster{
		HasLogins: has(sheet.FieldLogin), HasLeads: has(sheet.FieldLead), HasAdmins: has(sheet.FieldAdmin),
		HasFurtherPosts: has(sheet.FieldOtherDepartments), HasFurtherLeads: has(sheet.FieldOtherLeads),
	}
	named := &departments{dir: dir, codes: job.Codes, ids: map[string]db.DepartmentID{}}
	for _, listed := range read {
		if job.Unseen {
			listed.LeadingTitle = ""
		}
		person, row := personOf(dir, named, listed)
		roster.People = append(roster.People, person)
		r.Rows = append(r.Rows, row)
	}
	if job.Unseen && len(named.added) > 0 {
		return Result{}, db.Invalid("error.unknown_department", named.added[0].Name)
	}
	roster.Departments, r.NewDepartments = named.added, named.added
	outcomes, consequences, err := office.ImportPeople(ctx, by, roster, job.Leavers, job.Consent)
	r.Consequences = consequences
	r.note(outcomes)
	for i := range r.Rows {
		r.Rows[i].Remarks = append(r.remarksOn(dir, r.Rows[i].Outcome), r.Rows[i].Remarks...)
	}
	r.noteNamesakes(dir, roster.People)
	return r, err
}

// noteNamesakes warns of each newcomer who has the name of somebody whom the roster lacks. That is most often
// the first admin, who chose a login before there was a roster, and would get a second account.
func (r *Result) noteNamesakes(dir *org.Directory, listed []org.Person) {
	absent := map[string]*org.Person{}
	for _, person := range r.Absent(dir) {
		absent[fold.Name(person.Name)] = person
	}
	for i := range r.Rows {
		row, namesake := &r.Rows[i], absent[fold.Name(listed[i].Name)]
		if namesake != nil && !row.Exists {
			row.Remarks = append(row.Remarks, db.Say("roster.namesake", namesake.Name, namesake.Login))
		}
	}
}

func personOf(dir *org.Directory, named *departments, p sheet.PersonRow) (org.Person, Row) {
	memberships := slices.DeleteFunc(p.OtherDepartments, func(name string) bool {
		return slices.Contains(p.OtherLeads, name)
	})
	departments := slices.Concat([]string{p.Department}, p.OtherLeads, memberships)
	cells := []string{p.Name, p.Login, p.Email, strings.Join(departments, ", ")}
	row := Row{Line: p.Line, Cells: cells, Remarks: p.Warnings}
	person := org.Person{Login: p.Login, Name: p.Name, Reading: p.Reading, Email: p.Email, Admin: p.Admin}
	for i, name := range departments {
		id := named.find(name)
		if id < 0 {
			row.Remarks = append(row.Remarks, db.Say("roster.new_department", name))
		}
		lead := p.Lead && i == 0 || slices.Contains(p.OtherLeads, name)
		person.Posts = append(person.Posts, org.Post{Department: id, Lead: lead})
	}
	// A cell that cannot be read takes nothing away from somebody who is here already.
	var held org.Post
	if known, unknown := dir.PersonByLogin(p.Login); unknown == nil {
		held, _ = known.Post(cmp.Or(person.Posts[0].Department, known.Home))
		person.Posts[0].Lead = person.Posts[0].Lead || held.Lead && slices.Contains(p.Unclear, sheet.FieldLead)
		person.Admin = person.Admin || known.Admin && slices.Contains(p.Unclear, sheet.FieldAdmin)
	}
	if p.LeadingTitle != "" && !held.Lead {
		person.Posts[0].Lead = true
		row.Remarks = append(row.Remarks, db.Say("roster.lead_by_title", p.LeadingTitle))
	}
	return person, row
}

// remarksOn says what the import does to one person.
func (r Result) remarksOn(before *org.Directory, o org.Outcome) (remarks []db.Message) {
	switch {
	case r.Office == nil, o.Refusal != nil:
		return nil
	case o.Exists && !before.IsActive(o.Person):
		return []db.Message{db.Say("roster.has_left")}
	case o.Exists:
		remarks = differences(r.Office, before.Person(o.Person), r.Office.Person(o.Person))
	}
	if count := r.Keeps(o.Person); count > 0 {
		remarks = append(remarks, db.Say("admin.keeps_tasks", r.Office.Person(o.Person).Name, db.Decimal(count)))
	}
	if count := r.Reads(o.Person); count > 0 {
		remarks = append(remarks, db.Say("admin.reads_confidential", db.Decimal(count)))
	}
	return remarks
}

func differences(dir *org.Directory, was, is *org.Person) (remarks []db.Message) {
	say := func(applies bool, key db.MessageKey, args ...string) {
		if applies {
			remarks = append(remarks, db.Say(key, args...))
		}
	}
	change := func(key db.MessageKey, from, to string) { say(from != to, key, cmp.Or(from, "—"), to) }
	change("roster.login", was.Login, is.Login)
	change("roster.name", was.Name, is.Name)
	change("roster.reading", was.Reading, is.Reading)
	change("roster.email", was.Email, is.Email)
	change("roster.home", dir.DepartmentName(was.Home), dir.DepartmentName(is.Home))
	for _, department := range dir.OpenDepartments() {
		old, held := was.Post(department.ID)
		post, holds := is.Post(department.ID)
		say(holds && department.ID != is.Home && (!held || department.ID == was.Home), "roster.post_added", department.Name)
		say(held && !holds && department.ID != was.Home, "roster.post_removed", department.Name)
		say(post.Lead && !old.Lead, "roster.lead_added", department.Name)
		say(old.Lead && !post.Lead, "roster.lead_removed", department.Name)
	}
	say(is.Admin && !was.Admin, "roster.admin_added")
	say(was.Admin && !is.Admin, "roster.admin_removed")
	return remarks
}
