package score

import (
	"cmp"
	"slices"
)

const (
	maxThemes  = 8
	themeOpens = 100 // the newest, which are sorted into themes
	sameTheme  = 0.3 // the cosine from which an article belongs to a theme
)

// theme is a subject that a reader opens. In the mean of all their opens, the commonest would drown the others.
type theme struct {
	// subject is where its opens lie from the average article, and sum is that before it was given unit length.
	subject, sum point
	// support is the number of its opens, less what dismissals on the same subject take away.
	support float32
}

// themesOf finds the themes with the most support, in that order. Without a latent space there are none.
func (m *Model) themesOf(t Taste) []theme {
	themes := m.cluster(t.Opened[:min(len(t.Opened), themeOpens)])
	if len(themes) == 0 {
		return nil
	}
	var unwanted point
	for _, v := range t.Dismissed {
		subject := m.subjectOf(v)
		unwanted.add(dismissalWeight/float32(len(t.Dismissed)), &subject)
		if near := nearest(themes, &subject); near != nil {
			near.support -= 1 / openToDismissal
		}
	}
	themes = slices.DeleteFunc(themes, func(t theme) bool { return t.support <= 0 })
	slices.SortStableFunc(themes, func(a, b theme) int { return cmp.Compare(b.support, a.support) })
	themes = themes[:min(len(themes), maxThemes)]
	for i := range themes {
		themes[i].subject.add(-1, &unwanted)
	}
	for _, word := range t.Ignored {
		struck := m.analyseWord(word)
		for i := range themes {
			themes[i].subject.remove(&struck.place)
		}
	}
	return themes
}

// cluster takes opens newest first. From the oldest on, each joins the nearest theme or else begins one.
func (m *Model) cluster(opened []*Vector) (themes []theme) {
	for _, v := range slices.Backward(opened) {
		if v.place == (point{}) {
			continue
		}
		subject := m.subjectOf(v)
		near := nearest(themes, &subject)
		if near == nil {
			themes = append(themes, theme{})
			near = &themes[len(themes)-1]
		}
		near.sum.add(1, &subject)
		near.subject = near.sum.unit()
		near.support++
	}
	return themes
}

// nearest is the theme that a subject belongs to, or nil.
func nearest(themes []theme, subject *point) (near *theme) {
	closest := float32(sameTheme)
	for i := range themes {
		if cosine := themes[i].subject.dot(subject); cosine > closest {
			near, closest = &themes[i], cosine
		}
	}
	return near
}

// subjectOf is the direction in which an article lies from the average one, or the origin if it has no place.
func (m *Model) subjectOf(v *Vector) point {
	apart := v.place
	if apart != (point{}) {
		apart.add(-1, &m.average)
	}
	return apart.unit()
}
