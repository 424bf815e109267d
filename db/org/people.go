package org

import (
	"context"
	"errors"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// Person is someone who works, or worked, in the office.
type Person struct {
	ID      db.PersonID
	Version int
	Login   string
	Name    string
	Reading string
	Email   string
	Home    db.DepartmentID `db:"department_id"`
	Admin   bool
	Active  bool
	// Director may read the office report.
	Director bool
	// Successor took over when the person left.
	Successor db.PersonID `db:"successor_id"`
	Preferences

	Posts []Post       `db:"-"` // the home department first
	Actor access.Actor `db:"-"` // zero unless active

	// Absences are in the order of their days, and no two share one.
	Absences []Absence `db:"-"`
}

// Post is a person's place in a department.
type Post struct {
	Person     db.PersonID     `db:"person_id"`
	Department db.DepartmentID `db:"department_id"`
	Lead       bool
}

// Preferences are what a person sets for themselves.
type Preferences struct {
	Language    db.Language
	Theme       db.Theme
	StartPage   db.StartPage `db:"start_page"`
	MailNotices bool         `db:"mail_notices"`
	MailDigest  bool         `db:"mail_digest"`
	// DigestClippings adds their departments' new clippings to the morning digest.
	DigestClippings bool `db:"digest_clippings"`
}

// Post finds the person's post in a department.
func (p *Person) Post(department db.DepartmentID) (Post, bool) {
	i := slices.IndexFunc(p.Posts, func(post Post) bool { return post.Department == department })
	if i < 0 {
		return Post{}, false
	}
	return p.Posts[i], true
}

var loginPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._@+-]{0,` + db.Decimal(db.MaxLogin-1) + `}$`)

// SavePerson adds a person, or changes the one with that ID and version. The first post is the home
// department. Like Deactivate, Reactivate and CloseDepartment, it is for db/handover, which sees to the work.
func (tx *Transaction) SavePerson(by access.Actor, p Person) (id db.PersonID, err error) {
	if id, err = tx.writePerson(by, p); err != nil {
		return 0, err
	}
	return id, tx.changed(id)
}

// writePerson leaves the directory behind, so that many can be written before it is read again.
func (tx *Transaction) writePerson(by access.Actor, p Person) (_ db.PersonID, err error) {
	if err := tx.tidy(&p); err != nil {
		return 0, err
	}
	args := db.Args{p.Login, p.Name, p.Reading, p.Email, p.Posts[0].Department, p.Admin, p.Director}
	if p.ID == 0 {
		p.ID, err = db.Insert[db.PersonID](tx.Tx, `INSERT INTO people
			(login, name, reading, email, department_id, admin, director) VALUES (?, ?, ?, ?, ?, ?, ?)`, args...)
	} else {
		err = tx.Versioned(`UPDATE people SET version = version + 1, login = ?, name = ?, reading = ?, email = ?,
			department_id = ?, admin = ?, director = ? WHERE id = ? AND version = ?`, append(args, p.ID, p.Version)...)
	}
	if err != nil {
		return 0, err
	}
	if err := tx.Exec(`DELETE FROM posts WHERE person_id = ?`, p.ID); err != nil {
		return 0, err
	}
	described := p.Login
	for _, post := range p.Posts {
		post.Person = p.ID
		if err := tx.addPost(post); err != nil {
			return 0, err
		}
		described += " " + tx.Department(post.Department).Code + onlyIf(post.Lead, "(lead)")
	}
	described += onlyIf(p.Admin, " (admin)") + onlyIf(p.Director, " (office report)")
	return p.ID, Audit(tx.Tx, by, db.AuditPersonSaved, described)
}

// addPost never takes a lead's mark away.
func (tx *Transaction) addPost(post Post) error {
	return tx.Exec(`INSERT INTO posts (person_id, department_id, lead) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET lead = lead OR excluded.lead`, post.Person, post.Department, post.Lead)
}

// Appoint gives a successor a post, or makes them a lead in one that they have.
func (tx *Transaction) Appoint(by access.Actor, post Post) error {
	if err := tx.addPost(post); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE people SET version = version + 1 WHERE id = ?`, post.Person); err != nil {
		return err
	}
	described := tx.Person(post.Person).Login + " + " + tx.Department(post.Department).Code + onlyIf(post.Lead, "(lead)")
	return tx.audited(by, db.AuditPersonSaved, described, post.Person)
}

