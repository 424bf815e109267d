package main

import (
	"bufio"
	"cmp"
	"os"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/handlers/sheet"
)

type userCommand struct {
	Add      userAddCommand      `cmd:"" help:"Add a person."`
	Password userPasswordCommand `cmd:"" help:"Reset a person's password, which signs them out everywhere."`
	Import   userImportCommand   `cmd:"" help:"Add the people of a sheet, and apply its changes to the others."`
	Export   userExportCommand   `cmd:"" help:"Write the people as xlsx or CSV."`
}

// readPassword takes the first line of standard input, which keeps the password out of the list of processes.
func readPassword() (string, error) {
	input := bufio.NewScanner(os.Stdin)
	input.Scan()
	if input.Text() == "" {
		return "", cmp.Or(input.Err(), db.Invalid("error.no_password"))
	}
	return input.Text(), nil
}

type userAddCommand struct {
	Login         string `arg:""`
	Name          string `required:"" help:"Their name."`
	Dept          string `required:"" placeholder:"CODE" help:"Their home department."`
	Reading       string `help:"Their name's reading (ふりがな)."`
	Email         string `help:"Their mail address."`
	Admin         bool   `help:"Make them an admin."`
	Lead          bool   `help:"Make them a lead of their department."`
	PasswordStdin bool   `help:"${password_stdin_help}"`
}

func (c *userAddCommand) Run(sh *shell) (err error) {
	var password string
	if c.PasswordStdin {
		if password, err = readPassword(); err != nil {
			return err
		}
	}
	s, dir, err := sh.office()
	if err != nil {
		return err
	}
	department, err := dir.DepartmentByCode(c.Dept)
	if err != nil {
		return err
	}
	person := org.Person{
		Login: c.Login, Name: c.Name, Reading: c.Reading, Email: c.Email, Admin: c.Admin,
		Posts: []org.Post{{Department: department.ID, Lead: c.Lead}},
	}
	posting := handover.Posting{Person: person, Password: password}
	if _, _, err := s.Handover.SavePerson(sh, access.Operator, posting, handover.Given); err != nil {
		return err
	}
	sh.say("cli.added", c.Login)
	return nil
}

type userPasswordCommand struct {
	Login         string `arg:""`
	PasswordStdin bool   `required:"" help:"Read the password from standard input."`
}

func (c *userPasswordCommand) Run(sh *shell) error {
	s, dir, err := sh.office()
	if err != nil {
		return err
	}
	person, err := dir.PersonByLogin(c.Login)
	if err != nil {
		return err
	}
	password, err := readPassword()
	if err != nil {
		return err
	}
	if err := s.Org.SetPassword(sh, access.Operator, person.ID, password); err != nil {
		return err
	}
	sh.say("form.saved")
	return nil
}

type userImportCommand struct{ rosterImport }

func (c *userImportCommand) Run(sh *shell) error { return c.run(sh, sheet.People) }

type userExportCommand struct{ rosterExport }

func (c *userExportCommand) Run(sh *shell) error { return c.run(sh, sheet.People) }
