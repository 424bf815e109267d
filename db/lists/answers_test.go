package lists_test

import (
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/lists"
)

func TestAnswersAreTalliedForTheTasksGiven(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, Purchase())
	ids := []db.TaskID{
		o.Fill(t, Seller, form.ID, "item", "ペン"),
		o.Fill(t, Seller, form.ID, "item", "あみだな", "amount", "100.1", "to", "自宅", "address", "東京"),
		o.Fill(t, Seller, form.ID, "item", "イス", "amount", "20.2", "to", "会社"),
	}
	o.Fill(t, Seller, form.ID, "item", "机", "amount", "7", "to", "会社")
	form.Questions[2].Choices = []string{"倉庫", "会社"}
	form.Questions = form.Questions[:3]
	form = o.SaveForm(t, form)
	c := o.DB.Read(o.Ctx)

	tallies := Get(lists.TallyOn(c, &form, ids, db.KindNumber, db.KindChoice)).Must(t)
	Equal(t, tallies[0].Total.String(), "120.3")
	Equal(t, tallies[1].Counts, []lists.ChoiceCount{{"倉庫", 0}, {"会社", 1}, {"自宅", 1}})
	Equal(t, Get(lists.AnswersOn(c, ids)).Must(t)[ids[2]], forms.Answers{"item": "イス", "amount": "20.2", "to": "会社"})
	Equal(t, len(Get(lists.ColumnsOn(c, &form, ids)).Must(t)), 4)
	Equal(t, len(Get(lists.ColumnsOn(c, &form, ids[2:])).Must(t)), 3)

	sorted := func(key forms.Key, descending bool) []db.TaskID {
		return Get(lists.SortOn(c, form.ID, form.Questions.Find(key), descending, ids)).Must(t)
	}
	Equal(t, sorted("item", false), []db.TaskID{ids[1], ids[2], ids[0]})
	Equal(t, sorted("amount", false), []db.TaskID{ids[2], ids[1], ids[0]})
	Equal(t, sorted("amount", true), []db.TaskID{ids[1], ids[2], ids[0]})
}