func onlyIf(set bool, text string) string {
	if set {
		return text
	}
	return ""
}

func (tx *Transaction) tidy(p *Person) error {
	var nameErr, readingErr, emailErr error
	p.Name, nameErr = db.Line("person.name", p.Name, db.MaxName)
	p.Reading, readingErr = db.OptionalLine("person.reading", p.Reading, db.MaxName)
	p.Email, emailErr = mailAddress(p.Email)
	if err := errors.Join(nameErr, readingErr, emailErr); err != nil {
		return err
	}
	typed := p.Login
	p.Login = strings.TrimSpace(fold.Text(typed))
	if !loginPattern.MatchString(p.Login) {
		return db.Invalid("error.login", typed, db.Decimal(db.MaxLogin))
	}
	inClosed := func(post Post) bool { return !tx.Department(post.Department).Open() }
	if len(p.Posts) == 0 || slices.ContainsFunc(p.Posts, inClosed) {
		return db.Invalid("error.no_department")
	}
	// Either one signs a person in, so neither may be anybody else's login or address.
	for _, name := range []string{p.Login, p.Email} {
		taken, err := db.One[bool](tx.Conn, `SELECT EXISTS (SELECT 1 FROM people
			WHERE (login = ?1 OR email = ?1 AND email <> '') AND id IS NOT ?2)`, name, p.ID)
		if err != nil {
			return err
		}
		if taken {
			return db.Invalid("error.login_taken", name)
		}
	}
	return nil
}

// mailAddress tidies an optional bare address.
func mailAddress(typed string) (string, error) {
	address := strings.TrimSpace(fold.Text(typed))
	if utf8.RuneCountInString(address) < len(address) {
		// It is not just ASCII typed in full width, and folding would change its kana and kanji.
		address = strings.ToLower(strings.TrimSpace(fold.Normal(typed)))
	}
	if address == "" {
		return "", nil
	}
	if parsed, err := mail.ParseAddress(address); err != nil || parsed.Address != address || len(address) > 254 {
		return "", db.Invalid("error.email", typed)
	}
	return address, nil
}

// Deactivate shuts a person out at once.
func (tx *Transaction) Deactivate(by access.Actor, id, successor db.PersonID) error {
	if successor != 0 && (successor == id || !tx.IsActive(successor)) {
		return db.Invalid("error.successor")
	}
	const leave = `UPDATE people SET version = version + 1, active = 0, successor_id = ? WHERE id = ? AND active`
	if err := tx.Versioned(leave, successor, id); err != nil {
		return err
	}
	if err := tx.revoke(id, db.TokenKinds...); err != nil {
		return err
	}
	described := tx.Person(id).Login + onlyIf(successor != 0, " → "+tx.Person(successor).Login)
	return tx.audited(by, db.AuditPersonDeactivated, described, id)
}

// Reactivate lets a person sign in again.
func (tx *Transaction) Reactivate(by access.Actor, id db.PersonID) error {
	err := tx.Versioned(`UPDATE people SET version = version + 1, active = 1, successor_id = NULL
		WHERE id = ? AND NOT active`, id)
	if err != nil {
		return err
	}
	return tx.audited(by, db.AuditPersonReactivated, tx.Person(id).Login, id)
}

// SavePreferences stores the actor's own settings.
func (s *Store) SavePreferences(ctx context.Context, by access.Actor, p Preferences) error {
	return s.Write(ctx, func(tx *Transaction) error {
		err := tx.Exec(`UPDATE people SET language = ?, theme = ?, start_page = ?, mail_notices = ?, mail_digest = ?,
			digest_clippings = ? WHERE id = ?`,
			p.Language, p.Theme, p.StartPage, p.MailNotices, p.MailDigest, p.DigestClippings, by.ID)
		if err != nil {
			return err
		}
		return tx.changed(by.ID)
	})
}
