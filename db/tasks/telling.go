package tasks

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// record adds an event to the history. A draft has none, or its receiver would read what was struck from it.
func (w Work) record(before, after *Task, event activity.Event) error {
	if event.Kind != db.EventDetached && !event.IsNote() {
		if err := addNote(w.Tx, after.ID, event.Text); err != nil {
			return err
		}
	}
	if event.Kind == "" || after.IsDraft() {
		return nil
	}
	event.Task = after.ID
	if event.Kind != db.EventDerived && event.Kind != db.EventAnswered {
		event.Actor = w.By.ID
	}
	if event.Kind == db.EventImported {
		_, err := activity.Log(w.Tx, event) // a sheet tells of what happened elsewhere, which is no news
		return err
	}
	reach := activity.Reach{
		Readership: after.Readership(event.Circle), Cause: w.By.ID, Bundle: w.bundle,
		Involved: slices.Concat(before.involved(), after.involved()), Mentioned: w.mentionedBy(before, after, event),
	}
	if event.Kind == db.EventHandedOver || event.Kind == db.EventLapsed {
		reach.Cause = 0 // the admin saw only figures, and is told of their own work like anybody
	}
	rescheduled := after.IsStep() && before.WantedBy != after.WantedBy
	if w.handsOn(&before.Row, &after.Row, event.Kind) || rescheduled {
		reach.Turn = after.Holders(w.Directory)
	}
	// Those who cover for somebody hear all that the absent person would.
	reach.Turn = slices.Concat(reach.Turn, before.Covering(w.Directory), after.Covering(w.Directory))
	// What passes between a requester and their approver is no department's news.
	withApprover := after.Number == "" || after.Status == approval || before.Status == approval && after.Status != inbox
	if after.IsRequest() && !after.Confidential && !withApprover {
		reach.Chats = slices.Compact(chatsFor(&after.Row, event.Kind))
	}
	hush(&reach, &before.Row, &after.Row, event.Kind)
	return activity.Record(w.Transaction, event, reach)
}

// handsOn reports whether those whose turn it is should be told so.
func (w Work) handsOn(before, after *Row, kind db.EventKind) bool {
	// Making a task confidential leaves its department's turn to the leads, who may not have heard of it.
	// Lifting that shares the turn among people who cannot have.
	narrowed := after.Confidential && !before.Confidential && after.Status.Accepted()
	widened := before.Confidential && !after.Confidential
	regrouped := (narrowed || widened) && after.Turn == access.Members(after.Department)
	if after.Turn == before.Turn && !regrouped && kind != db.EventNudged && kind != db.EventResumed {
		return false
	}
	// Somebody who leaves work with their own department has handed it to nobody.
	holdsIt := w.By.Holds(after.Turn) && w.By.Sees(after.Audience())
	keepsIt := holdsIt && after.Status.Accepted() && !unattended(kind)
	return !keepsIt
}

// unattended reports whether an event follows from a change to something else, so that
// its cause may never have looked at the task.
func unattended(kind db.EventKind) bool {
	return kind == db.EventDerived || kind == db.EventRevived || kind == db.EventHandedOver || kind == db.EventResumed
}

// mentionedBy lists those whom a comment or a reason names, and those whom the details name for the first time.
func (w Work) mentionedBy(before, after *Task, event activity.Event) (people []db.PersonID) {
	if event.Kind != db.EventAttached && event.Kind != db.EventDetached {
		people = w.Mentioned(event.Text)
	}
	switch {
	case after.IsCopy(): // its details are its collection's, which has told them
	case before.IsDraft(), before.Undelivered() && !after.Undelivered():
		return append(people, w.Mentioned(after.Body)...)
	case before.Body != after.Body:
		return append(people, w.newlyMentioned(before.Body, after.Body)...)
	}
	return people
}

func (w Work) newlyMentioned(earlier, text string) []db.PersonID {
	already := w.Mentioned(earlier)
	return slices.DeleteFunc(w.Mentioned(text), func(id db.PersonID) bool { return slices.Contains(already, id) })
}

// Remind tells people that tasks are their turn, where the office has changed and the tasks have not.
// The Work must be Bundled.
func (w Work) Remind(ids []db.TaskID, people []db.PersonID) {
	listed := ids[:min(len(ids), activity.MaxBundled)]
	for _, person := range people {
		for _, id := range listed {
			w.bundle.Add(person, activity.Event{Task: id})
		}
	}
}

// chatsFor names the departments for whose chat a step of a request is news: the side that did not take it,
// or both where either might have.
func chatsFor(t *Row, kind db.EventKind) []db.DepartmentID {
	switch {
	case kind == db.EventForwarded, kind == db.EventReopened:
		return []db.DepartmentID{t.Department, t.Asker}
	case slices.Contains([]db.EventKind{db.EventSubmitted, db.EventResubmitted, db.EventNudged, db.EventWithdrawn}, kind),
		kind == db.EventApproved, kind == db.EventFiled:
		return []db.DepartmentID{t.Department}
	case slices.Contains([]db.EventKind{db.EventAccepted, db.EventSentBack, db.EventDeclined, db.EventFinished}, kind),
		kind == db.EventDerived && t.Status == done:
		return []db.DepartmentID{t.Asker}
	}
	return nil
}
