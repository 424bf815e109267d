package simulation_test

import "tasuki/db/tasks"

// An action is something that can happen in an office.
type action struct {
	name   string
	weight int
	// plan makes its choices, and changes nothing. It gives nil where the action is not possible now.
	plan func(*simulation) *step
}

func (a action) String() string { return a.name }

var actions = []action{
	verb(tasks.Submit, 14),
	verb(tasks.Approve, 12),
	verb(tasks.Accept, 16),
	verb(tasks.Start, 2),
	verb(tasks.Hold, 5),
	verb(tasks.Finish, 6),
	verb(tasks.SendBack, 5),
	verb(tasks.Resubmit, 6),
	verb(tasks.Decline, 6),
	verb(tasks.Forward, 4),
	verb(tasks.Nudge, 4),
	verb(tasks.Withdraw, 5),
	verb(tasks.Reopen, 9),
	verb(tasks.Delete, 2),
	verb(tasks.Restore, 3),

	{"add a task", 3, addTask},
	{"draft a request", 5, draftRequest},
	{"fill in a form", 10, fillInForm},
	{"file for a colleague", 3, fileForColleague},
	{"ask for a subtask by a form", 2, subtaskByForm},
	{"change an answer", 12, changeAnswer},
	{"pick another approver", 5, pickAnotherApprover},
	{"attach or remove a file", 3, changeFiles},
	{"readdress a draft", 4, readdress},
	{"add a subtask", 3, addOwnSubtask},
	{"ask for a subtask", 6, askForSubtask},
	{"draft a subtask", 2, draftSubtask},
	{"edit", 5, editAnyField},
	{"reassign", 4, reassign},
	{"change the parent", 3, changeParent},
	{"drag", 3, drag},
	{"bulk", 4, bulk},
	{"comment", 2, comment},
	{"write a note", 3, writeNote},
	{"watch", 2, watch},

	{"send a collection", 3, sendCollection},
	{"answer a copy", 5, answerCopy},
	{"add recipients", 2, addRecipients},
	{"remind recipients", 2, remindRecipients},
	{"close a collection", 2, closeCollection},
	{"change the handouts", 2, changeHandouts},

	{"save a form", 4, saveForm},
	{"save a recurrence", 2, saveRecurrence},
	{"publish a procedure", 2, publishProcedure},
	{"schedule a procedure", 2, scheduleProcedure},
	{"schedule a collection", 2, scheduleCollection},
	{"remove or restore a pattern", 2, togglePattern},
	{"configure a department", 2, configureDepartment},

	{"import a sheet", 2, importSheet},
	{"import a later copy", 2, importLaterCopy},
	{"undo an import", 2, undoImport},

	{"go away", 7, goAway},
	{"end an absence", 2, endAbsence},

	{"hire", 2, hire},
	{"leave", 6, leave},
	{"return", 3, comeBack},
	{"transfer", 3, transfer},
	{"add or drop a post", 2, changeFurtherPost},
	{"change a lead", 2, changeLead},
	{"open a department", 3, openDepartment},
	{"rename a department", 1, renameDepartment},
	{"close a department", 2, closeDepartment},
	{"change the holidays", 1, changeHolidays},
	{"let time pass", 5, letTimePass},
	{"confirm a leap of the clock", 1, confirmLeap},
}
