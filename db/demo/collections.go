package demo

import (
	"context"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// Stocktake is a collection that has yet to be given its date and its recipients.
func Stocktake() routines.Collection {
	return routines.Collection{
		Title: "下期の備品棚卸し",
		Body:  "部署で保有している PC・モニター・プリンターの台数を、備品台帳と照らし合わせてご回答ください。",
		Questions: forms.Questions{
			{Key: "count", Label: "保有台数", Kind: db.KindNumber, Unit: "台", Required: true},
			{Key: "disposed", Label: "廃棄予定", Kind: db.KindNumber, Unit: "台"},
			{Key: "gap", Label: "台帳との差異", Kind: db.KindChoice, Choices: []string{"なし", "あり"}, Required: true},
			{Key: "remarks", Label: "備考", Kind: db.KindText},
		},
	}
}

var stocktakeAnswers = []tasks.Fields{
	{"answer.count": "14", "answer.disposed": "3", "answer.gap": "あり", "answer.remarks": "ノート PC 1 台が所在不明です"},
	{"answer.count": "31", "answer.disposed": "8", "answer.gap": "なし", "answer.remarks": "廃棄予定の 8 台は来月に回収します"},
	{"answer.count": "6", "answer.disposed": "0", "answer.gap": "なし"},
}

// stocktake has the first department ask all the others, of which every second one has answered.
func (f *filler) stocktake(ctx context.Context) error {
	asker, c := f.dir.Departments[0].Leads[0].Actor, Stocktake()
	c.WantedBy = f.dir.Calendar.AddBusinessDays(f.dir.Today(f.now), 8).String()
	asked := f.dir.Departments[1:]
	for _, department := range asked {
		c.Departments = append(c.Departments, department.ID)
	}
	id, err := f.Routines.Collect(ctx, asker, c, tasks.Confirmed)
	if err != nil {
		return err
	}
	sent, err := f.Lists.Collection(ctx, f.dir, asker, id)
	for i := 0; i < len(asked) && err == nil; i += 2 {
		answer := tasks.Step{Verb: tasks.Finish, Fields: stocktakeAnswers[i/2%len(stocktakeAnswers)]}
		err = f.Stores.Tasks.Perform(ctx, asked[i].Leads[0].Actor, tasks.Ref{ID: sent.Outstanding[i], Version: 1}, answer)
	}
	return err
}
