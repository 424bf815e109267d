package forms_test

import (
	"slices"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/org"
)

func addDepartment(t *testing.T, o *Office, code, name string) db.DepartmentID {
	t.Helper()
	return Get(o.Org.SaveDepartment(o.Ctx, access.Operator, org.Department{Code: code, Name: name})).Must(t)
}

func TestEveryReadyFormCanBePublishedAsItIs(t *testing.T) {
	o := New(t)
	addDepartment(t, o, "ACC", "経理部")
	for _, language := range db.Languages {
		for _, ready := range forms.ReadyForms {
			form := ready.Form(o.Dir(), GA, language)
			Equal(t, o.SaveForm(t, form).Design, form.Design)
		}
	}
}

func TestAReadyStepGoesToTheOneDepartmentWhoseNameSuitsIt(t *testing.T) {
	o := New(t)
	departments := func() (ids []db.DepartmentID) {
		for _, step := range forms.ReadyNewHire.Form(o.Dir(), HR, db.Japanese).Steps {
			ids = append(ids, step.Department)
		}
		return ids
	}
	addDepartment(t, o, "AUD", "AUDIT")
	Equal(t, departments(), []db.DepartmentID{IT, 0, HR})
	accounts := addDepartment(t, o, "ACC", "財務経理課")
	Equal(t, departments(), []db.DepartmentID{IT, accounts, HR})
	addDepartment(t, o, "PLAN", "IT企画室")
	Equal(t, departments(), []db.DepartmentID{0, accounts, HR})
}

func TestOnlyPayrollIsShownANewHiresSalary(t *testing.T) {
	for _, step := range forms.ReadyNewHire.Form(New(t).Dir(), HR, db.Japanese).Steps {
		Equal(t, slices.Contains(step.Shows, "salary"), step.Key == "payroll")
	}
}
