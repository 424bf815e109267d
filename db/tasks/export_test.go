package tasks

import (
	"slices"
	"testing"

	"tasuki/db"
)

// AddLocation gives the test the field that docs/architecture.md adds as its example.
func AddLocation(t *testing.T) {
	table, query := fieldTable, selectTasks
	t.Cleanup(func() { fieldTable, selectTasks = table, query })
	fieldTable = append(slices.Clip(table), &Field{
		Name: "location", Kind: db.KindLine, Limit: db.MaxName, Property: true, editors: eitherSide,
		kept: asOther("location"),
	})
	selectTasks = selectWith(fieldTable)
}
