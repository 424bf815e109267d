package news

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
)

// Share is a person's recommendation of an article to a department. It stays there when they move or leave.
type Share struct {
	ID         db.ClippingID
	Department db.DepartmentID `db:"department_id"`
	Person     db.PersonID     `db:"person_id"`
	Line       string
	At         db.Instant
}

// RemovableBy reports whether an actor can take the share off the list: its author and the department's leads can.
func (s *Share) RemovableBy(by access.Actor) bool {
	return s.Person == by.ID || by.Leads(s.Department)
}

// Share puts an article on the list of one of the actor's departments, under their name and with a line if they like.
// The same share a second time is the first.
func (s *Store) Share(
	ctx context.Context, by access.Actor, department db.DepartmentID, article db.ArticleID, line string,
) (id db.ClippingID, err error) {
	if line, err = db.OptionalLine("clippings.line", line, db.MaxTitle); err != nil {
		return 0, err
	}
	if !by.WorksIn(department) {
		return 0, db.ErrNotFound
	}
	err = s.org.Write(ctx, func(tx *org.Transaction) error {
		department := tx.Current(department).ID // it may have closed a moment ago
		story, err := db.One[db.ArticleID](tx.Conn, `SELECT `+storyID+` FROM articles a WHERE a.id = ?`, article)
		if err != nil {
			return err
		}
		id, err = db.Optional[db.ClippingID](tx.Conn, `SELECT id FROM clippings
			WHERE department_id = ? AND story_id = ? AND person_id = ? AND line = ? AND removed_by IS NULL`,
			department, story, by.ID, line)
		if err != nil || id != 0 {
			return err
		}
		signalClippings(tx, department)
		const insert = `INSERT INTO clippings (department_id, story_id, person_id, line, article_id, at)
			VALUES (?, ?, ?, ?, ?, ?)`
		id, err = db.Insert[db.ClippingID](tx.Tx, insert, department, story, by.ID, line, article, tx.At())
		return err
	})
	return id, err
}

// SetShareRemoved takes a share off its list, or lets whoever did so bring it back.
func (s *Store) SetShareRemoved(ctx context.Context, by access.Actor, id db.ClippingID, removed bool) error {
	return s.org.Write(ctx, func(tx *org.Transaction) error {
		share, err := db.One[Share](tx.Conn, `SELECT id, department_id, person_id FROM clippings
			WHERE id = ? AND person_id IS NOT NULL AND (removed_by IS NULL OR removed_by = ?)`, id, by.ID)
		switch {
		case err != nil:
			return err
		case !by.WorksIn(share.Department):
			return db.ErrNotFound
		case !share.RemovableBy(by):
			return db.ErrForbidden
		}
		signalClippings(tx, share.Department)
		return tx.Exec(`UPDATE clippings SET removed_by = iif(?, ?, NULL) WHERE id = ?`, removed, by.ID, id)
	})
}

func signalClippings(tx *org.Transaction, department db.DepartmentID) {
	tx.Stale(db.KeyClippings(department), tx.Holders(access.Members(department))...)
}

// HandOver gives a closing department's clippings and watch words to its successor. Every word goes along, even if
// the two have more than MaxWatchWords between them.
func HandOver(tx *org.Transaction, closing, successor db.DepartmentID) error {
	for _, table := range []string{"watch_words", "clippings"} {
		err := tx.Exec(`UPDATE OR IGNORE `+table+` SET department_id = ? WHERE department_id = ?`, successor, closing)
		if err != nil {
			return err
		}
		// The successor has these already.
		if err := tx.Exec(`DELETE FROM `+table+` WHERE department_id = ?`, closing); err != nil {
			return err
		}
	}
	signalClippings(tx, successor)
	tx.Stale(db.KeyClippings(closing), tx.Holders(access.Members(successor))...)
	return nil
}
