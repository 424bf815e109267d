package respond

import (
	"weak"

	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/views/ui"
)

// A menu is a person's counts, and the state of the office in which they were right.
type menu struct {
	state  menuState
	unread int
	counts lists.Counts
}

// menuState changes whenever an open page would reload its menu.
type menuState struct {
	signalled uint64
	office    weak.Pointer[org.Directory]
}

func (s *Site) stateFor(x *Exchange) menuState {
	return menuState{s.stores.Signalled(x.By.ID), weak.Make(x.Directory)}
}

// recall gives the menu its counts, which are read again only if they can have changed.
func (s *Site) recall(x *Exchange) error {
	last, _ := s.menus.Load(x.By.ID)
	if m, ok := last.(menu); ok && m.state == s.stateFor(x) {
		x.Unread, x.Counts = m.unread, m.counts
		return nil
	}
	return s.count(x)
}

func (s *Site) count(x *Exchange) (err error) {
	state := s.stateFor(x) // taken first, so that a change during the counting is not missed
	if x.Unread, err = s.stores.Activity.Unread(x.Context(), x.By); err != nil {
		return err
	}
	if x.Counts, err = s.stores.Lists.Counts(x.Context(), x.By); err != nil {
		return err
	}
	s.menus.Store(x.By.ID, menu{state, x.Unread, x.Counts})
	return nil
}

// Places answers with the navigation's live part.
func Places(x *Exchange) error {
	if err := x.site.count(x); err != nil {
		return err
	}
	return x.Render(ui.Places(x.View, x.Field("at")))
}
