package tasks

import (
	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// AskerIn is who reads a copy on the asking side. Nobody else there sees a department's confidential copy,
// so one whose author has left passes to a lead.
func (r *Row) AskerIn(dir *org.Directory) db.PersonID {
	if !r.Confidential || r.IsPersonal() {
		return r.Creator
	}
	return r.authorOrLead(dir)
}

func (r *Row) authorOrLead(dir *org.Directory) db.PersonID {
	if dir.IsActive(r.Creator) || !dir.Held(access.Leads(r.Asker)) {
		return r.Creator
	}
	return dir.Holders(access.Leads(r.Asker))[0]
}

// passCollection has a leaver's collection, with all its copies, go to the lead who gets its confidential ones.
// So one person always has the whole tally, wherever they move and whoever becomes a lead later.
func (w Work) passCollection(t *Task) error {
	heir := t.authorOrLead(w.Directory)
	if heir == t.Creator {
		return nil
	}
	secret := CopiesOf(t.ID).And(access.Numbered).And(`(t.confidential OR ?)`, t.Confidential)
	needed, err := db.One[bool](w.Conn, `SELECT EXISTS (SELECT 1 FROM tasks t WHERE `+secret.SQL+`)`, secret.Args...)
	if err != nil || !needed {
		return err
	}
	t.Creator = heir
	left := CopiesOf(t.ID).And(`t.creator_id <> ?`, heir)
	return w.changeChildren(left, func(_ Work, each *Task) (activity.Event, error) {
		each.Creator = heir
		newReader := each.Confidential && !each.IsPersonal()
		newTurn := each.TurnIn(w.Directory) != each.Turn && heir != w.By.ID
		if !newReader && !newTurn {
			return activity.Event{}, nil
		}
		return activity.Event{Kind: db.EventHandedOver}, nil
	})
}

// settleCopy follows those who have left. A leaver's own copy is excused, never handed on.
func (w Work) settleCopy(t *Task) {
	if t.IsCopy() {
		t.Creator = t.AskerIn(w.Directory)
	}
	if t.IsPersonal() && t.underWay() && !w.IsActive(t.Assignee) {
		t.Excuse()
	}
}
