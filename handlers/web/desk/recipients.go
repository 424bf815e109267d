package desk

import (
	"slices"

	"tasuki/db"
	"tasuki/db/routines"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// RecipientsForm asks whom else a collection is to go to.
func (h *Collections) RecipientsForm(x *respond.Exchange) error {
	c, err := h.collection(x)
	if err != nil {
		return err
	}
	if err := c.CheckCollector(x.By); err != nil {
		return err
	}
	return x.Page(deskpage.MoreRecipients(x.View, c))
}

// AddRecipients sends a collection to more recipients.
func (h *Collections) AddRecipients(x *respond.Exchange) error {
	c, err := h.collection(x)
	if err != nil {
		return err
	}
	to, err := chosenRecipients(x, c.Department)
	if err != nil {
		return err
	}
	if err := h.Routines.AddRecipients(x.Context(), x.By, c.ID, to, consentOf(x)); err != nil {
		return err
	}
	return x.Done(link.Collection(c.ID), "collection.sent")
}

// chosenRecipients reads whom a department asks. Without scripts every list shows, so ticks in one that was
// not chosen are refused, and not dropped.
func chosenRecipients(x *respond.Exchange, asker db.DepartmentID) (to routines.Recipients, err error) {
	whom, err := db.OneOf(deskpage.Whoms, x.Field("whom"))
	departments, staffs := tickedIDs[db.DepartmentID](x, "departments"), tickedIDs[db.DepartmentID](x, "staffs")
	to = routines.Recipients{
		Departments: departments, People: tickedIDs[db.PersonID](x, "people"), Everyone: whom == deskpage.Everyone,
	}
	for _, id := range staffs {
		for _, member := range x.Current(id).Members {
			to.People = append(to.People, member.ID)
		}
	}
	if len(to.Departments) > 0 && whom != deskpage.SomeDepartments || len(to.People) > 0 && whom != deskpage.SomePeople {
		err = db.Invalid("error.stray_recipients")
	}
	if whom == deskpage.OtherDepartments {
		for _, department := range x.OpenDepartments() {
			if department.ID != asker && department.CheckTakesWork() == nil {
				to.Departments = append(to.Departments, department.ID)
			}
		}
	}
	return to, db.AtField(routines.FieldRecipients, "", err)
}

func tickedIDs[ID ~int64](x *respond.Exchange, name string) (ids []ID) {
	for _, value := range x.R.Form[name] {
		ids = append(ids, db.ReadID[ID](value))
	}
	return slices.DeleteFunc(ids, func(id ID) bool { return id == 0 })
}
