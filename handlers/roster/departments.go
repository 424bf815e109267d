package roster

import (
	"cmp"

	"tasuki/db"
	"tasuki/db/org"
)

// departments finds those that a roster names, and gathers the ones that the office lacks.
type departments struct {
	dir *org.Directory
	// codes are those that have been chosen for new ones, by name.
	codes map[string]string
	added []org.Department
	ids   map[string]db.DepartmentID // of the added ones, by key
	// serial is the number in the last code that was proposed.
	serial int
}

// find gives zero for no name, and a negative ID for a department that is to be added.
func (d *departments) find(name string) db.DepartmentID {
	id, known := d.dir.FindDepartment(name)
	if known || name == "" {
		return id
	}
	key := org.DepartmentKey(name)
	if d.ids[key] == 0 {
		d.ids[key] = db.DepartmentID(-len(d.added) - 1)
		d.added = append(d.added, org.Department{ID: d.ids[key], Name: name, Code: cmp.Or(d.codes[name], d.freeCode())})
	}
	return d.ids[key]
}

// freeCode proposes D1, D2 and so on, since a name in kanji suggests no code.
func (d *departments) freeCode() string {
	for {
		d.serial++
		code := "D" + db.Decimal(d.serial)
		if _, taken := d.dir.FindDepartment(code); !taken {
			return code
		}
	}
}
