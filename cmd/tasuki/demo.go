package main

import (
	"fmt"
	"slices"

	"tasuki/db/demo"
	"tasuki/db/org"
)

type demoCommand struct {
	Size string `default:"small" enum:"small,office,large" help:"small, office (100,000 tasks) or large (1,000,000)."`
	Seed uint64 `default:"1" help:"Another seed gives another office; in the small one, another order of news."`
}

func (c *demoCommand) Run(sh *shell) error {
	size := demo.Sizes[c.Size]
	bar := progress(size.Tasks + size.Articles)
	dir, err := demo.Fill(sh, sh.data, size, c.Seed, func(rows int) { _ = bar.Add(rows) })
	_ = bar.Clear()
	if err != nil {
		return err
	}
	sh.say("cli.demo", demo.Password)
	for _, department := range dir.Departments {
		printLogins(sh, department)
	}
	return nil
}

// printLogins prints a few people whose home is the department: its first lead, then members who do not lead it.
func printLogins(sh *shell, department *org.Department) {
	const mostShown = 3
	shown := 0
	for _, person := range slices.Concat(department.Leads[:1], department.Members) {
		post, _ := person.Post(department.ID)
		if person.Home != department.ID || post.Lead && shown > 0 {
			continue
		}
		role := ""
		if person.Admin {
			role = sh.T("person.admin")
		} else if shown == 0 {
			role = sh.T("person.lead")
		}
		fmt.Printf("  %-12s %-6s %s %s\n", person.Login, department.Code, person.Name, role)
		shown++
		if shown == mostShown {
			return
		}
	}
}
