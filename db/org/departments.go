package org

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// Department is a group of people with a board.
type Department struct {
	ID      db.DepartmentID
	Version int
	Code    string
	Name    string
	// Confidential makes that the default of its new tasks and of requests to it.
	Confidential bool
	Successor    db.DepartmentID `db:"successor_id"`
	// HandingOver is set from its closing until the last of its tasks has gone to its successor.
	HandingOver bool `db:"handing_over"`
	Chat

	Members []*Person `db:"-"` // the active ones
	Leads   []*Person `db:"-"`

	inheriting []db.DepartmentID // those that are handing over to it
}

// Chat is where a department hears of its requests. An empty URL is nowhere.
type Chat struct {
	Service db.ChatService `db:"chat_service"`
	URL     string         `db:"chat_url"`
	Token   string         `db:"chat_token"`
}

// keepToken fills in a token that was left empty, if it would go to the same host as before.
func (c *Chat) keepToken(old Chat) (err error) {
	needed := c.Service == db.ChatChatwork && c.URL != ""
	token := secret{label: "chat.token", typed: c.Token, stored: old.Token}
	c.Token, err = token.choose(sameHost(c.URL, old.URL), needed)
	if err == nil && needed && c.Token == "" {
		return db.Required(token.label)
	}
	return err
}

// Open reports whether the department exists and has not closed.
func (d *Department) Open() bool { return d.ID != 0 && d.Successor == 0 }

// CheckTakesWork says why nothing can be asked of the department, or nil if it can.
func (d *Department) CheckTakesWork() error {
	switch {
	case !d.Open():
		return db.Invalid("error.no_department")
	case len(d.Members) == 0:
		return db.Invalid("error.no_members", d.Name)
	}
	return nil
}

// ShortName is the name as colleagues say it: 総務 for 総務部.
func (d *Department) ShortName() string { return shortName(d.Name) }

func shortName(name string) string {
	short := strings.TrimSuffix(strings.TrimSuffix(name, "部"), "課")
	if len(short) <= len("本") || strings.HasSuffix(short, "本") {
		return name // 本部 is one word
	}
	return short
}

// DepartmentKey is the same for the names that mean one department, such as 総務 and 総務部.
func DepartmentKey(name string) string { return fold.Name(shortName(name)) }

var codePattern = regexp.MustCompile(`^[A-Z0-9]{1,` + db.Decimal(db.MaxCode) + `}$`)

func normalCode(code string) string { return strings.ToUpper(fold.Name(code)) }

// SaveDepartment adds a department, or sets the code and name of the one with that ID and version.
func (s *Store) SaveDepartment(ctx context.Context, by access.Actor, d Department) (id db.DepartmentID, err error) {
	err = s.Administer(ctx, by, func(tx *Transaction) (err error) {
		id, err = tx.SaveDepartment(by, d)
		return err
	})
	return id, err
}

// SaveDepartment is Store.SaveDepartment inside a transaction.
func (tx *Transaction) SaveDepartment(by access.Actor, d Department) (_ db.DepartmentID, err error) {
	if d.Name, err = db.Line("department.name", d.Name, db.MaxName); err != nil {
		return 0, err
	}
	typed := d.Code
	d.Code = normalCode(typed)
	if !codePattern.MatchString(d.Code) {
		return 0, db.Invalid("error.department_code", typed, db.Decimal(db.MaxCode))
	}
	clashes := func(other *Department) bool { return other.ID != d.ID && other.Code == d.Code }
	if slices.ContainsFunc(tx.Departments, clashes) {
		return 0, db.Invalid("error.code_taken", d.Code)
	}
	if old := tx.Department(d.ID); old.ID != 0 && old.Code != d.Code {
		if err := tx.Exec(`REPLACE INTO former_codes (code, department_id) VALUES (?, ?)`, old.Code, d.ID); err != nil {
			return 0, err
		}
	}
	if d.ID == 0 {
		d.ID, err = db.Insert[db.DepartmentID](tx.Tx, `INSERT INTO departments (code, name) VALUES (?, ?)`, d.Code, d.Name)
	} else {
		err = tx.Versioned(`UPDATE departments SET version = version + 1, code = ?, name = ? WHERE id = ? AND version = ?`,
			d.Code, d.Name, d.ID, d.Version)
	}
	if err != nil {
		return 0, err
	}
	return d.ID, tx.audited(by, db.AuditDepartmentSaved, d.Code+" "+d.Name)
}

// ConfigureDepartment sets what a department's leads decide: its default confidentiality and its chat.
// A webhook shows tasks to its receiver, so being an admin is not enough.
func (s *Store) ConfigureDepartment(ctx context.Context, by access.Actor, d Department) (err error) {
	if !by.Leads(d.ID) {
		return db.ErrForbidden
	}
	if d.URL, err = WebAddress("chat.url", d.URL); err != nil {
		return err
	}
	if d.Token, err = db.OptionalLine("chat.token", d.Token, db.MaxAddress); err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Transaction) error {
		if err := d.keepToken(tx.Department(d.ID).Chat); err != nil {
			return err
		}
		err := tx.Versioned(`UPDATE departments SET version = version + 1, confidential = ?, chat_service = ?,
			chat_url = ?, chat_token = ? WHERE id = ? AND version = ?`,
			d.Confidential, d.Service, d.URL, d.Token, d.ID, d.Version)
		if err != nil {
			return err
		}
		return tx.audited(by, db.AuditDepartmentSaved, tx.Department(d.ID).Code)
	})
}

// CloseDepartment moves a department's people to its successor, as ordinary members there.
// The caller hands over its tasks.
func (tx *Transaction) CloseDepartment(by access.Actor, id, successor db.DepartmentID) error {
	if id == successor || !tx.Department(id).Open() || !tx.Department(successor).Open() {
		return db.Invalid("error.successor_department")
	}
	// With no lead to receive them, its confidential tasks would open to every member of both.
	if len(tx.Department(id).Leads) > 0 && len(tx.Department(successor).Leads) == 0 {
		return db.Invalid("error.successor_without_lead", tx.Department(successor).Name)
	}
	for _, statement := range []string{
		`INSERT OR IGNORE INTO posts (person_id, department_id) SELECT person_id, ?2 FROM posts WHERE department_id = ?1`,
		`DELETE FROM posts WHERE department_id = ?1 AND department_id <> ?2`,
		`UPDATE people SET version = version + 1, department_id = ?2 WHERE department_id = ?1`,
		`UPDATE departments SET version = version + 1, successor_id = ?2, handing_over = 1,
			chat_url = '', chat_token = '' WHERE id = ?1`,
	} {
		if err := tx.Exec(statement, id, successor); err != nil {
			return err
		}
	}
	described := tx.Department(id).Code + " → " + tx.Department(successor).Code
	return tx.audited(by, db.AuditDepartmentClosed, described, tx.everybody()...)
}

// FinishHandingOver notes that a closed department has no tasks left.
func (tx *Transaction) FinishHandingOver(id db.DepartmentID) error {
	if err := tx.Exec(`UPDATE departments SET handing_over = 0 WHERE id = ?`, id); err != nil {
		return err
	}
	return tx.changed()
}

// Current is a department or, once it has closed, the one that has its work now.
func (d *Directory) Current(id db.DepartmentID) *Department { return d.current(d.Department(id)) }
