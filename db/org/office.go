package org

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/workday"
)

// Office is the settings that hold for everyone.
type Office struct {
	Version int
	// BaseURL is the address that colleagues use. Links in mail and chat start with it.
	BaseURL       string     `db:"base_url"`
	TimeZone      string     `db:"time_zone"`
	FiscalMonth   time.Month `db:"fiscal_month"`
	DigestHour    int        `db:"digest_hour"`
	RetentionDays int        `db:"retention_days"`
	CookieKey     []byte     `db:"cookie_key"`
	Mail
	// MailPause is why no mail is sent until an admin saves the settings or retries, if that is so.
	MailPause db.JSON[db.Message] `db:"mail_pause"`
}

const officeColumns = `version, base_url, time_zone, fiscal_month, digest_hour, retention_days, cookie_key,
	mail_host, mail_port, mail_security, mail_user, mail_password, mail_from,
	mail_tenant, mail_client_id, mail_client_secret, mail_pause`

// Holiday is a day on which the company is closed.
type Holiday struct {
	Day  workday.Date
	Name string
}

// SaveOffice stores the settings, given their version. An empty mail password or client secret keeps
// the old one for as long as the host stays the same. Mail that was paused is tried again.
func (s *Store) SaveOffice(ctx context.Context, by access.Actor, o Office) error {
	return s.Administer(ctx, by, func(tx *Transaction) error { return tx.saveOffice(by, o) })
}

func (tx *Transaction) saveOffice(by access.Actor, o Office) error {
	if err := o.tidy(); err != nil {
		return err
	}
	if err := o.keepSecrets(tx.Office.Mail); err != nil {
		return err
	}
	err := tx.Versioned(`UPDATE office SET version = version + 1, base_url = ?, time_zone = ?, fiscal_month = ?,
		digest_hour = ?, retention_days = ?, mail_host = ?, mail_port = ?, mail_security = ?, mail_user = ?,
		mail_password = ?, mail_from = ?, mail_tenant = ?, mail_client_id = ?, mail_client_secret = ?,
		mail_pause = NULL WHERE version = ?`,
		o.BaseURL, o.TimeZone, o.FiscalMonth, o.DigestHour, o.RetentionDays,
		o.Host, o.Port, o.Security, o.User, o.Password, o.From, o.Tenant, o.ClientID, o.ClientSecret, o.Version)
	if err != nil {
		return err
	}
	return tx.audited(by, db.AuditSettingsSaved, o.BaseURL+" "+o.Host)
}

func (o *Office) tidy() error {
	var baseErr error
	o.BaseURL, baseErr = baseURL(o.BaseURL)
	if _, err := time.LoadLocation(o.TimeZone); err != nil || o.TimeZone == "" || o.TimeZone == "Local" {
		return db.Invalid("error.time_zone", o.TimeZone)
	}
	return errors.Join(baseErr, o.Mail.tidy(),
		db.Between("office.fiscal_month", o.FiscalMonth, time.January, time.December),
		db.Between("office.digest_hour", o.DigestHour, 0, 23),
		db.Between("office.retention", o.RetentionDays, 7, 36500))
}

func baseURL(typed string) (string, error) {
	address, err := WebAddress("office.base_url", typed)
	address = strings.TrimRight(address, "/")
	if err == nil && (strings.Count(address, "/") > 2 || strings.ContainsAny(address, "?#@")) {
		return "", db.Invalid("error.base_url")
	}
	return address, err
}

// WebAddress tidies an optional http or https address.
func WebAddress(label db.MessageKey, typed string) (string, error) {
	address, err := db.OptionalLine(label, typed, db.MaxAddress)
	if err != nil || address == "" {
		return "", err
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", &db.Error{Fault: db.FaultInvalid, Message: db.Message{Key: "error.web_address", Subject: label}}
	}
	return parsed.String(), nil
}

// SetUp makes the first admin, with their department, and records the office's address.
// It returns ErrNotFound once there is an admin.
func (s *Store) SetUp(
	ctx context.Context, address string, department Department, admin Person, password string,
) (id db.PersonID, err error) {
	hash, err := s.Hash(password)
	if err != nil {
		return 0, err
	}
	err = s.Write(ctx, func(tx *Transaction) (err error) {
		if tx.HasAdmin() {
			return db.ErrNotFound
		}
		office := tx.Office
		office.BaseURL = address
		if err := tx.saveOffice(access.Operator, office); err != nil {
			return err
		}
		if known, unknown := tx.DepartmentByCode(department.Code); unknown == nil {
			department.ID = known.ID
		} else if department.ID, err = tx.SaveDepartment(access.Operator, department); err != nil {
			return err
		}
		// Only a marked lead approves. A department that has people already is theirs to lead.
		founds := len(tx.Department(department.ID).Members) == 0
		admin.Admin, admin.Posts = true, []Post{{Department: department.ID, Lead: founds}}
		if id, err = tx.SavePerson(access.Operator, admin); err != nil {
			return err
		}
		return tx.SetPassword(access.Operator, id, hash)
	})
	return id, err
}

// maxHolidayRun bounds one closure, and so a slip in its year.
const maxHolidayRun = 60

// AddHolidays closes the company from one date through another.
func (s *Store) AddHolidays(ctx context.Context, by access.Actor, from, through workday.Date, name string) (err error) {
	if name, err = db.Line("holiday.name", name, db.MaxName); err != nil {
		return err
	}
	through = cmp.Or(through, from)
	if from == 0 || through < from || through >= from.AddDays(maxHolidayRun) {
		return db.Invalid("error.holiday_range", db.Decimal(maxHolidayRun))
	}
	return s.Administer(ctx, by, func(tx *Transaction) error {
		for day := from; day <= through; day = day.AddDays(1) {
			if err := tx.Exec(`REPLACE INTO holidays (day, name) VALUES (?, ?)`, day, name); err != nil {
				return err
			}
		}
		return tx.audited(by, db.AuditHolidaysChanged, "+ "+from.String()+" "+through.String())
	})
}

// RemoveHoliday makes a company holiday an ordinary day again.
func (s *Store) RemoveHoliday(ctx context.Context, by access.Actor, day workday.Date) error {
	return s.Administer(ctx, by, func(tx *Transaction) error {
		if err := tx.Exec(`DELETE FROM holidays WHERE day = ?`, day); err != nil {
			return err
		}
		return tx.audited(by, db.AuditHolidaysChanged, "- "+day.String())
	})
}
