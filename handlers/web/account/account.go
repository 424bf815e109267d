// Package account answers the pages of a person's own settings.
package account

import (
	"slices"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/handlers/respond"
	"tasuki/views/accountpage"
	"tasuki/views/i18n"
)

// Account answers for a person's own settings.
type Account struct {
	Org *org.Store
}

// Settings shows the reader's own settings.
func (h *Account) Settings(x *respond.Exchange) error {
	hasPassword, err := h.Org.HasPassword(x.Context(), x.By.ID)
	if err != nil {
		return err
	}
	tokens, err := h.Org.APITokens(x.Context(), x.By)
	if err != nil {
		return err
	}
	return x.Page(accountpage.Settings(x.View, hasPassword, tokens))
}

// SavePreferences saves the reader's own settings.
func (h *Account) SavePreferences(x *respond.Exchange) error {
	read := x.Read()
	preferences := org.Preferences{
		Language:    respond.Choice(read, "language", append([]db.Language{""}, db.Languages...)),
		Theme:       respond.Choice(read, "theme", db.Themes),
		StartPage:   respond.Choice(read, "start_page", db.StartPages),
		MailNotices: read.Switch("mail_notices"), MailDigest: read.Switch("mail_digest"),
		DigestClippings: read.Switch("digest_clippings"),
	}
	if read.Err != nil {
		return read.Err
	}
	if err := h.Org.SavePreferences(x.Context(), x.By, preferences); err != nil {
		return err
	}
	x.Printer = i18n.Choose(preferences.Language, x.R.Header.Get("Accept-Language"))
	return x.Saved("/settings")
}

// IssueToken makes an API token, and shows it this once.
func (h *Account) IssueToken(x *respond.Exchange) (err error) {
	if x.Toast.Secret, err = h.Org.IssueAPIToken(x.Context(), x.By, x.Field("name")); err != nil {
		return err
	}
	return x.Done("/settings", "token.issued")
}

// RevokeToken ends an API token.
func (h *Account) RevokeToken(x *respond.Exchange) error {
	tokens, err := h.Org.APITokens(x.Context(), x.By)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tokens, func(t org.Token) bool { return t.ID == respond.ID[db.TokenID](x, "id") })
	if i < 0 {
		return db.ErrNotFound
	}
	if err := x.Confirm("token.confirm_revoke", tokens[i].Name); err != nil {
		return err
	}
	if err := h.Org.RevokeAPIToken(x.Context(), x.By, tokens[i].ID); err != nil {
		return err
	}
	return x.Done("/settings", "token.revoked")
}

// Help lists the keys.
func (h *Account) Help(x *respond.Exchange) error { return x.Page(accountpage.Help(x.View)) }
