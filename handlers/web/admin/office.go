// Package admin answers the admin's pages.
package admin

import (
	"cmp"
	"time"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/handlers/jobs"
	"tasuki/handlers/respond"
	"tasuki/views/adminpage"
)

// Office answers for the settings that hold for everyone.
type Office struct {
	Org     *org.Store
	Courier *jobs.Courier
}

// OfficeSettings shows the settings that hold for everyone.
func (h *Office) OfficeSettings(x *respond.Exchange) error {
	return x.Page(adminpage.OfficeSettings(x.View, x.Office))
}

// SaveOffice saves those settings, and can send the admin a test mail.
func (h *Office) SaveOffice(x *respond.Exchange) error {
	read := x.Read()
	office := org.Office{
		Version:       read.Number("version"),
		BaseURL:       x.Field("base_url"),
		TimeZone:      x.Field("time_zone"),
		FiscalMonth:   time.Month(read.Number("fiscal_month")),
		DigestHour:    read.Number("digest_hour"),
		RetentionDays: read.Number("retention_days"),
		Mail: org.Mail{
			Host:     x.Field("mail_host"),
			Port:     read.Number("mail_port"),
			Security: respond.Choice(read, "mail_security", db.MailSecurities),
			User:     x.Field("mail_user"),
			Password: x.Field("mail_password"),
			From:     x.Field("mail_from"),

			Tenant:       x.Field("mail_tenant"),
			ClientID:     x.Field("mail_client_id"),
			ClientSecret: x.Field("mail_client_secret"),
		},
	}
	if read.Err != nil {
		return read.Err
	}
	if err := h.Org.SaveOffice(x.Context(), x.By, office); err != nil {
		return err
	}
	return x.SavedAndTested("/admin/settings", func() error { return h.Courier.SendTest(x.Context(), x.View) })
}

const holidaysPage = "/admin/holidays"

// Holidays lists the company's holidays.
func (h *Office) Holidays(x *respond.Exchange) error { return x.Page(adminpage.Holidays(x.View)) }

// AddHolidays adds a closure. Without a year, it is the coming one.
func (h *Office) AddHolidays(x *respond.Exchange) error {
	from, fromErr := forms.ReadDateFrom(x.Field("from"), x.Today)
	through, throughErr := forms.ReadDateFrom(x.Field("through"), cmp.Or(from, x.Today))
	if err := cmp.Or(fromErr, throughErr); err != nil {
		return err
	}
	if err := h.Org.AddHolidays(x.Context(), x.By, from, through, x.Field("name")); err != nil {
		return err
	}
	return x.Saved(holidaysPage)
}

// RemoveHoliday removes one day of a closure.
func (h *Office) RemoveHoliday(x *respond.Exchange) error {
	day, err := forms.ReadDate(x.Field("day"), x.Today)
	if err != nil {
		return err
	}
	if err := x.Confirm("holiday.confirm_remove", x.FullDate(day)); err != nil {
		return err
	}
	if err := h.Org.RemoveHoliday(x.Context(), x.By, day); err != nil {
		return err
	}
	return x.Saved(holidaysPage)
}
