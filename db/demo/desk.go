package demo

import (
	"context"

	"tasuki/db"
	"tasuki/db/tasks"
)

// desk adds a request that general affairs has talked over in an internal note, and then held until a date.
func (f *filler) desk(ctx context.Context) error {
	store, affairs := f.Stores.Tasks, f.dir.Departments[0]
	clerk, asker := affairs.Leads[0].Actor, f.dir.Departments[1].Leads[0].Actor
	id, err := store.Draft(ctx, asker, tasks.New{Department: affairs.ID, Fields: tasks.Fields{
		db.FieldTitle: "展示会用のモニター 2 台の手配", db.FieldBody: "デモに使います。27 インチ以上を希望します。",
	}})
	if err != nil {
		return err
	}
	if err := store.Perform(ctx, asker, tasks.Ref{ID: id, Version: 1}, tasks.Step{Verb: tasks.Submit}); err != nil {
		return err
	}
	if err := store.Perform(ctx, clerk, tasks.Ref{ID: id, Version: 2}, tasks.Step{Verb: tasks.Accept}); err != nil {
		return err
	}
	if _, err := store.Note(ctx, clerk, id, "倉庫に予備が 1 台あります。購入は 1 台で足りるかもしれません。"); err != nil {
		return err
	}
	return store.Perform(ctx, clerk, tasks.Ref{ID: id, Version: 3}, tasks.Step{
		Verb: tasks.Hold, Reason: "メーカーの入荷を待っています。", Until: f.dir.Calendar.AddBusinessDays(f.dir.Today(f.now), 10),
	})
}
