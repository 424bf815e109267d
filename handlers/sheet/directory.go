package sheet

import (
	"cmp"
	"regexp"
	"strings"

	"tasuki/db"
	"tasuki/db/fold"
)

// PersonRow is a person on a line of a staff list. Departments are named as the sheet names them.
type PersonRow struct {
	Line                                    int
	Login, Name, Reading, Email, Department string
	OtherDepartments                        []string // 兼務
	OtherLeads                              []string // the other departments that they lead
	Lead, Admin                             bool
	// LeadingTitle is their job title, if that is a head's and no column says who leads.
	LeadingTitle string
	Unclear      []Field // roles whose cell says neither yes nor no
	Warnings     []db.Message
}

// DepartmentRow is a department on a line of a list. Its code may be empty.
type DepartmentRow struct {
	Line       int
	Code, Name string
	Warnings   []db.Message
}

// People reads every row as a person, who must have a name and either a login or a mail address.
func (s *Sheet) People(m Mapping) ([]PersonRow, error) {
	if err := s.check(m, People); err != nil {
		return nil, err
	}
	if !m.hasAny(FieldName, FieldFamilyName, FieldGivenName) || !m.hasAny(FieldLogin, FieldEmail) {
		return nil, db.Invalid("sheet.no_person_columns")
	}
	people, ignored := make([]PersonRow, len(s.rows)), ignoredColumns{}
	for i, r := range s.rows {
		cells := s.record(r, m)
		people[i] = readPerson(r.line, cells)
		people[i].Warnings = append(ignored.firstIn(cells), people[i].Warnings...)
		if title := cells.text(FieldJobTitle); !m.hasAny(FieldLead) && isLeadingTitle(title) {
			people[i].LeadingTitle = title
		}
		if people[i].Name == "" || people[i].Login == "" {
			return nil, db.Invalid("sheet.incomplete_person", db.Decimal(r.line))
		}
	}
	return people, nil
}

var (
	headsTitle  = regexp.MustCompile(`(部|課|室|所|店|支社|部門|工場|局|センター|グループ)長|^(general)?manager$|^headof|^マネー?ジャー?$`)
	lesserTitle = regexp.MustCompile(`(副|担当|専任).*長|長(代理|代行|補佐|心得|付|秘書)`)
)

// isLeadingTitle is true of 部長 and 総務課長, and false of 副部長 and 課長代理.
func isLeadingTitle(title string) bool {
	title = strings.ToLower(strings.Join(strings.Fields(fold.Normal(title)), ""))
	return headsTitle.MatchString(title) && !lesserTitle.MatchString(title)
}

func readPerson(line int, cells record) PersonRow {
	email := fold.Normal(cells.text(FieldEmail))
	localPart, _, _ := strings.Cut(email, "@")
	joinedName := strings.TrimSpace(cells.text(FieldFamilyName) + " " + cells.text(FieldGivenName))
	person := PersonRow{
		Line:       line,
		Login:      cmp.Or(fold.Normal(cells.text(FieldLogin)), localPart),
		Name:       cmp.Or(cells.text(FieldName), joinedName),
		Reading:    cells.text(FieldReading),
		Email:      email,
		Department: cells.text(FieldDepartment),
	}
	for _, c := range cells {
		known := true
		switch c.field {
		case FieldOtherDepartments:
			person.OtherDepartments = append(person.OtherDepartments, db.SplitList(c.text)...)
		case FieldOtherLeads:
			person.OtherLeads = db.SplitList(c.text)
		case FieldLead:
			person.Lead, known = leadWords.find(c.text)
		case FieldAdmin:
			person.Admin, known = adminWords.find(c.text)
		}
		if !known {
			person.Unclear = append(person.Unclear, c.field)
			person.Warnings = append(person.Warnings, c.warning("sheet.warn.role"))
		}
	}
	return person
}

// Departments reads every row as a department, which must have a name.
func (s *Sheet) Departments(m Mapping) ([]DepartmentRow, error) {
	if err := s.check(m, Departments); err != nil {
		return nil, err
	}
	if !m.hasAny(FieldDepartmentName) {
		return nil, db.Invalid("sheet.no_department_column")
	}
	departments, ignored := make([]DepartmentRow, len(s.rows)), ignoredColumns{}
	for i, r := range s.rows {
		cells := s.record(r, m)
		departments[i] = DepartmentRow{
			Line:     r.line,
			Code:     fold.Normal(cells.text(FieldCode)),
			Name:     cells.text(FieldDepartmentName),
			Warnings: ignored.firstIn(cells),
		}
		if departments[i].Name == "" {
			return nil, db.Invalid("sheet.incomplete_department", db.Decimal(r.line))
		}
	}
	return departments, nil
}
