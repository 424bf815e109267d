package reports

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/lists"
	"tasuki/db/org"
)

// Office is every department's figures for a period. It holds numbers only, and so leads to no task.
type Office struct {
	Period      lists.Period
	Departments []DepartmentSummary
	Total       Summary
}

// DepartmentSummary is one department's line of the office report.
type DepartmentSummary struct {
	Department db.DepartmentID
	Summary
}

// Office reports on all departments, for a director.
func (s *Store) Office(ctx context.Context, dir *org.Directory, by access.Actor, period lists.Period) (*Office, error) {
	if !by.Director {
		return nil, db.ErrForbidden
	}
	office, today := &Office{Period: period}, dir.Today(s.db.Now())
	for _, department := range dir.OpenDepartments() {
		// It counts what is open to every member of the department, whoever reads it.
		member := access.Actor{Badges: []access.Badge{access.Members(department.ID)}}
		facts, err := factsOf(s.db.Read(ctx), factColumns, within(dir, member, department.ID, period))
		if err != nil {
			return nil, err
		}
		line := DepartmentSummary{Department: department.ID}
		for i := range facts {
			r := facts[i].readFor(dir, period, today)
			line.add(r)
			office.Total.add(r)
		}
		office.Departments = append(office.Departments, line)
	}
	return office, nil
}
