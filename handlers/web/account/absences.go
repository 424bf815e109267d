package account

import (
	"cmp"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/handlers/respond"
	"tasuki/views/accountpage"
	"tasuki/views/link"
)

// Absences answers for the days on which the reader, or somebody whom they lead, is away.
type Absences struct {
	Handover *handover.Store
}

func absentee(x *respond.Exchange) (*org.Person, error) {
	person := x.Directory.Person(respond.ID[db.PersonID](x, "id"))
	if !person.Active {
		return nil, db.ErrNotFound
	}
	if !org.MayArrangeFor(x.By, person) {
		return nil, db.ErrForbidden
	}
	return person, nil
}

func absenceID(x *respond.Exchange) db.AbsenceID {
	return link.Read[db.AbsenceID](x.Field(link.AbsenceField))
}

// Absence shows a person's absences with the form for one of them or for another, and those of their colleagues.
func (h *Absences) Absence(x *respond.Exchange) error {
	person, err := absentee(x)
	if err != nil {
		return err
	}
	return x.Page(accountpage.Absence(x.View, person, person.AbsenceByID(absenceID(x))))
}

// Save adds an absence, or changes one.
func (h *Absences) Save(x *respond.Exchange) error {
	read := x.Read()
	deputy := db.PersonID(read.Number("deputy"))
	from, fromErr := forms.ReadDate(x.Field("from"), x.Today)
	through, throughErr := forms.ReadDate(x.Field("through"), x.Today)
	if err := cmp.Or(fromErr, throughErr, read.Err); err != nil {
		return err
	}
	if from == 0 {
		return db.Required("absence.from")
	}
	return h.save(x, org.Absence{From: from, Through: through, Deputy: deputy}, "form.saved")
}

// CallOff ends a person's absence, or takes back one that has not begun.
func (h *Absences) CallOff(x *respond.Exchange) error {
	return h.save(x, org.Absence{}, "absence.called_off")
}

func (h *Absences) save(x *respond.Exchange, absence org.Absence, result db.MessageKey) error {
	person, personErr := absentee(x)
	version, versionErr := x.Version()
	if err := cmp.Or(personErr, versionErr); err != nil {
		return err
	}
	absence.ID, absence.Person, absence.Version = absenceID(x), person.ID, version
	if err := h.Handover.SaveAbsence(x.Context(), x.By, absence); err != nil {
		return err
	}
	return x.Done(link.Absence(person.ID), result)
}
